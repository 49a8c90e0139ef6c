"""Tables for hands of exactly two hole cards and three from the board."""

from itertools import chain, combinations, combinations_with_replacement, product

from .c_source import array, constant
from .direct import SLOTS, Hashes
from .rankings import LOW_RANKS, NO_LOW, RANKS, Pattern, Ranking, ace_low, patterns, rank_mask

PAIRS: dict[Pattern, int] = {p: i for i, p in enumerate(combinations_with_replacement(RANKS, 2))}
TRIPLES: dict[Pattern, int] = {t: i for i, t in enumerate(combinations_with_replacement(RANKS, 3))}
LOW_MASKS = 1 << LOW_RANKS
NO_LOW_BYTE = 0xFF


def index_tables() -> list[str]:
    """From ranks in any order to a column, and to the start of a row, of the table by triple."""
    pairs = [PAIRS[tuple(sorted(ranks))] for ranks in product(RANKS, repeat=2)]
    rows = [TRIPLES[tuple(sorted(ranks))] * len(PAIRS) for ranks in product(RANKS, repeat=3)]
    return [
        array("OMAHA_COLUMN", 8, pairs),
        array("OMAHA_ROW", 16, rows),
        array("LOW_RANK_BIT", 8, [(1 << ace_low(rank)) % LOW_MASKS for rank in RANKS]),
        constant("NO_LOW_BYTE", NO_LOW_BYTE),
    ]


def tables(high: Ranking, low: Ranking, hashes: Hashes) -> list[str]:
    rows = {
        triple: [high.plain.get(tuple(sorted(triple + pair)), NO_LOW) for pair in PAIRS]
        for triple in TRIPLES
    }
    # In the order of the patterns, not of their slots: like rows together compress better.
    board_rows, row_numbers, low_masks = [], [0] * SLOTS[5], [0] * SLOTS[5]
    for number, five in enumerate(patterns(5)):
        board_rows.append(list(map(min, *(rows[triple] for triple in combinations(five, 3)))))
        row_numbers[hashes.slots[five]] = number
        low_masks[hashes.slots[five]] = rank_mask(map(ace_low, five)) % LOW_MASKS
    return [
        array("OMAHA_BY_TRIPLE", 16, list(chain.from_iterable(rows.values()))),
        array("OMAHA_BY_BOARD", 16, list(chain.from_iterable(board_rows))),
        array("ROW_OF_BOARD", 16, row_numbers),
        array("OMAHA_LOW", 8, _low_table(low)),
        array("LOW_MASK_OF_BOARD", 8, low_masks),
    ]


def _low_table(low: Ranking) -> list[int]:
    """By the board's mask of low ranks, then the hand's."""
    table = [NO_LOW_BYTE] * LOW_MASKS**2
    for five, rank in low.plain.items():
        if len(five) == 5 and rank != NO_LOW:
            bits = [1 << ace_low(card) for card in five]
            for held in map(sum, combinations(bits, 2)):
                table[(sum(bits) - held) * LOW_MASKS + held] = rank
    # A further low card, on either side, can only help.
    for bit in (1 << place for place in range(2 * LOW_RANKS)):
        for index in range(len(table)):
            if index & bit:
                table[index] = min(table[index], table[index ^ bit])
    return table
