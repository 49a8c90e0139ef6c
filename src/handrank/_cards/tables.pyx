# optimise: -O2
"""Owns the large generated tables; other modules reach them through a ``Ranking``."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport calloc

from handrank._cards.encoding cimport FLUSH_BITS, RANK_COUNT, RANK_KEY, SUIT_COUNT

cdef extern from "small_tables.h":
    # By a card's place in an ascending hand, then its rank: what it adds to a sorted table's index.
    const uint8_t* TERM_LOW_BYTES
    const uint8_t* TERM_HIGH_BYTES

cdef extern from "large_tables.h":
    """
    #define TABLES_OF(name) ((const uint16_t *[]){ \\
        name##_FLUSHES, name##_UNIQUE, name##_PRODUCTS, \\
        name##_SORTED_5, name##_SORTED_6, name##_SORTED_7})
    #define FIVE_CARD_TABLES_OF(name) ((const uint16_t *[]){ \\
        name##_FLUSHES, name##_UNIQUE, name##_PRODUCTS, \\
        name##_SORTED_5, NULL, NULL})
    """
    const uint16_t** HIGH_TABLES "TABLES_OF(HIGH)"
    const uint16_t** SHORT_DECK_TABLES "TABLES_OF(SHORT_DECK)"
    const uint16_t** SHORT_DECK_TRIPS_TABLES "TABLES_OF(SHORT_DECK_TRIPS)"
    const uint16_t** ACE_TO_FIVE_TABLES "TABLES_OF(ACE_TO_FIVE)"
    const uint16_t** EIGHT_OR_BETTER_TABLES "TABLES_OF(EIGHT_OR_BETTER)"
    # No game ranks more than five cards this way, and the larger tables would swell the wheel.
    const uint16_t** DEUCE_TO_SEVEN_TABLES "FIVE_CARD_TABLES_OF(DEUCE_TO_SEVEN)"
    const uint16_t* HIGH_HASHED_5
    const uint16_t* HIGH_HASHED_6
    const uint16_t* HIGH_HASHED_7
    const uint16_t* OMAHA_BY_TRIPLE
    const uint16_t* OMAHA_BY_FOUR
    const uint16_t* OMAHA_BY_BOARD
    const uint32_t* OMAHA_TWO_SUITED
    const uint32_t* OMAHA_THREE_SUITED
    const uint16_t* ROW_OF_BOARD
    const uint8_t* OMAHA_LOW
    const uint8_t* LOW_MASK_OF_BOARD
    const uint16_t* PRODUCT_DISPLACEMENTS
    const uint16_t* DISPLACEMENTS_5
    const uint16_t* DISPLACEMENTS_6
    const uint16_t* DISPLACEMENTS_7
    const uint64_t SLOT_MASK_5, SLOT_MASK_6, SLOT_MASK_7

cdef cython.pymutex FILLING


cdef void assemble(
    Ranking* ranking, const uint16_t** tables, bint flushes_count=True, int lowest_id=0
) noexcept:
    cdef const uint16_t* displacements[3]
    cdef uint64_t[3] slot_masks = [SLOT_MASK_5, SLOT_MASK_6, SLOT_MASK_7]
    cdef uint64_t flush_bits = FLUSH_BITS if flushes_count else 0
    cdef int i
    displacements[:] = [DISPLACEMENTS_5, DISPLACEMENTS_6, DISPLACEMENTS_7]
    ranking.flushes, ranking.unique, ranking.products = tables[0], tables[1], tables[2]
    ranking.product_displacements = PRODUCT_DISPLACEMENTS
    for i in range(3):
        ranking.direct[5 + i] = Lookup(
            displacements[i], NULL, ranking.flushes, slot_masks[i], flush_bits
        )
        ranking.indexed[5 + i] = IndexedRanks(tables[3 + i], 5 + i, flushes_count, lowest_id, 0, 0)


cdef void allow_eight_and_nine(Ranking* ranking) noexcept:
    """Extend a ranking where high hands win to the sizes that use its five-card table."""
    cdef IndexedRanks indexed = ranking.indexed[5]
    cdef int size
    indexed.best_straight = ranking.unique[TEN_TO_ACE]
    indexed.straight_count = STRAIGHTS_IN_FULL_DECK - indexed.lowest_id // SUIT_COUNT
    for size in range(MAX_DIRECT + 1, MAX_INDEXED + 1):
        indexed.size = size
        ranking.indexed[size] = indexed


cdef enum:
    TEN_TO_ACE = 0x1F00
    STRAIGHTS_IN_FULL_DECK = 10
    SIX_OF_CLUBS = 16
    TERMS_PER_PLACE = 16


cdef void fill_hashed(
    uint16_t* hashed, const Lookup* lookup, const uint16_t* ranks,
    int size, int place, int lowest, uint64_t key,
) noexcept:
    """Copy from a sorted table each hand that goes on, at `place`, with ranks from `lowest` up."""
    cdef int rank, copies, at
    cdef const uint16_t* rest
    if place == size:
        hashed[slot_of(lookup, key)] = ranks[0]
        return
    for rank in range(lowest, RANK_COUNT):
        rest = ranks
        for copies in range(1, min(<int>SUIT_COUNT, size - place) + 1):
            at = (place + copies - 1) * TERMS_PER_PLACE + rank
            rest += TERM_HIGH_BYTES[at] << 8 | TERM_LOW_BYTES[at]
            fill_hashed(
                hashed, lookup, rest,
                size, place + copies, rank + 1, key + <uint64_t>copies * RANK_KEY[rank],
            )


cdef int make_ready(Ranking* ranking) except -1:
    """Give a ranking its hashed tables, which would take too much of the wheel, if it has none."""
    cdef Lookup* lookup
    cdef uint16_t* hashed
    cdef int size
    with FILLING:
        for size in range(MIN_DIRECT, MAX_DIRECT + 1):
            lookup = &ranking.direct[size]
            if lookup.hashed == NULL and ranking.indexed[size].ranks != NULL:
                hashed = <uint16_t*>calloc(lookup.slot_mask + 1, sizeof(uint16_t))
                if hashed == NULL:
                    raise MemoryError()
                fill_hashed(hashed, lookup, ranking.indexed[size].ranks, size, 0, 0, 0)
                lookup.hashed = hashed
    return 0


assemble(&HIGH, HIGH_TABLES)
HIGH.direct[5].hashed = HIGH_HASHED_5
HIGH.direct[6].hashed = HIGH_HASHED_6
HIGH.direct[7].hashed = HIGH_HASHED_7
assemble(&SHORT_DECK, SHORT_DECK_TABLES, flushes_count=True, lowest_id=SIX_OF_CLUBS)
assemble(&SHORT_DECK_TRIPS, SHORT_DECK_TRIPS_TABLES, flushes_count=True, lowest_id=SIX_OF_CLUBS)
assemble(&ACE_TO_FIVE, ACE_TO_FIVE_TABLES, flushes_count=False)
assemble(&EIGHT_OR_BETTER, EIGHT_OR_BETTER_TABLES, flushes_count=False)
assemble(&DEUCE_TO_SEVEN, DEUCE_TO_SEVEN_TABLES)
allow_eight_and_nine(&HIGH)
allow_eight_and_nine(&SHORT_DECK)
allow_eight_and_nine(&SHORT_DECK_TRIPS)
OMAHA.by_triple, OMAHA.by_board = OMAHA_BY_TRIPLE, OMAHA_BY_BOARD
OMAHA.low, OMAHA.low_mask_of_board = OMAHA_LOW, LOW_MASK_OF_BOARD
OMAHA.row_of_board = ROW_OF_BOARD
OMAHA.ranks.by_board[3], OMAHA.ranks.by_board[4] = OMAHA_BY_TRIPLE, OMAHA_BY_FOUR
OMAHA.ranks.by_board[5], OMAHA.ranks.low = OMAHA_BY_BOARD, OMAHA_LOW
OMAHA.ranks.two_suited, OMAHA.ranks.three_suited = OMAHA_TWO_SUITED, OMAHA_THREE_SUITED
OMAHA.ranks.flushes = HIGH.flushes
