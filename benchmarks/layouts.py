"""Other layouts and sizes of hand, each beside the batch of packed seven-card rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import handrank as hr
from contest import Contest, check, using_kernel
from hands import random_hands

ROWS = 1_000_000
RIVAL = "seven-card batch"


def _beside_seven_cards(title: str, target: float, *arrays: Any) -> Contest:
    sevens, out = random_hands(ROWS, 7), np.empty(ROWS, np.uint16)

    def batch(*cards: Any) -> Callable[[], NDArray[np.uint16]]:
        return lambda: hr.evaluate_many(*cards, out=out, threads=1)

    with using_kernel("scalar"):
        expected = batch(*arrays)().copy()
    check(np.array_equal(batch(*arrays)(), expected), "the scalar kernel")
    return Contest(title, batch(*arrays), {RIVAL: batch(sevens)}, {RIVAL: target}, ROWS)


def _without_the_first(cards: int, size: int) -> NDArray[np.uint8]:
    """Rows that hold none of the lowest ids, which are then free to be shared."""
    hands = random_hands(2 * ROWS, size)
    return hands[hands.min(axis=1) >= cards][:ROWS]


def separate_holes_and_boards() -> Contest:
    hands = random_hands(ROWS, 7)
    holes, boards = hands[:, :2].copy(), hands[:, 2:].copy()
    return _beside_seven_cards("Batch, separate holes and boards", 0.6, holes, boards)


def one_board_for_all() -> Contest:
    return _beside_seven_cards("Batch, one board", 0.6, _without_the_first(5, 2), range(5))


def one_hand_for_all() -> Contest:
    return _beside_seven_cards("Batch, one hand", 0.6, "2c2d", _without_the_first(2, 5))


def wide_integers() -> Contest:
    return _beside_seven_cards("Batch, int64", 0.16, random_hands(ROWS, 7).astype(np.int64))


def fortran_order() -> Contest:
    hands = np.asfortranarray(random_hands(ROWS, 7))
    return _beside_seven_cards("Batch, Fortran order", 0.45, hands)


def eight_cards() -> Contest:
    return _beside_seven_cards("Batch, eight cards", 0.15, random_hands(ROWS, 8))


def nine_cards() -> Contest:
    return _beside_seven_cards("Batch, nine cards", 0.15, random_hands(ROWS, 9))


CONTESTS = [
    separate_holes_and_boards,
    one_board_for_all,
    one_hand_for_all,
    wide_integers,
    fortran_order,
    eight_cards,
    nine_cards,
]
