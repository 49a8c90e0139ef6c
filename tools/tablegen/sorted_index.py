"""The vector kernels' tables: flushes by rank mask, then every sorted pattern in colex order."""

from operator import getitem

from .c_source import array
from .rankings import HAND_SIZES, RANK_MASKS, RANKS, Ranking, patterns

BYTE_LOOKUP_SIZE = 16
FIRST_WIDE_TERM = 2
# Gaps in the table keep these positions' low bytes so small that they add to the first two
# positions' terms, at most 90, without a carry.
LARGEST_LOW_BYTE = {5: 255 - 90, 6: 0}


def _terms() -> list[list[int]]:
    """By position in an ascending hand and then by rank, what a card adds to the index."""
    terms = []
    room_below = [1 for _ in RANKS]  # for the earlier cards, if none is above this rank
    for position in range(max(HAND_SIZES)):
        row, term = [], 0
        for rank in RANKS:
            if term & 0xFF > LARGEST_LOW_BYTE.get(position, 0xFF):
                term = (term | 0xFF) + 1
            row.append(term + (RANK_MASKS if position == FIRST_WIDE_TERM else 0))
            term += room_below[rank]
            room_below[rank] = term
        terms.append(row)
    return terms


TERMS = _terms()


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
        table = ranking.flush_table()
        table += [0] * (sum(row[-1] for row in TERMS[:size]) + 1 - len(table))
        for pattern in patterns(size):
            index = sum(map(getitem, TERMS, pattern))
            table[index] = ranking.plain.get(pattern, 0)
        definitions.append(array(f"{ranking.name}_SORTED_{size}", 16, table))
    return definitions
