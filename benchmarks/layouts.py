"""Other layouts and sizes of hand, in batches of a million."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import handrank as hr
from contest import Contest, check, using_kernel
from hands import random_hands

ROWS = 1_000_000


def _batch(title: str, *arrays: Any) -> Contest:
    ours = partial(hr.evaluate_many, *arrays, out=np.empty(ROWS, np.uint16), threads=1)
    with using_kernel("scalar"):
        expected = ours().copy()
    check(np.array_equal(ours(), expected), "the scalar kernel")
    return Contest(title, ours, items=ROWS)


def _without_the_first(cards: int, size: int) -> NDArray[np.uint8]:
    """Rows that hold none of the lowest ids, which are then free to be shared."""
    hands = random_hands(2 * ROWS, size)
    return hands[hands.min(axis=1) >= cards][:ROWS]


def separate_holes_and_boards() -> Contest:
    hands = random_hands(ROWS, 7)
    holes, boards = hands[:, :2].copy(), hands[:, 2:].copy()
    return _batch("Batch, separate holes and boards", holes, boards)


def one_board_for_all() -> Contest:
    return _batch("Batch, one board", _without_the_first(5, 2), range(5))


def wide_integers() -> Contest:
    return _batch("Batch, int64", random_hands(ROWS, 7).astype(np.int64))


def fortran_order() -> Contest:
    hands = np.asfortranarray(random_hands(ROWS, 7))
    return _batch("Batch, Fortran order", hands)


def nine_cards() -> Contest:
    return _batch("Batch, nine cards", random_hands(ROWS, 9))


CONTESTS = [
    separate_holes_and_boards,
    one_board_for_all,
    wide_integers,
    fortran_order,
    nine_cards,
]
