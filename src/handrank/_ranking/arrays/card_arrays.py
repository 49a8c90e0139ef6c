"""Turns what callers give as many hands into two-dimensional integer arrays."""

from collections.abc import Iterable
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handrank._core import Card, Game, parse_cards
from handrank._core.reading import valid_rows
from handrank._errors import (
    ArgumentError,
    CardCountError,
    CardError,
    HandrankError,
    blame,
    naming,
    quote,
)

from ..card_types import Cards

ManyCards: TypeAlias = ArrayLike | Iterable[Cards]
SharedOrMany: TypeAlias = ManyCards | Cards
CardArray: TypeAlias = NDArray[np.integer[Any]]

_ROWS_CHECKED_AT_ONCE = 1 << 14  # They stay in the cache between copying and checking.


def card_rows(rows: object, name: str) -> CardArray:
    """Return many hands as rows of ids. An array is not copied; others are read hand by hand."""
    array = _as_array(rows, name)
    if array is not None and array.dtype.kind == "S":
        raise TypeError(f"{name} holds bytes: decode them, with astype(str)")
    if array is None or array.dtype.kind in "OUT":
        if isinstance(rows, str) or not isinstance(rows, Iterable):
            raise TypeError(f"{name} must be an array or an iterable of hands, not {quote(rows)}")
        return _read_rows(rows if array is None else array, name)
    if array.shape == (0,):
        return np.empty((0, 0), np.uint8)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.ndim != 2:
        raise ArgumentError(f"{name} must have shape (hands, cards), not {array.shape}")
    return array


def shared_or_rows(source: object, name: str, *, pieces: bool = True) -> CardArray:
    """Return ids in one dimension for cards that all rows share, or in two for each row's own.

    With ``pieces``, shared cards may be listed as a card and then more, as in ``["Ah", "7h2d"]``.
    """
    if source is None:
        return np.empty(0, np.uint8)
    array = _as_array(source, name)
    if array is None and isinstance(source, Iterable) and not isinstance(source, str):
        source = list(source)
    with naming(name):
        if _is_shared(source if array is None else array, pieces):
            return np.array([card.id for card in parse_cards(source)], np.uint8)  # type: ignore[arg-type]
    return card_rows(source, name)


def for_each_hand(cards: CardArray, hands: int, plural: str) -> CardArray:
    if cards.shape == (0,):  # Far quicker than broadcasting.
        return np.empty((hands, 0), np.uint8)
    if cards.ndim == 1:
        return np.broadcast_to(cards, (hands, len(cards)))
    if len(cards) != hands:
        raise ArgumentError(f"there are {hands:,} hands but {len(cards):,} {plural}")
    return cards


def read_columns(hands: object, others: dict[str, object]) -> list[CardArray]:
    """The hands and then the others, by name, with a row each. Any of them may be shared."""
    arrays = {}
    for name, source in {"hands": hands, **others}.items():
        arrays[name] = shared_or_rows(source, name, pieces=False)
        if arrays[name].ndim == 2 and isinstance(source, set | frozenset):
            raise TypeError(f"{name} is a set, whose order is not that of any result: use a list")
    if arrays["hands"].shape == (0,) and not isinstance(hands, str | None):
        arrays["hands"] = np.empty((0, 0), np.uint8)
    count = next((len(array) for array in arrays.values() if array.ndim == 2), 1)
    return [for_each_hand(array, count, f"rows of {name}") for name, array in arrays.items()]


def checked_rows(arrays: list[CardArray], rules: Game) -> NDArray[np.uint8]:
    """The arrays side by side as ids, each row being different cards of the game's deck."""
    count, width = len(arrays[0]), sum(array.shape[1] for array in arrays)
    rows = np.empty((count, width), np.uint8)
    for start in range(0, count, _ROWS_CHECKED_AT_ONCE):
        block = [array[start : start + _ROWS_CHECKED_AT_ONCE] for array in arrays]
        valid = np.frombuffer(valid_rows(block, rules), np.uint8).reshape(-1, width)
        if len(valid) < len(block[0]):
            explain_bad_row(start + len(valid), arrays, rules)
        rows[start : start + len(valid)] = valid
    return rows


def explain_bad_row(row: int, arrays: list[CardArray], rules: Game) -> NoReturn:
    with naming(f"row {row}"):
        rules.check_cards(card for array in arrays for card in array[row])
        raise CardError("the cards changed while they were being read")


def _is_shared(source: object, pieces: bool) -> bool:
    if not isinstance(source, list | np.ndarray):
        return True
    if isinstance(source, np.ndarray) and source.ndim != 1:
        return source.ndim == 0
    if len(source) == 0:
        return True
    if isinstance(source[0], str):
        size = len(parse_cards(source[0]))
        if size == 1 and pieces:
            return True
        return size <= 1 and all(_cards_in(item) == size for item in source)
    return isinstance(source[0], Card) or not isinstance(source[0], Iterable)


def _cards_in(item: object) -> int:
    return len(parse_cards(item)) if isinstance(item, str) else 1


def _as_array(source: Any, name: str) -> NDArray[Any] | None:
    if type(source) is np.ndarray:
        return source
    if not (hasattr(source, "__array__") or isinstance(source, memoryview)):
        return None
    # Converting would rank whatever lies under the mask.
    if hasattr(source, "recordmask") and np.ma.is_masked(source):
        raise CardError(f"{name} has masked entries: fill them, or drop their rows")
    return np.asarray(source)


def _read_rows(rows: Iterable[Any], name: str) -> CardArray:
    whose = "" if name == "cards" else f"{name} "
    ids = bytearray()
    width = count = 0
    for row in rows:
        try:
            cards = parse_cards(row)
        except (HandrankError, TypeError) as error:
            error.args = (f"{whose}row {count}: {error}",)
            blame(error, name, count)
            raise
        if count and len(cards) != width:
            uneven = CardCountError(
                f"{whose}row {count} is {len(cards)} long, but row 0 is {width}"
            )
            blame(uneven, name, count)
            raise uneven
        width = len(cards)
        count += 1
        ids.extend(cards)
    return np.frombuffer(ids, np.uint8).reshape(count, width)
