"""The Omaha hands that fit a pattern: some ranks, perhaps some of their suits, and wild cards."""

from collections.abc import Sequence
from functools import cache

_CLUBS = sum(1 << 4 * rank for rank in range(13))
_DIAMONDS, _HEARTS, _SPADES = _CLUBS << 1, _CLUBS << 2, _CLUBS << 3
_SHAPES = ("r", "ss", "ds", "ds")  # by the number of suits held twice or more

# The ways to hold one rank, in rising order: the cards, and how many of them are wild.
_Choices = tuple[tuple[int, int], ...]


class Pattern:
    """Hands of ``size`` cards with at least these ranks, among which are the ``fixed`` cards."""

    def __init__(self, ranks: Sequence[int], size: int, fixed: int = 0) -> None:
        self.wild = size - len(ranks)
        self.choices = [
            _choices(rank, ranks.count(rank), fixed & 15 << 4 * rank, self.wild)
            for rank in (range(13) if self.wild else sorted(set(ranks)))
        ]

    def count(self) -> int:
        """How long ``combos`` would be, without the memory."""
        by_wild = [1] + [0] * self.wild
        for choices in self.choices:
            by_wild = [
                sum([by_wild[total - wild] for _, wild in choices if wild <= total])
                for total in range(self.wild + 1)
            ]
        return by_wild[-1]

    def combos(self) -> list[int]:
        """In rising order, since each rank in turn goes on top of the part-hands below it."""
        by_wild: list[list[int]] = [[0]] + [[] for _ in range(self.wild)]
        for choices in self.choices:
            # Downwards, so that each list is replaced only after its last use.
            for total in range(self.wild, -1, -1):
                by_wild[total] = [
                    cards | below
                    for cards, wild in choices
                    if wild <= total
                    for below in by_wild[total - wild]
                ]
        return by_wild[-1]


@cache
def _choices(rank: int, named: int, fixed: int, most_wild: int) -> _Choices:
    every = ((suits << 4 * rank, suits.bit_count() - named) for suits in range(16))
    return tuple(
        (cards, wild) for cards, wild in every if 0 <= wild <= most_wild and cards & fixed == fixed
    )


def shape_of(combo: int) -> str:
    return _SHAPES[
        ((combo & _CLUBS).bit_count() > 1)
        + ((combo & _DIAMONDS).bit_count() > 1)
        + ((combo & _HEARTS).bit_count() > 1)
        + ((combo & _SPADES).bit_count() > 1)
    ]
