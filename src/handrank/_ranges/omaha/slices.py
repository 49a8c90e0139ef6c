"""Slices such as ``15%`` of Omaha's starting hands, by a stored order or by the user's own.

An order gives each class a place: where its middle falls among all hands, in hundredths of a
percent. tools/make_omaha_orders.py makes the stored ones.
"""

import os
import zlib
from array import array
from collections.abc import Iterable
from functools import cache
from itertools import islice
from math import ceil, comb

from handrank._cards import game_named
from handrank._errors import RangeError, quote
from handrank._ranges.store import (
    ComboStore,
    add_up_places,
    class_count,
    class_number,
    hands_between,
    hands_like,
)
from handrank._support import lazy_pattern

from ..saved import file_text
from .monker import monker_hand

Ordering = Iterable[str] | os.PathLike[str]

_PLACES_IN_A_PERCENT = 100
_UNLISTED = 0xFFFF
_MAX_ORDERING_LENGTH = 1_000_000  # Six cards have fewer classes than this.
_WORD = lazy_pattern(r"[^\s,;'\"\[\]\ufeff]+")
_FILE_NAME = lazy_pattern(r"[^\n]*[./\\][^\n]*")


def slice_store(
    game: str,
    hand_size: int,
    low: float,
    high: float,
    six_handed: bool = False,
    ordering: Ordering | None = None,
) -> ComboStore:
    """Return the hands between two percentages, which may come in either order.

    A class belongs to the slice that holds its middle, so that adjacent slices never overlap.
    """
    low, high = sorted((low, high))
    if not 0 <= low <= high <= 100:
        raise RangeError("a slice runs from 0% to 100%")
    start, stop = (round(end * _PLACES_IN_A_PERCENT) for end in (low, high))
    if ordering is None:
        check_order_is_stored(game, hand_size)
        places, step = _stored_places(hand_size, game_named(game).name != "omaha", six_handed)
        start, stop = ceil(start / step), ceil(stop / step)
    elif six_handed:
        raise RangeError("6h chooses a built-in order, so it cannot go with ordering=")
    else:
        places, listed = _own_places(ordering, hand_size)
        if stop > round(listed * _PLACES_IN_A_PERCENT):
            raise RangeError(f"the ordering lists only the first {listed:.2f}% of hands")
    return hands_between(hand_size, places, start, stop)


def check_order_is_stored(game: str, hand_size: int) -> None:
    if hand_size == 6 and game_named(game).low_ranking:
        raise RangeError(
            "six-card hi-lo has no built-in order of hands: give your own with "
            "Range(text, ordering=...)"
        )


@cache
def _stored_places(hand_size: int, hi_lo: bool, six_handed: bool) -> "tuple[array[int], int]":
    """Return the places in steps, and how many hundredths of a percent make a step."""
    players = 6 if six_handed or hand_size > 4 else 10
    name = f"{hand_size}-{'hi-lo' if hi_lo else 'high'}-{players}.bin"
    with open(os.path.join(os.path.dirname(__file__), "orders", name), "rb") as file:
        stored = file.read()
    places = array("H", [0]) * class_count(hand_size)
    add_up_places(zlib.decompress(stored[1:], bufsize=2 * len(places)), places)
    return places, stored[0]


def _own_places(ordering: Ordering, size: int) -> "tuple[array[int], float]":
    """Return the places, and the percentage of all hands that the ordering lists."""
    places = array("H", [_UNLISTED]) * class_count(size)
    above, hands = 0, comb(52, size)
    for entry, name in enumerate(class_names(ordering), start=1):
        if not isinstance(name, str):
            raise TypeError(f"an ordering lists classes such as '(AK)(AK)', not {quote(name)}")
        try:
            hand = monker_hand(name.strip(), size)
            if places[number := class_number(hand)] != _UNLISTED:
                raise RangeError("its class is listed earlier")
        except RangeError as error:
            raise RangeError(f"entry {entry:,} of the ordering is {quote(name)}: {error}") from None
        combos = len(hands_like(hand))
        places[number] = (2 * above + combos) * 50 * _PLACES_IN_A_PERCENT // hands
        above += combos
    return places, 100 * above / hands


def class_names(ordering: Ordering) -> tuple[str, ...]:
    """Return the entries of an ordering, which may be a list, text or the path of a file."""
    if isinstance(ordering, str) and not _FILE_NAME.fullmatch(ordering):
        return tuple(_WORD.findall(ordering))
    if isinstance(ordering, str | os.PathLike):
        return tuple(_WORD.findall(file_text(os.path.expanduser(ordering))))
    if isinstance(ordering, set | frozenset):
        raise TypeError("an ordering is a list of classes, best first, and a set has no order")
    return tuple(islice(ordering, _MAX_ORDERING_LENGTH))
