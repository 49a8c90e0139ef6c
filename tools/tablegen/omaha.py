"""Tables for hands of exactly two hole cards and three from the board."""

from itertools import chain, combinations, combinations_with_replacement, product

from .c_source import array, constant
from .direct import SLOTS, Hashes
from .rankings import LOW_RANKS, NO_LOW, RANK_MASKS, RANKS, Pattern, Ranking, ace_low, rank_mask
from .sorted_index import BYTE_LOOKUP_SIZE


def _boards(size: int) -> list[Pattern]:
    """Every multiset of ranks, in the colex order by which the vector kernels number them."""
    return sorted(combinations_with_replacement(RANKS, size), key=lambda board: board[::-1])


PAIRS: dict[Pattern, int] = {p: i for i, p in enumerate(combinations_with_replacement(RANKS, 2))}
TRIPLES: dict[Pattern, int] = {t: i for i, t in enumerate(_boards(3))}
LOW_MASKS = 1 << LOW_RANKS
NO_LOW_BYTE = 0xFF


def index_tables() -> list[str]:
    """From ranks in any order to a column, and to the start of a row, of the table by triple."""
    pairs = [PAIRS[tuple(sorted(ranks))] for ranks in product(RANKS, repeat=2)]
    rows = [TRIPLES[tuple(sorted(ranks))] * len(PAIRS) for ranks in product(RANKS, repeat=3)]
    padding = [0] * (BYTE_LOOKUP_SIZE - len(RANKS))
    places = [bytes(bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]
    return [
        array("OMAHA_COLUMN", 8, pairs),
        # A pair's column is its lower rank's start plus its higher rank.
        array("OMAHA_COLUMN_START", 8, [PAIRS[rank, rank] - rank for rank in RANKS] + padding),
        array("SET_BIT_PLACES", 64, [int.from_bytes(found, "little") for found in places]),
        array("OMAHA_ROW", 16, rows),
        array("LOW_RANK_BIT", 8, [(1 << ace_low(rank)) % LOW_MASKS for rank in RANKS] + padding),
        constant("NO_LOW_BYTE", NO_LOW_BYTE),
    ]


def tables(high: Ranking, low: Ranking, hashes: Hashes) -> list[str]:
    rows = {
        triple: [high.plain.get(tuple(sorted(triple + pair)), NO_LOW) for pair in PAIRS]
        for triple in TRIPLES
    }

    def by_board(size: int) -> list[int]:
        triples = ((rows[three] for three in combinations(board, 3)) for board in _boards(size))
        return list(chain.from_iterable(map(min, *choices) for choices in triples))

    row_numbers, low_masks = [0] * SLOTS[5], [0] * SLOTS[5]
    for number, five in enumerate(_boards(5)):
        if five[0] != five[-1]:
            row_numbers[hashes.slots[five]] = number
            low_masks[hashes.slots[five]] = rank_mask(map(ace_low, five)) % LOW_MASKS
    return [
        array("OMAHA_BY_TRIPLE", 16, list(chain.from_iterable(rows.values()))),
        array("OMAHA_BY_FOUR", 16, by_board(4)),
        array("OMAHA_BY_BOARD", 16, by_board(5)),
        array("OMAHA_TWO_SUITED", 32, _suited_table(2)),
        array("OMAHA_THREE_SUITED", 32, _suited_table(3)),
        array("ROW_OF_BOARD", 16, row_numbers),
        array("OMAHA_LOW", 8, _low_table(low)),
        array("LOW_MASK_OF_BOARD", 8, low_masks),
    ]


def _suited_table(playing: int) -> list[int]:
    """By the mask of one side's ranks in a suit, what its two or three cards give to a flush.

    The low half is the mask of the highest ranks. The high half has a bit for each straight, from
    the best down, of which the side holds exactly its share: one that both sides have is complete.
    """
    straights = [
        rank_mask((top - step) % len(RANKS) for step in range(5)) for top in reversed(RANKS[3:])
    ]
    table = []
    for mask in range(RANK_MASKS):
        highest = rank_mask([rank for rank in RANKS if mask >> rank & 1][-playing:])
        shares = [(mask & five).bit_count() == playing for five in straights]
        table.append(sum(share << place for place, share in enumerate(shares, 16)) | highest)
    return table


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
