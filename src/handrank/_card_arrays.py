"""Turns what callers give as many hands into two-dimensional integer arrays."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._core.cards import Card, parse_cards
from ._errors import ArgumentError, CardCountError, CardError, HandrankError, naming, quote

CardArray: TypeAlias = NDArray[np.integer[Any]]


def card_rows(rows: object, name: str) -> CardArray:
    """An array is used where it lies. Anything else is read one hand at a time."""
    array = _as_array(rows, name)
    if array is not None and array.dtype.kind == "S":
        raise TypeError(f"{name} holds bytes: decode them, with astype(str)")
    if array is None or array.dtype.kind in "OUT":
        if isinstance(rows, str) or not isinstance(rows, Iterable):
            raise TypeError(f"{name} must be an array or an iterable of hands, not {quote(rows)}")
        return _read_rows(rows if array is None else array, "" if name == "cards" else f"{name} ")
    if array.shape == (0,):
        return np.empty((0, 0), np.uint8)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.ndim != 2:
        raise ArgumentError(f"{name} must have shape (hands, cards), not {array.shape}")
    return array


def board_rows(board: object, hands: int) -> CardArray:
    """One board for every hand, or one each."""
    array = _as_array(board, "board")
    if array is None and isinstance(board, Iterable) and not isinstance(board, str):
        board = list(board)
    if _is_one_board(board if array is None else array):
        with naming("board"):
            ids = np.array([card.id for card in parse_cards(board)], np.uint8)  # type: ignore[arg-type]
        return np.broadcast_to(ids, (hands, len(ids)))
    rows = card_rows(board, "board")
    if len(rows) != hands:
        raise ArgumentError(f"there are {hands:,} hands but {len(rows):,} boards")
    return rows


def _is_one_board(board: object) -> bool:
    if not isinstance(board, list | np.ndarray):
        return True
    if isinstance(board, np.ndarray) and board.ndim != 1:
        return board.ndim == 0
    if len(board) == 0:
        return True
    if isinstance(board[0], str):
        with naming("board"):
            return len(parse_cards(board[0])) <= 1
    return isinstance(board[0], Card) or not isinstance(board[0], Iterable)


def _as_array(source: Any, name: str) -> NDArray[Any] | None:
    if type(source) is np.ndarray:
        return source
    if not (hasattr(source, "__array__") or isinstance(source, memoryview)):
        return None
    # Converting would rank whatever lies under the mask.
    if hasattr(source, "recordmask") and np.ma.is_masked(source):
        raise CardError(f"{name} has masked entries: fill them, or drop their rows")
    return np.asarray(source)


def _read_rows(rows: Iterable[Any], whose: str) -> CardArray:
    ids = bytearray()
    width = count = 0
    for row in rows:
        try:
            cards = parse_cards(row)
        except (HandrankError, TypeError):
            with naming(f"{whose}row {count}"):
                raise
        if count and len(cards) != width:
            raise CardCountError(f"{whose}row {count} is {len(cards)} long, but row 0 is {width}")
        width = len(cards)
        count += 1
        ids.extend(cards)
    return np.frombuffer(ids, np.uint8).reshape(count, width)
