# optimise: -O2
"""Copies the tables into the layout that other people's compiled code relies on."""

from libc.string cimport memcpy, memset

from handrank._cards.encoding cimport CARD_BIT, DECK_SIZE, RANK_COUNT, RANK_KEY, SUIT_COUNT
from handrank._cards.tables cimport HIGH, OMAHA, SHORT_DECK, make_ready
from handrank._support.subsets cimport choose

cdef extern from "small_tables.h":
    const uint8_t OMAHA_COLUMN[169]
    const uint8_t LOW_RANK_BIT[13]


cdef void fill(TablesV1* tables) noexcept:
    cdef uint64_t one = 1
    cdef int card, i
    for card in range(DECK_SIZE):
        tables.card_keys[card] = (
            RANK_KEY[card // SUIT_COUNT]
            + (one << COUNT_SHIFT)
            + (one << (SUITS_SHIFT + 4 * (card % SUIT_COUNT)))
        )
        tables.card_bits[card] = CARD_BIT[card]
    memcpy(tables.flushes, HIGH.flushes, sizeof(tables.flushes))
    for i in range(3):
        memcpy(
            tables.displacements[i],
            HIGH.direct[5 + i].displacements,
            sizeof(tables.displacements[i]),
        )
    memcpy(tables.fives, HIGH.direct[5].hashed, sizeof(tables.fives))
    memcpy(tables.sixes, HIGH.direct[6].hashed, sizeof(tables.sixes))
    memcpy(tables.sevens, HIGH.direct[7].hashed, sizeof(tables.sevens))


cdef void fill_short_deck(VariantsV1* tables):
    make_ready(&SHORT_DECK)
    memcpy(tables.short_flushes, SHORT_DECK.flushes, sizeof(tables.short_flushes))
    memcpy(tables.short_fives, SHORT_DECK.direct[5].hashed, sizeof(tables.short_fives))
    memcpy(tables.short_sixes, SHORT_DECK.direct[6].hashed, sizeof(tables.short_sixes))
    memcpy(tables.short_sevens, SHORT_DECK.direct[7].hashed, sizeof(tables.short_sevens))


cdef void fill_omaha(VariantsV1* tables) noexcept:
    cdef int no_ranks[RANK_COUNT]
    cdef int card, rank, size, rows
    for card in range(DECK_SIZE):
        tables.card_ranks[card] = card // SUIT_COUNT
        tables.low_bits[card] = LOW_RANK_BIT[card // SUIT_COUNT]
    for rank in range(RANK_COUNT):
        memcpy(tables.columns[rank], &OMAHA_COLUMN[rank * RANK_COUNT], RANK_COUNT)
    for size in range(3, 6):
        rows = first_row(size + 1) - first_row(size)
        memcpy(
            tables.by_board[first_row(size)],
            OMAHA.ranks.by_board[size],
            rows * sizeof(tables.by_board[0]),
        )
    memset(no_ranks, 0, sizeof(no_ranks))
    link_rows(tables, no_ranks, 0, 0)
    memcpy(tables.two_suited, OMAHA.ranks.two_suited, sizeof(tables.two_suited))
    memcpy(tables.three_suited, OMAHA.ranks.three_suited, sizeof(tables.three_suited))
    memcpy(tables.lows, OMAHA.low, sizeof(tables.lows))


cdef void link_rows(VariantsV1* tables, int* counts, int size, int highest) noexcept:
    """Fill `next_row` for a board with these counts by rank, and for those that add high cards."""
    cdef int row = row_of(counts, size), rank
    for rank in range(RANK_COUNT):
        counts[rank] += 1
        tables.next_row[row][rank] = row_of(counts, size + 1)
        if rank >= highest and size < 4:
            link_rows(tables, counts, size + 1, rank)
        counts[rank] -= 1


cdef int first_row(int size) noexcept:
    """How many multisets of ranks are smaller than this."""
    return choose(RANK_COUNT + size - 1, size - 1) if size else 0


cdef int row_of(const int* counts, int size) noexcept:
    """Boards of one size are in colexicographic order."""
    cdef int row = first_row(size), seen = 0, rank, _copy
    for rank in range(RANK_COUNT):
        for _copy in range(counts[rank]):
            row += choose(rank + seen, seen + 1)
            seen += 1
    return row


fill(&TABLES_V1)
fill_short_deck(&VARIANTS_V1)
fill_omaha(&VARIANTS_V1)


def table_bytes():
    """Return a copy of ``TABLES_V1``, for Numba to compile in."""
    return (<const char*>&TABLES_V1)[:sizeof(TablesV1)]


def variant_bytes():
    """Return a copy of ``VARIANTS_V1``, for Numba to compile in."""
    return (<const char*>&VARIANTS_V1)[:sizeof(VariantsV1)]
