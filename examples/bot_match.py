"""Three bots play no-limit hold'em, starting every hand with 100 big blinds.

Usage: python bot_match.py [HANDS [SEED]]
"""

import random
import sys
from collections import Counter

import handrank as hr
from handrank.table import Hand

STACK, BIG_BLIND = 200, 2
STRONG = hr.Range("77+,ATs+,AJo+,KQs")


def choose(state, *kinds):
    """The first of these kinds that is legal. A bet or raise is of the pot, within the limits."""
    legal = {action.kind: action for action in state.legal_actions}
    action = next(legal[kind] for kind in kinds if kind in legal)
    if action.kind not in ("bet", "raise"):
        return action.text
    total = max(state.bets) + state.pot + state.to_call
    return action.to(min(max(total, action.minimum), action.maximum))


def caller(state, rng):
    return choose(state, "check", "call")


def rock(state, rng):
    return choose(state, "check", "call" if state.hole_cards[state.actor] in STRONG else "fold")


def calculator(state, rng):
    seats = [seat for seat, playing in enumerate(state.in_hand) if playing]
    hands = [state.hole_cards[seat] for seat in seats]  # Unseen cards are dealt at random.
    found = hr.equity(hands, state.board, method="sample", trials=2000, seed=rng.getrandbits(32))
    equity = found.equity[seats.index(state.actor)]
    if equity > 0.2 + 1 / len(seats):
        return choose(state, "bet", "raise", "call", "check")
    pot_odds = state.to_call / (state.pot + state.to_call)
    return choose(state, "check", "call" if equity > pot_odds else "fold")


BOTS = {bot.__name__: bot for bot in (caller, rock, calculator)}


def play(count, seed):
    """Yield each finished hand."""
    rng = random.Random(seed)
    stacks = dict.fromkeys(BOTS, STACK)
    hand = Hand(
        players=list(BOTS), starting_stacks=stacks.values(), min_bet=BIG_BLIND, hand=1, seed=seed
    )
    for _ in range(count):
        hand = hand.advance()
        while not hand.is_complete():
            name = hand.players[hand.state.actor]
            view = hand.personalize(name)
            hand = hand.apply_action(BOTS[name](view.state, rng)).advance()
        yield hand
        hand = hand.next(stacks=stacks)


def main(count=1000, seed=1):
    net = Counter()
    for hand in play(count, seed):
        net.update({row.player: row.net for row in hand.stats()})
    for name, chips in net.most_common():
        print(f"{name:<12}{chips / BIG_BLIND / count * 100:+8.1f} bb/100")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
