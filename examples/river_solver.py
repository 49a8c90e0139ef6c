"""Solves a river by CFR+. One player bets or checks it down, and the other calls or folds.

Usage: python river_solver.py [BOARD BETTOR CALLER [BET]], with the bet as a share of the pot.

In the default game the bettor has the best hand half of the time, and otherwise nothing. Theory
says to bluff with half of the weak hands and to call half of the bets. The bettor then wins 3/4 of
the pot.
"""

import sys

import numpy as np

import handrank as hr


def strategy(regrets):
    """Play each combo's two actions in proportion to their regrets."""
    totals = regrets.sum(axis=0)
    return np.divide(regrets, totals, out=np.full_like(regrets, 0.5), where=totals > 0)


def add_regrets(regrets, values):
    expected = (strategy(regrets) * values).sum(axis=0)
    return np.maximum(regrets + values - expected, 0)


def solve(cards, bettor, caller, bet=1.0, rounds=500):
    """Return the bettor's share of the pot, and how often each combo bets and calls."""
    board = hr.Board(cards)
    bettor, caller = (hr.Range(hands).without(cards).to_weights() for hands in (bettor, caller))

    # Each player has put in half of the pot, so a fold or a checked showdown moves 0.5.
    def bettors_values(calls):
        called = (0.5 + bet) * board.showdown_values(caller * calls)
        folded = 0.5 * board.unblocked_weight(caller * (1 - calls))
        return np.stack([called + folded, 0.5 * board.showdown_values(caller)])

    def callers_values(bets):
        calling = (0.5 + bet) * board.showdown_values(bettor * bets)
        return np.stack([calling, -0.5 * board.unblocked_weight(bettor * bets)])

    betting, calling = np.zeros((2, 2, 1326))
    bets, calls = np.zeros((2, 1326))
    for done in range(1, rounds + 1):
        betting = add_regrets(betting, bettors_values(strategy(calling)[0]))
        calling = add_regrets(calling, callers_values(strategy(betting)[0]))
        # It is the mean strategy that converges. Each round weighs as much as its number.
        bets += (strategy(betting)[0] - bets) * 2 / (done + 1)
        calls += (strategy(calling)[0] - calls) * 2 / (done + 1)

    values = (np.stack([bets, 1 - bets]) * bettors_values(calls)).sum(axis=0)
    share = 0.5 + bettor @ values / (bettor @ board.unblocked_weight(caller))
    return share, bettor * bets, caller * calls


def main(cards="KsQh7d4c2s", bettor="AA,33", caller="99", bet=1.0):
    share, bets, calls = solve(cards, bettor, caller, float(bet))
    print(f"The bettor wins {share:.3f} of the pot.")
    print("Bets: ", hr.Range.from_weights(bets.round(2)))
    print("Calls:", hr.Range.from_weights(calls.round(2)))


if __name__ == "__main__":
    main(*sys.argv[1:])
