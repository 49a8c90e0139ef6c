"""Parsing PHH text and replaying it to the finishing stacks."""

import random
from dataclasses import replace

from pokerkit import HandHistory

from contest import Contest, check
from handrank.formats import phh
from handrank.table import Hand
from playing import played_out

HANDS, STACKS = 40, (10_000,) * 6


def _played(seed: int) -> Hand:
    rng, blinds = random.Random(seed), (60, 120, 0, 0, 0, 0)
    hand = Hand(starting_stacks=STACKS, blinds_or_straddles=blinds, min_bet=120, seed=seed)
    hand, _ = played_out(hand, rng)
    return replace(hand, seed=None, rake=None, total_pot=None, winnings=None)


def six_handed_histories() -> Contest:
    texts = [phh.dumps(_played(seed)) for seed in range(HANDS)]

    def ours() -> list[object]:
        return [phh.loads(text).state.stacks for text in texts]

    def theirs() -> list[object]:
        return [tuple([*HandHistory.loads(text)][-1].stacks) for text in texts]

    check(ours() == theirs(), "pokerkit")
    rivals = {"pokerkit": theirs}
    return Contest("Parsing and replaying a PHH hand", ours, rivals, {"pokerkit": 5}, HANDS)


CONTESTS = [six_handed_histories]
