"""Slices of the classes, by a stored order of strength or by the user's own."""

import os
from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from handrank._errors import RangeError, quote
from handrank._support import lazy_pattern

from ..combos import ALL_COMBOS, CLASS_COMBOS, HandClass
from ..letters import RANK, RANK_OF

_CLASS = lazy_pattern(rf"({RANK})({RANK})([so]?)")
_ORDERS_REMEMBERED = 32


class _Order(NamedTuple):
    """The classes, best first, and where each one's middle falls, as a percentage of all combos."""

    classes: list[HandClass]
    middles: list[float]
    percent_listed: float


def slice_of_classes(
    from_percent: float, to_percent: float, ordering: tuple[str, ...] | None
) -> list[HandClass]:
    """A class belongs to the slice that holds its middle, so that adjacent slices never overlap."""
    classes, middles, listed = _order_of(ordering)
    if to_percent > round(listed, 2):
        raise RangeError(f"the ordering lists only the first {listed:.2f}% of hands")
    return classes[bisect(middles, from_percent) : bisect(middles, to_percent)]


def check_ordering(ordering: tuple[str, ...]) -> None:
    """Refuse a faulty ordering at once, rather than when a slice first follows it."""
    for name in ordering:
        if not isinstance(name, str):
            raise TypeError(f"an ordering lists classes such as 'AKs', not {quote(name)}")
    _order_of(ordering)


@lru_cache(_ORDERS_REMEMBERED)
def _order_of(ordering: tuple[str, ...] | None) -> _Order:
    if ordering is None:
        classes = _stored_classes("against_random.bin")
    elif [name.lower() for name in ordering] == ["pokerstove"]:
        classes = _stored_classes("against_three.bin")
    else:
        classes = _listed_classes(ordering)
    sizes = [len(CLASS_COMBOS[hand_class]) for hand_class in classes]
    middles = [
        100 * (end - size / 2) / len(ALL_COMBOS)
        for size, end in zip(sizes, accumulate(sizes), strict=True)
    ]
    return _Order(classes, middles, 100 * sum(sizes) / len(ALL_COMBOS))


def _stored_classes(file_name: str) -> list[HandClass]:
    """Read a file of places among ``CLASS_COMBOS``, which tools/make_holdem_order.py writes."""
    every_class = list(CLASS_COMBOS)
    with open(os.path.join(os.path.dirname(__file__), file_name), "rb") as file:
        return [every_class[place] for place in file.read()]


def _listed_classes(names: tuple[str, ...]) -> list[HandClass]:
    classes: list[HandClass] = []
    for entry, name in enumerate(names, start=1):
        found = f"entry {entry:,} of the ordering is {quote(name)}"
        if not (named := _classes_named(name)):
            raise RangeError(f"{found}: list classes such as AA and AKs, or give 'pokerstove'")
        if any(hand_class in classes for hand_class in named):
            raise RangeError(f"{found}: its class is listed earlier")
        classes += named
    return classes


def _classes_named(name: str) -> list[HandClass]:
    """``AK`` names ``AKs`` and then ``AKo``. What is not a class names none."""
    if not (match := _CLASS.fullmatch(name.strip().lower())):
        return []
    low, high = sorted((RANK_OF[match[1]], RANK_OF[match[2]]))
    kinds = [match[3]] if match[3] else ["", "s", "o"]
    return [named for kind in kinds if (named := HandClass(high, low, kind)) in CLASS_COMBOS]
