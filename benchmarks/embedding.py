"""Contests of ``handrank.capi``, in a caller's own loop."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import numpy as np
from numba import njit

import handrank as hr
import native_ompeval
from contest import Contest, check
from handrank.capi import add_card, add_cards, empty_hand, evaluate7, evaluate_hand, evaluate_omaha
from hands import random_hands

MILLION = 1_000_000


@cache
def _cython_loops() -> ModuleType:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = shutil.copy(Path(__file__).with_name("embedding_loops.pyx"), folder)
        command = [sys.executable, "-m", "Cython.Build.Cythonize", "-i", source]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        sys.path.append(folder)
        try:
            return import_module("embedding_loops")
        finally:
            sys.path.remove(folder)


@njit
def _whole_hands(hands, ranks):
    for row in range(len(hands)):
        ranks[row] = evaluate7(hands[row])


@njit
def _on_one_board(board, holes, ranks):
    shown = add_cards(empty_hand(), board)
    for row in range(len(holes)):
        ranks[row] = evaluate_hand(add_card(add_card(shown, holes[row, 0]), holes[row, 1]))


@njit
def _omaha(hands, ranks):
    for row in range(len(hands)):
        h = hands[row]
        ranks[row] = evaluate_omaha((h[0], h[1], h[2], h[3]), (h[4], h[5], h[6], h[7], h[8]))


def _omaha_contest(title: str, loop: Callable[..., None]) -> Contest:
    hands = random_hands(MILLION // 10, 9)
    ranks = np.empty(len(hands), np.uint16)
    loop(hands, ranks)
    check(np.array_equal(ranks, hr.evaluate_many(hands[:, :4], hands[:, 4:], game="omaha")), title)
    return Contest(title, partial(loop, hands, ranks), items=len(hands))


def _contest(title: str, loop: Callable[..., None], shared_board: bool) -> Contest:
    hands, board = random_hands(MILLION, 7), None
    if shared_board:
        board = np.array([card.id for card in hr.parse_cards("Ks7h2d9h3h")], np.uint8)
        hands = np.ascontiguousarray(hands[~np.isin(hands[:, :2], board).any(axis=1), :2])
    ranks = np.empty(len(hands), np.uint16)
    ours = partial(loop, board, hands, ranks) if shared_board else partial(loop, hands, ranks)
    ours()
    check(np.array_equal(ranks, hr.evaluate_many(hands, board)), title)
    rivals = {} if shared_board else native_ompeval.as_rival(hands)
    return Contest(title, ours, rivals, items=len(hands))


def cython_seven_cards() -> Contest:
    return _contest("Cython, evaluate7", _cython_loops().whole_hands, False)


def cython_shared_board() -> Contest:
    return _contest("Cython, two cards added to a board", _cython_loops().on_one_board, True)


def numba_seven_cards() -> Contest:
    return _contest("Numba, evaluate7", _whole_hands, False)


def numba_shared_board() -> Contest:
    return _contest("Numba, two cards added to a board", _on_one_board, True)


def cython_omaha() -> Contest:
    return _omaha_contest("Cython, evaluate_omaha", _cython_loops().omaha)


def numba_omaha() -> Contest:
    return _omaha_contest("Numba, evaluate_omaha", _omaha)


CONTESTS = [
    cython_seven_cards,
    cython_shared_board,
    cython_omaha,
    numba_seven_cards,
    numba_shared_board,
    numba_omaha,
]
