"""``SuitClasses``: hold'em deals, numbered so that those alike but for suits share a number."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from handrank._core import Card, game_named, parse_cards
from handrank._core.suits import SuitIndex
from handrank._errors import ArgumentError, quote
from handrank._support import public, whole_number

from ..card_types import Cards
from .card_arrays import SharedOrMany, checked_rows, read_columns

# Short enough not to delay Ctrl-C.
_ROWS_AT_ONCE = 1 << 16

_index_for = cache(SuitIndex)


@public("handrank")
@dataclass(frozen=True)
class SuitClasses:
    """The classes of two hole cards with a board of ``board_cards``, taken as one set.

    Deals share a class if renaming suits turns one into the other. The classes are numbered from
    0 to ``len(classes) - 1``, the same in every release.
    """

    board_cards: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "board_cards", whole_number(self.board_cards, "board_cards", 0, 5))

    def __len__(self) -> int:
        return _index_for(self.board_cards).count

    def index(self, hand: Cards, board: Cards | None = None) -> int:
        """Return the number of a deal's class."""
        return _index_for(self.board_cards).number(hand, board)

    def index_many(
        self, hands: SharedOrMany, board: SharedOrMany | None = None
    ) -> NDArray[np.int64]:
        """Return each row's number. The arrays are those of ``equity_many``."""
        index = _index_for(self.board_cards)
        columns = read_columns(hands, {"board": board})
        if not len(columns[0]):
            return np.empty(0, np.int64)
        index.check_counts(*(array.shape[1] for array in columns))
        rows = checked_rows(columns, game_named("holdem"))
        return _convert(index.numbers, rows, np.empty(len(rows), np.int64), np.int64)

    def cards(self, index: SupportsIndex) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """Return one hand and board of a class, each from its highest card down."""
        hands, boards = self.cards_many([whole_number(index, "index", 0, len(self) - 1)])
        return parse_cards(hands[0]), parse_cards(boards[0])

    def cards_many(
        self, indexes: ArrayLike | None = None
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """Return arrays of hands and of boards, one row for each number; by default, for all."""
        numbers = self._numbers(indexes)
        rows = np.empty((len(numbers), 2 + self.board_cards), np.uint8)
        _convert(_index_for(self.board_cards).rows, numbers, rows, np.uint8)
        return rows[:, :2], rows[:, 2:]

    def sizes(self, indexes: ArrayLike | None = None) -> NDArray[np.int64]:
        """Return how many deals each class holds, from 4 to 24; by default, for all."""
        numbers = self._numbers(indexes)
        sizes = np.empty(len(numbers), np.int64)
        return _convert(_index_for(self.board_cards).sizes, numbers, sizes, np.uint8)

    def _numbers(self, indexes: ArrayLike | None) -> NDArray[np.int64] | range:
        if indexes is None:
            return range(len(self))
        if isinstance(indexes, range):
            for end in (*indexes[:1], *indexes[-1:]):
                whole_number(end, "an index", 0, len(self) - 1)
            return indexes
        if np.ma.is_masked(indexes):
            raise ArgumentError("indexes has masked entries: drop them")
        numbers = np.array(indexes)
        if numbers.size and numbers.dtype.kind not in "iu":
            raise TypeError(
                f"indexes must be a range or an array of integers, not {quote(indexes)}"
            )
        if numbers.ndim != 1:
            raise ArgumentError(f"indexes must have one dimension, not shape {numbers.shape}")
        for row in np.flatnonzero((numbers < 0) | (numbers >= len(self)))[:1]:
            whole_number(numbers[row], f"row {row}: an index", 0, len(self) - 1)
        return numbers.astype(np.int64, copy=False)


def _convert(
    convert: Callable[[bytes], bytearray],
    given: NDArray[Any] | range,
    out: NDArray[Any],
    found_type: DTypeLike,
) -> NDArray[Any]:
    for start in range(0, len(given), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        block = given[rows]
        if isinstance(block, range):
            block = np.arange(block.start, block.stop, block.step, dtype=np.int64)
        out[rows] = np.frombuffer(convert(block.tobytes()), found_type).reshape(out[rows].shape)
    return out
