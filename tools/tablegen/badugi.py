"""Badugi ranks, by the mask of the ranks that play."""

from itertools import combinations

from .c_source import array
from .rankings import RANK_MASKS, RANKS, ace_low, rank_mask


def tables() -> list[str]:
    hands = [hand for size in (4, 3, 2, 1) for hand in combinations(RANKS, size)]
    hands.sort(key=lambda hand: (-len(hand), sorted(map(ace_low, hand), reverse=True)))
    table = [0] * RANK_MASKS
    for rank, hand in enumerate(hands, start=1):
        table[rank_mask(hand)] = rank
    return [array("BADUGI_RANKS", 16, table)]
