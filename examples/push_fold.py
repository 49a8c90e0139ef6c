"""Solves heads-up push/fold: the small blind goes all in or folds, and the big blind may call.

Usage: python push_fold.py [STACK], in big blinds
"""

import sys

import numpy as np

import handrank as hr


def solve(stack, rounds=200):
    """Return how often each combo pushes and calls, by fictitious play."""
    board = hr.Board("")
    everyone = board.unblocked_weight(np.ones(1326))
    pushes, calls = np.ones((2, 1326))
    for done in range(1, rounds + 1):
        # Each player answers the other's mean strategy, in which later rounds weigh more.
        pushing = stack * board.showdown_values(calls) + board.unblocked_weight(1 - calls)
        pushes += ((pushing > -0.5 * everyone) - pushes) * 2 / (done + 1)
        calling = stack * board.showdown_values(pushes)
        calls += ((calling > -board.unblocked_weight(pushes)) - calls) * 2 / (done + 1)
    return pushes, calls


def main(stack=10):
    for name, chances in zip(("Push", "Call"), solve(float(stack)), strict=True):
        print(f"{name} {chances.mean():.1%}: {hr.Range.from_weights(chances.round())}")


if __name__ == "__main__":
    main(*sys.argv[1:])
