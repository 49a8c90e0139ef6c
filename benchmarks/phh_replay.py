"""Parsing PHH text and replaying it to the finishing stacks."""

import random
from dataclasses import replace

from pokerkit import HandHistory

from contest import Contest, check
from handrank.formats import phh
from handrank.table import Hand

HANDS, STACKS = 40, (10_000,) * 6
FOLD_BELOW, CALL_BELOW = 0.5, 0.85


def _played(seed: int) -> Hand:
    rng, blinds = random.Random(seed), (60, 120, 0, 0, 0, 0)
    hand = Hand(starting_stacks=STACKS, blinds_or_straddles=blinds, min_bet=120, seed=seed)
    hand = hand.advance()
    while not hand.is_complete():
        fold, call, *raises = hand.state.legal_actions
        roll = rng.random()
        if roll < FOLD_BELOW and call.minimum:
            action = fold.text
        elif roll < CALL_BELOW or not raises:
            action = call.text
        else:
            action = raises[0].to(min(raises[0].maximum, 2 * raises[0].minimum))
        hand = hand.apply_action(action).advance()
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
