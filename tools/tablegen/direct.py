"""The scalar lookup's tables: a perfect hash of the sum of a hand's rank keys."""

from itertools import islice
from typing import NamedTuple

from .c_source import array, constant
from .perfect_hash import candidates, displace
from .rankings import HAND_SIZES, RANKS, Pattern, Ranking, patterns

ROWS = 8192
ROW_SHIFT = 16
SLOTS = {5: 1 << 13, 6: 1 << 15, 7: 1 << 16}


class Hashes(NamedTuple):
    rank_keys: list[int]
    displacements: dict[int, list[int]]
    slots: dict[Pattern, int]


def _cell(pattern: Pattern, rank_keys: list[int]) -> tuple[int, int]:
    key = sum(map(rank_keys.__getitem__, pattern))
    return (key >> ROW_SHIFT) % ROWS, key % SLOTS[len(pattern)]


def find_hashes() -> Hashes:
    """One set of rank keys for all hand sizes, so that a partial hand can grow."""
    numbers = candidates("rank keys")
    while True:
        rank_keys = list(islice(numbers, len(RANKS)))
        displacements, slots = {}, {}
        for size in HAND_SIZES:
            cells = [_cell(pattern, rank_keys) for pattern in patterns(size)]
            if not (found := displace(cells, ROWS, SLOTS[size])):
                break
            displacements[size] = found
            for pattern, (row, column) in zip(patterns(size), cells, strict=True):
                slots[pattern] = (column + found[row]) % SLOTS[size]
        else:
            return Hashes(rank_keys, displacements, slots)


def displacement_tables(hashes: Hashes) -> list[str]:
    return [
        *(array(f"DISPLACEMENTS_{size}", 16, hashes.displacements[size]) for size in HAND_SIZES),
        *(constant(f"SLOT_MASK_{size}", SLOTS[size] - 1) for size in HAND_SIZES),
    ]


def tables(ranking: Ranking, hashes: Hashes) -> list[str]:
    definitions = []
    for size in HAND_SIZES:
        table = [0] * SLOTS[size]
        for pattern in patterns(size):
            table[hashes.slots[pattern]] = ranking.plain.get(pattern, 0)
        definitions.append(array(f"{ranking.name}_HASHED_{size}", 16, table))
    return definitions
