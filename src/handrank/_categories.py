"""Hand categories, and which ranks each one covers."""

from bisect import bisect_left
from enum import IntEnum
from functools import cache
from itertools import accumulate
from math import comb

from ._arguments import whole_number
from ._core.games import game_named


class Category(IntEnum):
    """The kind of a hand. Among high hands, the better category is the greater."""

    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    def __str__(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else str(self), spec)


def _class_counts(ranks: int, straights: int) -> dict[Category, int]:
    """How many hands of different strength each category has, best first."""
    unconnected = comb(ranks, 5) - straights
    return {
        Category.STRAIGHT_FLUSH: straights,
        Category.FOUR_OF_A_KIND: ranks * (ranks - 1),
        Category.FULL_HOUSE: ranks * (ranks - 1),
        Category.FLUSH: unconnected,
        Category.STRAIGHT: straights,
        Category.THREE_OF_A_KIND: ranks * comb(ranks - 1, 2),
        Category.TWO_PAIR: comb(ranks, 2) * (ranks - 2),
        Category.ONE_PAIR: ranks * comb(ranks - 1, 3),
        Category.HIGH_CARD: unconnected,
    }


_HIGH = _class_counts(ranks=13, straights=10)
_CATEGORIES = tuple(_HIGH)
_LAST_RANKS = tuple(accumulate(_HIGH.values()))


def category(rank: int, *, game: str = "holdem") -> Category:
    """Return the category of a rank that ``evaluate`` gave in this game."""
    game_named(game)
    if type(rank) is not int or not 1 <= rank <= _LAST_RANKS[-1]:
        rank = whole_number(rank, "rank", 1, _LAST_RANKS[-1])
    return _CATEGORIES[bisect_left(_LAST_RANKS, rank)]


@cache
def category_by_rank() -> bytes:
    """The table that the equity engines count categories with."""
    return b"\0" + b"".join(bytes([kind]) * count for kind, count in _HIGH.items())
