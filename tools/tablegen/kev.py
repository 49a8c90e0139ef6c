"""Cactus Kev's five-card tables, with our own perfect hash of the prime product."""

from math import prod
from typing import NamedTuple

from .c_source import array, constant
from .cards import PRIMES
from .perfect_hash import candidates, displace
from .rankings import RANK_MASKS, Pattern, Ranking, patterns, rank_mask

ROW_BITS = 10
SLOT_BITS = 13
ROW_SHIFT = 32 - ROW_BITS
COLUMN_SHIFT = ROW_SHIFT - SLOT_BITS
SLOTS = 1 << SLOT_BITS


class ProductHash(NamedTuple):
    multiplier: int
    displacements: list[int]


def _paired_patterns() -> list[Pattern]:
    return [five for five in patterns(5) if len(set(five)) < 5]


def _cell(five: Pattern, multiplier: int) -> tuple[int, int]:
    mixed = prod(PRIMES[rank] for rank in five) * multiplier % (1 << 32)
    return mixed >> ROW_SHIFT, (mixed >> COLUMN_SHIFT) % SLOTS


def find_product_hash() -> ProductHash:
    multipliers = candidates("prime product")
    paired = _paired_patterns()
    while True:
        multiplier = next(multipliers) | 1
        cells = [_cell(five, multiplier) for five in paired]
        if displacements := displace(cells, 1 << ROW_BITS, SLOTS):
            return ProductHash(multiplier, displacements)


def constants(product_hash: ProductHash) -> list[str]:
    return [
        constant("PRODUCT_MULTIPLIER", product_hash.multiplier),
        constant("PRODUCT_ROW_SHIFT", ROW_SHIFT),
        constant("PRODUCT_COLUMN_SHIFT", COLUMN_SHIFT),
        constant("PRODUCT_SLOT_MASK", SLOTS - 1),
    ]


def displacement_table(product_hash: ProductHash) -> list[str]:
    return [array("PRODUCT_DISPLACEMENTS", 16, product_hash.displacements)]


def tables(ranking: Ranking, product_hash: ProductHash) -> list[str]:
    unique = [0] * RANK_MASKS
    products = [0] * SLOTS
    for five in patterns(5):
        rank = ranking.plain.get(five, 0)
        if len(set(five)) == 5:
            unique[rank_mask(five)] = rank
        else:
            row, column = _cell(five, product_hash.multiplier)
            products[(column + product_hash.displacements[row]) % SLOTS] = rank
    return [
        array(f"{ranking.name}_FLUSHES", 16, ranking.flush_table()),
        array(f"{ranking.name}_UNIQUE", 16, unique),
        array(f"{ranking.name}_PRODUCTS", 16, products),
    ]
