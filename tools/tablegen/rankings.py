"""Orders the five-card hand classes, and extends that order to six and seven cards.

Ranks here are 0 (deuce) to 12 (ace), and a pattern is an ascending tuple of them.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import combinations, combinations_with_replacement

Pattern = tuple[int, ...]
Strength = tuple[int, Pattern]

RANKS = range(13)
SIX, ACE = 4, 12
LOW_RANKS = 8
NO_LOW = 0xFFFF
HAND_SIZES = (5, 6, 7)
MAX_CARDS = 9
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
    """The dense rank, 1 being best, of every pattern of five to seven cards.

    ``strength`` is greater for a better hand, and ``None`` for one that does not qualify.
    Patterns with a rank below ``lowest`` are not in the deck.
    """

    def __init__(
        self, name: str, strength: Callable[[Pattern, bool], Strength | None], lowest: int = 0
    ) -> None:
        self.name = name
        plain = {five: strength(five, False) for five in patterns(5) if five[0] >= lowest}
        suited = {five: strength(five, True) for five in combinations(RANKS[lowest:], 5)}
        order = sorted(filter(None, {*plain.values(), *suited.values()}), reverse=True)
        rank_of = {None: NO_LOW} | {value: rank for rank, value in enumerate(order, start=1)}
        self.plain = _with_best_of_more({five: rank_of[plain[five]] for five in plain})
        self.suited = _with_best_of_more({five: rank_of[suited[five]] for five in suited})

    def flush_table(self) -> list[int]:
        """Ranks by the mask of the ranks held in the flush suit, and 0 if they make no flush."""
        table = [0] * RANK_MASKS
        for pattern, rank in self.suited.items():
            table[rank_mask(pattern)] = rank
        for mask in range(RANK_MASKS):
            if max(HAND_SIZES) < mask.bit_count() <= MAX_CARDS:
                table[mask] = min(table[mask ^ 1 << rank] for rank in RANKS if mask >> rank & 1)
        return table


def _with_best_of_more(ranks: dict[Pattern, int]) -> dict[Pattern, int]:
    for size in HAND_SIZES[1:]:
        for pattern in patterns(size):
            if pattern[1:] in ranks and pattern[:-1] in ranks:  # else it is not in this table
                ranks[pattern] = min(map(ranks.__getitem__, combinations(pattern, size - 1)))
    return ranks


def _grouped(five: Pattern) -> Strength:
    """The category that pairing alone gives, and the ranks from most to least telling."""
    groups = sorted(((count, rank) for rank, count in Counter(five).items()), reverse=True)
    return SHAPES[tuple(count for count, _ in groups)], tuple(rank for _, rank in groups)


def _high(five: Pattern, suited: bool, wheel: Pattern = (0, 1, 2, 3, ACE)) -> Strength:
    category, order = _grouped(five)
    if category != HIGH_CARD:
        return category, order
    if five == wheel or five[4] - five[0] == 4:
        return (STRAIGHT_FLUSH if suited else STRAIGHT), (five[3] if five == wheel else five[4],)
    return (FLUSH if suited else HIGH_CARD), order


def _short_deck(five: Pattern, suited: bool, swapped: dict[int, int]) -> Strength:
    category, order = _high(five, suited, wheel=(SIX, SIX + 1, SIX + 2, SIX + 3, ACE))
    return ({FLUSH: FULL_HOUSE, FULL_HOUSE: FLUSH} | swapped).get(category, category), order


def _reversed(strength: Strength) -> Strength:
    return -strength[0], tuple(-rank for rank in strength[1])


def ace_low(rank: int) -> int:
    return (rank + 1) % len(RANKS)


def _ace_to_five(five: Pattern, _suited: bool) -> Strength:
    return _reversed(_grouped(tuple(map(ace_low, five))))


def _eight_or_better(five: Pattern, suited: bool) -> Strength | None:
    qualifies = len(set(five)) == 5 and max(map(ace_low, five)) < LOW_RANKS
    return _ace_to_five(five, suited) if qualifies else None


def _deuce_to_seven(five: Pattern, suited: bool) -> Strength:
    return _reversed(_high(five, suited, wheel=()))


def all_rankings() -> dict[str, Ranking]:
    trips_first = {STRAIGHT: TRIPS, TRIPS: STRAIGHT}
    rankings = [
        Ranking("HIGH", _high),
        Ranking("SHORT_DECK", partial(_short_deck, swapped={}), lowest=SIX),
        Ranking("SHORT_DECK_TRIPS", partial(_short_deck, swapped=trips_first), lowest=SIX),
        Ranking("ACE_TO_FIVE", _ace_to_five),
        Ranking("EIGHT_OR_BETTER", _eight_or_better),
        Ranking("DEUCE_TO_SEVEN", _deuce_to_seven),
    ]
    return {ranking.name: ranking for ranking in rankings}
