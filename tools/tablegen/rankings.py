"""Orders the five-card hand classes, and extends that order to six and seven cards.

Ranks here are 0 (deuce) to 12 (ace), and a pattern is an ascending tuple of them.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement

Pattern = tuple[int, ...]
Strength = tuple[int, Pattern]

RANKS = range(13)
ACE = 12
HAND_SIZES = (5, 6, 7)
RANK_MASKS = 1 << 13

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
SHAPES = {
    (1, 1, 1, 1, 1): HIGH_CARD,
    (2, 1, 1, 1): PAIR,
    (2, 2, 1): TWO_PAIR,
    (3, 1, 1): TRIPS,
    (3, 2): FULL_HOUSE,
    (4, 1): QUADS,
}


@cache
def patterns(size: int) -> list[Pattern]:
    """Every multiset of ranks that one deck can deal."""
    return [
        pattern
        for pattern in combinations_with_replacement(RANKS, size)
        if all(low != high for low, high in zip(pattern, pattern[4:], strict=False))
    ]


def rank_mask(pattern: Iterable[int]) -> int:
    return sum(1 << rank for rank in set(pattern))


class Ranking:
    """The dense rank, 1 being best, of every pattern of five to seven cards."""

    def __init__(self, name: str, strength: Callable[[Pattern, bool], Strength]) -> None:
        self.name = name
        plain = {five: strength(five, False) for five in patterns(5)}
        suited = {five: strength(five, True) for five in combinations(RANKS, 5)}
        order = sorted({*plain.values(), *suited.values()}, reverse=True)
        rank_of = {value: rank for rank, value in enumerate(order, start=1)}
        self.plain = _with_best_of_more({five: rank_of[plain[five]] for five in plain})
        self.suited = _with_best_of_more({five: rank_of[suited[five]] for five in suited})

    def flush_table(self) -> list[int]:
        """Ranks by the mask of the ranks held in the flush suit."""
        table = [0] * RANK_MASKS
        for pattern, rank in self.suited.items():
            table[rank_mask(pattern)] = rank
        return table


def _with_best_of_more(ranks: dict[Pattern, int]) -> dict[Pattern, int]:
    for size in HAND_SIZES[1:]:
        for pattern in patterns(size):
            smaller = [ranks.get(fewer, 0) for fewer in combinations(pattern, size - 1)]
            if all(smaller):
                ranks[pattern] = min(smaller)
    return ranks


def _grouped(five: Pattern) -> Strength:
    """The category that pairing alone gives, and the ranks from most to least telling."""
    groups = sorted(((count, rank) for rank, count in Counter(five).items()), reverse=True)
    return SHAPES[tuple(count for count, _ in groups)], tuple(rank for _, rank in groups)


def _high(five: Pattern, suited: bool) -> Strength:
    category, order = _grouped(five)
    if category != HIGH_CARD:
        return category, order
    wheel = five == (0, 1, 2, 3, ACE)
    if wheel or five[4] - five[0] == 4:
        return (STRAIGHT_FLUSH if suited else STRAIGHT), (five[3] if wheel else five[4],)
    return (FLUSH if suited else HIGH_CARD), order


def all_rankings() -> list[Ranking]:
    return [Ranking("HIGH", _high)]
