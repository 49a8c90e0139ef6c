"""The vector kernels' tables: flushes by rank mask, then every sorted pattern in colex order."""

from math import comb
from operator import getitem

from .c_source import array
from .rankings import HAND_SIZES, RANK_MASKS, RANKS, Ranking, patterns

BYTE_LOOKUP_SIZE = 16
FIRST_WIDE_TERM = 2


def _term(position: int, rank: int) -> int:
    """What the card in this position of an ascending hand adds to the index."""
    past_the_flushes = RANK_MASKS if position == FIRST_WIDE_TERM else 0
    return comb(rank + position, position + 1) + past_the_flushes


TERMS = [[_term(position, rank) for rank in RANKS] for position in range(max(HAND_SIZES))]


def term_tables() -> list[str]:
    padding = [0] * (BYTE_LOOKUP_SIZE - len(RANKS))
    terms = [term for row in TERMS for term in row + padding]
    return [
        array("TERM_LOW_BYTES", 8, [term & 0xFF for term in terms]),
        array("TERM_HIGH_BYTES", 8, [term >> 8 for term in terms]),
    ]


def tables(ranking: Ranking) -> list[str]:
    definitions = []
    for size in HAND_SIZES:
        table = ranking.flush_table() + [0] * comb(len(RANKS) + size - 1, size)
        for pattern in patterns(size):
            index = sum(map(getitem, TERMS, pattern))
            table[index] = ranking.plain.get(pattern, 0)
        definitions.append(array(f"{ranking.name}_SORTED_{size}", 16, table))
    return definitions
