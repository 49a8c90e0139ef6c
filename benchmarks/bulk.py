"""Contests in bulk equity, on one thread."""

import ctypes
from functools import partial
from importlib import import_module

import numpy as np

import handrank as hr
from contest import Contest, check
from hands import card_names, random_hands

PEER_ROWS = 200
FLOP_STEP = 13


def _against_a_random_hand(title: str, count: int, board: int, target: float | None) -> Contest:
    """pokerfast is timed at the native call inside its ``equity_vs_random_many``. It would take
    minutes over all the rows, so it gets the first few."""
    cards = random_hands(count, 2 + board)
    ours = partial(hr.equity_many, cards[:, :2], cards[:, 2:], threads=1)
    texts = ["".join(row).encode() for row in card_names(cards[:PEER_ROWS])]
    holes = (ctypes.c_char_p * PEER_ROWS)(*(text[:4] for text in texts))
    boards = (ctypes.c_char_p * PEER_ROWS)(*(text[4:] for text in texts))
    equities = (ctypes.c_double * PEER_ROWS)()
    library = import_module("pokerfast.equity")._load()
    theirs = partial(library.pf_equity_vs_random, holes, boards, PEER_ROWS, equities)
    theirs()
    check(np.allclose(ours().equity[:PEER_ROWS], equities, rtol=0, atol=1e-9), "pokerfast")
    targets = {"pokerfast": target} if target else {}
    work = {"pokerfast": PEER_ROWS / count}
    return Contest(title, ours, {"pokerfast": theirs}, targets, count, work)


def a_million_rivers() -> Contest:
    title = "1M rivers v a random hand, mostly the peer's start-up"
    return _against_a_random_hand(title, 1_000_000, 5, 5)


def many_turns() -> Contest:
    return _against_a_random_hand("Turns v a random hand", 20_000, 4, None)


def many_flops() -> Contest:
    return _against_a_random_hand("Flops v a random hand", 2_000, 3, None)


def every_flop() -> Contest:
    players = [hr.Range("30%"), hr.Range("15%")]
    ours = partial(hr.equity_by_flop, players, threads=1)
    study = ours()
    one_by_one = [hr.equity(players, flop).equity[0] for flop in study.flops[::FLOP_STEP]]
    check(np.allclose(study.equity[::FLOP_STEP, 0], one_by_one, rtol=0, atol=1e-9), "equity")
    return Contest("Two ranges on all 1,755 flops", ours)


CONTESTS = [a_million_rivers, many_turns, many_flops, every_flop]
