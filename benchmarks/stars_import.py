"""Importing PokerStars text, of hands that both libraries read correctly, and writing it."""

import io
import random
import re
import warnings
from contextlib import redirect_stderr
from decimal import Decimal

from pokerkit import HandHistory

from contest import Contest, check, public_data
from handrank import formats
from handrank.formats import FormatError, pokerstars
from handrank.table import Hand
from playing import played_out

HANDS, MIN_REAL_HANDS = 40, 50


def _texts() -> list[str]:
    rng, texts = random.Random(0), []
    for number in range(1, HANDS + 1):
        hand = Hand(
            players=[f"player{seat}" for seat in range(6)],
            starting_stacks=[Decimal(200)] * 6,
            blinds_or_straddles=[1, 2, 0, 0, 0, 0],
            min_bet=2,
            seed=number,
            hand=number,
            table="Vega",
            seat_count=6,
            currency="USD",
            time="2021-07-01T12:00:00",
            time_zone="America/New_York",
        )
        hand, _ = played_out(hand, rng)
        texts.append(pokerstars.dumps(hand.personalize(0)))
    return texts


def _their_histories(text: str) -> list[HandHistory]:
    """It replays each hand as it imports it, and prints a traceback for one that it cannot read."""
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        return list(HandHistory.from_pokerstars(f"{text}\n\n\n"))


def _agree(text: str) -> bool:
    """Whether both read the hand to the same stacks, but for the rake, which pokerkit leaves in."""
    try:
        hand, (history,) = pokerstars.loads(text), _their_histories(text)
        with warnings.catch_warnings(action="ignore"):
            theirs = dict(zip(history.players, list(history)[-1].stacks, strict=True))
    except (FormatError, ValueError):
        return False
    results = zip(hand.players, hand.finishing_stacks, hand.winnings, strict=True)
    gaps = [(theirs.get(name, stack) - stack, won) for name, stack, won in results]
    only_winners_gain = all(gap == 0 or (gap > 0 and won) for gap, won in gaps)
    return only_winners_gain and sum(gap for gap, _ in gaps) == hand.rake


def _importing(title: str, texts: list[str]) -> Contest:
    joined = "\n\n\n".join(texts)

    def ours() -> object:
        return [pokerstars.loads(text) for text in texts]

    def theirs() -> list[HandHistory]:
        return _their_histories(joined)

    check(len(theirs()) == len(texts), "pokerkit")
    return Contest(title, ours, {"pokerkit": theirs}, {"pokerkit": 5}, len(texts))


def generated_hands() -> Contest:
    texts = list(filter(_agree, _texts()))
    check(len(texts) > HANDS / 2, "pokerkit")
    return _importing("Importing PokerStars text, generated hands", texts)


def real_hands() -> Contest:
    """pokerkit reads only no-limit hold'em, and only some of that."""
    found = []
    for path in sorted((public_data() / "hands/pokerstars").rglob("*.txt")):
        whole = path.read_text("utf-8-sig", errors="replace")
        found += [text.strip() for text in re.split(r"(?m)^(?=PokerStars )", whole)[1:]]
    texts = list(filter(_agree, dict.fromkeys(found)))
    check(len(texts) >= MIN_REAL_HANDS, "pokerkit")
    return _importing(f"Importing PokerStars text, {len(texts)} real hands", texts)


def _survives_writing(hand: Hand) -> bool:
    try:
        text = pokerstars.dumps(hand)
    except FormatError:
        return False
    check(pokerstars.loads(text).finishing_stacks == hand.finishing_stacks, "the written text")
    return True


def writing() -> Contest:
    """No other library writes this text. Our time includes reading each hand back."""
    found = formats.read(public_data() / "hands/pokerstars", on_error=lambda error: None)
    hands = list(filter(_survives_writing, found))
    title = f"Writing PokerStars text, {len(hands)} real hands"
    return Contest(title, lambda: pokerstars.dumps(hands), items=len(hands))


CONTESTS = [generated_hands, real_hands, writing]
