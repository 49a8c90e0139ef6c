"""Groups the hands or flops that differ only in suits that play alike."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Sized
from math import factorial, prod
from typing import TypeAlias

from handrank._ranges import CLUBS

Twins: TypeAlias = tuple[int, ...]
"""For each suit, the nearest lower one that it may be exchanged with, or else itself."""

NO_TWINS: Twins = (0, 1, 2, 3)
ALL_TWINS: Twins = (0, 0, 1, 2)


def suit_kinds(twins: Twins) -> list[int]:
    """Name each suit by the lowest of its twins."""
    return [twins[twins[twins[suit]]] for suit in range(4)]


def _twins_of(kinds: Sequence[Hashable]) -> Twins:
    return tuple(
        max((lower for lower in range(suit) if kinds[lower] == kinds[suit]), default=suit)
        for suit in range(4)
    )


def twins_in_both(first: Twins, second: Twins) -> Twins:
    return _twins_of(list(zip(suit_kinds(first), suit_kinds(second), strict=True)))


def estimate_groups(masks: Sized, twins: Twins) -> float:
    """Estimate how many groups ``alike_in_suits`` would make of some flops."""
    renamings = prod(map(factorial, Counter(suit_kinds(twins)).values()))
    # Flops with few suits stand for fewer others, which leaves up to twice as many.
    return len(masks) * min(1, 2 / renamings)


def alike_in_suits(masks: Iterable[int], twins: Twins) -> list[list[int]]:
    """Group sets of cards that exchanging twin suits turns into one another."""
    kinds = list(enumerate(kind << 52 for kind in suit_kinds(twins)))
    groups: dict[tuple[int, ...], list[int]] = {}
    for mask in masks:
        suits = [kind | mask >> suit & CLUBS for suit, kind in kinds]
        groups.setdefault(tuple(sorted(suits)), []).append(mask)
    return list(groups.values())
