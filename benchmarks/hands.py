"""Random hands to time."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import handrank as hr
from contest import Run

_DEALT_AT_ONCE = 1_000_000


def random_hands(count: int, size: int) -> NDArray[np.uint8]:
    rng = np.random.default_rng(count)
    hands = np.empty((count, size), np.uint8)
    for start in range(0, count, _DEALT_AT_ONCE):
        block = hands[start : start + _DEALT_AT_ONCE]
        rows = np.arange(len(block))
        decks = np.tile(np.arange(52, dtype=np.uint8), (len(block), 1))
        for column in range(size):
            picks = rng.integers(column, 52, len(block))
            block[:, column] = decks[rows, picks]
            decks[rows, picks] = decks[:, column]
    return hands


def card_names(hands: NDArray[np.uint8]) -> list[list[str]]:
    return [[str(card) for card in hr.parse_cards(hand)] for hand in hands]


def each(function: Callable[[Any], object], inputs: Sequence[Any]) -> Run:
    """A plain loop, as a caller would write it."""

    def run() -> None:
        for item in inputs:
            function(item)

    return run


def each_unpacked(function: Callable[..., object], inputs: Sequence[Any]) -> Run:
    def run() -> None:
        for arguments in inputs:
            function(*arguments)

    return run


def same_order(ranks: ArrayLike, scores: ArrayLike) -> bool:
    """Whether scores, where higher is better, order the hands exactly as ranks do."""
    by_rank = np.unique(ranks, return_inverse=True)[1]
    by_score = np.unique(-np.asarray(scores, np.int64), return_inverse=True)[1]
    return bool(np.array_equal(by_rank, by_score))
