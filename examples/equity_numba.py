"""Exact heads-up hold'em equity in Numba: ``python equity_numba.py AsKs QhQd``."""

import sys

import numpy as np
from numba import njit, prange

import handrank as hr
from handrank.capi import add_cards, empty_hand, evaluate_hand, join_hands


@njit(cache=True, nogil=True, parallel=True)
def hero_share(hero_ids, villain_ids, board_ids, run_outs):
    shown = add_cards(empty_hand(), board_ids)
    hero, villain = add_cards(shown, hero_ids), add_cards(shown, villain_ids)
    halves = 0
    for row in prange(len(run_outs)):
        rest = add_cards(empty_hand(), run_outs[row])
        ours = evaluate_hand(join_hands(hero, rest))
        theirs = evaluate_hand(join_hands(villain, rest))
        halves += 2 * (ours < theirs) + (ours == theirs)
    return halves / (2 * len(run_outs))


def equity(hero, villain, board=""):
    """Return the hero's share of the pot."""
    # handrank.capi checks nothing, so check here, once.
    hero, villain, board = map(hr.parse_cards, (hero, villain, board))
    seen = hr.parse_cards(hero + villain + board)
    if len(hero) != 2 or len(villain) != 2 or len(board) > 5:
        raise ValueError("give two cards a player, and a board of at most five")

    ids = np.array([card.id for card in seen], np.uint8)
    run_outs = hr.combinations(np.setdiff1d(np.arange(52), ids), 5 - len(board))
    return hero_share(ids[:2], ids[2:4], ids[4:], run_outs)


if __name__ == "__main__":
    print(equity(*sys.argv[1:]))
