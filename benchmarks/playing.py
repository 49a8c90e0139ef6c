"""Playing whole hands through each library's public calls."""

import random

from pokerkit import Automation, NoLimitTexasHoldem

from contest import Contest, check
from handrank.table import Hand

HANDS, STACKS = 40, (200,) * 6
FOLD_BELOW, CALL_BELOW = 0.3, 0.85


def played_out(hand: Hand, rng: random.Random) -> tuple[Hand, int]:
    """The hand after random play, and how many decisions that took."""
    hand, decisions = hand.advance(), 0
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
        decisions += 1
    return hand, decisions


def _our_hands() -> list[int]:
    """The same choices give the same betting on both sides."""
    rng, blinds = random.Random(0), (1, 2, 0, 0, 0, 0)
    tables = (
        Hand(starting_stacks=STACKS, blinds_or_straddles=blinds, min_bet=2, seed=seed)
        for seed in range(HANDS)
    )
    return [played_out(hand, rng)[1] for hand in tables]


def _their_hands() -> list[int]:
    rng, lengths = random.Random(0), []
    for _ in range(HANDS):
        state = NoLimitTexasHoldem.create_state(tuple(Automation), False, 0, (1, 2), 2, STACKS, 6)
        decisions = 0
        while state.status:
            roll = rng.random()
            if roll < FOLD_BELOW and state.checking_or_calling_amount:
                state.fold()
            elif roll < CALL_BELOW or not (
                least := state.min_completion_betting_or_raising_to_amount
            ):
                state.check_or_call()
            else:
                most = state.max_completion_betting_or_raising_to_amount
                state.complete_bet_or_raise_to(min(most, 2 * least))
            decisions += 1
        lengths.append(decisions)
    return lengths


def six_handed_no_limit() -> Contest:
    check(_our_hands() == _their_hands(), "pokerkit")
    rivals = {"pokerkit": _their_hands}
    return Contest("Playing a six-handed hand", _our_hands, rivals, {"pokerkit": 5}, HANDS)


CONTESTS = [six_handed_no_limit]
