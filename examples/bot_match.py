"""Three bots play a duplicate match of no-limit hold'em, 100 big blinds deep.

Every deal is played once in each of the six seatings, which cancels much of the luck of the cards.

Usage: python bot_match.py [DEALS [SEED]]
"""

import sys
from itertools import permutations

import numpy as np

import handrank as hr
from handrank.table import Hand, Tables

STACK, BIG_BLIND = 200, 2
FOLD, CALL, POT_RAISE, ALL_IN = 0, 1, 3, 4
STRONG = hr.Range("77+,ATs+,AJo+,KQs")
# The calculator's thresholds are rough, so an equity good to two points is enough.
ROUGHLY = {"method": "sample", "trials": 600, "threads": 1}


def card_ids(columns):
    return np.flatnonzero(columns).tolist()


# A bot is given some tables' observations, by the name of each part, and their legal actions.
def caller(seen, legal, rng):
    return np.full(len(legal), CALL)


def rock(seen, legal, rng):
    strong = np.array([card_ids(hole) in STRONG for hole in seen["hole"]], bool)
    return np.where(legal[:, FOLD] & ~strong, FOLD, CALL)


def calculator(seen, legal, rng):
    players = seen["in_hand"].sum(axis=1).astype(int)
    equity = np.empty(len(legal))
    for row, (hole, board) in enumerate(zip(seen["hole"], seen["board"], strict=True)):
        hands = [card_ids(hole), *["random"] * (players[row] - 1)]
        found = hr.equity(hands, card_ids(board), seed=rng.integers(2**32), **ROUGHLY)
        equity[row] = found.equity[0]
    to_call, pot = seen["to_call"][:, 0], seen["pot"][:, 0]
    raising = (equity > 0.2 + 1 / players) & legal[:, ALL_IN]
    folding = equity < to_call / (pot + to_call)
    biggest = np.where(legal[:, POT_RAISE], POT_RAISE, ALL_IN)
    return np.select([raising, folding], [biggest, FOLD], CALL)


BOTS = (caller, rock, calculator)


def play(seating, deals, seed):
    """Each seat's net chips in each deal. The seed and a table's index decide its cards."""
    hand = Hand(starting_stacks=[STACK] * len(seating), min_bet=BIG_BLIND)
    tables, rng = Tables(hand, deals, seed=seed, bet_sizes=[1.0]), np.random.default_rng(seed)
    net, playing = np.zeros((deals, len(seating))), np.ones(deals, bool)
    while playing.any():
        observations = tables.observe()
        actions = np.full(deals, CALL)  # A table that is past its first hand no longer counts.
        for seat, bot in enumerate(seating):
            rows = playing & (tables.actor == seat)
            seen = {part: observations[rows, columns] for part, columns in tables.layout.items()}
            actions[rows] = bot(seen, tables.legal[rows], rng)
        rewards, done = tables.step(actions)
        net[playing] += rewards[playing]
        playing &= ~done
    return net


def duplicate_match(bots, deals, seed):
    """Each bot's big blinds per 100 hands, and half the width of its 95% confidence interval."""
    orders = list(permutations(range(len(bots))))
    net = np.zeros((deals, len(bots)))
    for order in orders:
        net[:, order] += play([bots[index] for index in order], deals, seed)
    # The deals are independent of each other, but the seatings of one deal are not.
    rates = net / len(orders) / BIG_BLIND * 100
    return rates.mean(axis=0), 1.96 * rates.std(axis=0, ddof=1) / np.sqrt(deals)


def main(deals=1000, seed=1):
    if deals < 2:
        sys.exit("A confidence interval needs at least two deals.")
    rates, margins = duplicate_match(BOTS, deals, seed)
    for index in np.argsort(-rates):
        print(f"{BOTS[index].__name__:<12}{rates[index]:+8.1f} +/- {margins[index]:.1f} bb/100")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
