"""Parsing PHH text and replaying it to the finishing stacks."""

import random
import re
import tarfile
import warnings
from dataclasses import replace

from pokerkit import HandHistory

from contest import Contest, check, public_data
from handrank.formats import FormatError, phh
from handrank.table import Hand
from playing import played_out

HANDS, STACKS = 40, (10_000,) * 6
PLURIBUS_STEP = 50


def _played(seed: int) -> Hand:
    rng, blinds = random.Random(seed), (60, 120, 0, 0, 0, 0)
    hand = Hand(starting_stacks=STACKS, blinds_or_straddles=blinds, min_bet=120, seed=seed)
    hand, _ = played_out(hand, rng)
    return replace(hand, seed=None, rake=None, total_pot=None, winnings=None)


def _our_stacks(text: str) -> tuple[object, ...]:
    return tuple(phh.loads(text).state.stacks)


def _their_stacks(text: str) -> tuple[object, ...]:
    return tuple([*HandHistory.loads(text)][-1].stacks)


def _agreed(texts: list[str]) -> list[str]:
    """The hands that both libraries read, and replay to the same stacks. Most must be."""

    def agree(text: str) -> bool:
        try:
            return _our_stacks(text) == _their_stacks(text)
        except (FormatError, ValueError):
            return False

    with warnings.catch_warnings(action="ignore"):
        agreed = list(filter(agree, texts))
    check(len(agreed) > len(texts) / 2, "pokerkit")
    return agreed


def _replaying(title: str, texts: list[str], target: int = 5) -> Contest:
    def ours() -> list[object]:
        return [_our_stacks(text) for text in texts]

    def theirs() -> list[object]:
        with warnings.catch_warnings(action="ignore"):
            return [_their_stacks(text) for text in texts]

    check(ours() == theirs(), "pokerkit")
    return Contest(title, ours, {"pokerkit": theirs}, {"pokerkit": target}, len(texts))


def generated_hands() -> Contest:
    texts = [phh.dumps(_played(seed)) for seed in range(HANDS)]
    return _replaying("Replaying PHH, generated hands", texts)


def real_pluribus_hands() -> Contest:
    with tarfile.open(public_data() / "hands/phh/pluribus.tar.gz") as archive:
        members = [member for member in archive if member.name.endswith(".phh")]
        texts = [archive.extractfile(member).read().decode() for member in members[::PLURIBUS_STEP]]
    texts = _agreed(texts)
    return _replaying(f"Replaying PHH, {len(texts)} real Pluribus hands", texts, target=8)


def real_handhq_hands() -> Contest:
    whole = (public_data() / "hands/handhq/pokerstars.phhs").read_text("utf-8")
    # pokerkit takes no rake, so both sides work out the result and neither is told it.
    whole = re.sub(r"(?m)^winnings = .*\n", "", whole)
    texts = _agreed(re.split(r"(?m)^\[\d+\]\n", whole)[1:])
    return _replaying(f"Replaying PHH, {len(texts)} real HandHQ hands", texts)


CONTESTS = [generated_hands, real_pluribus_hands, real_handhq_hands]
