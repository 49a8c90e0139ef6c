# Omaha hands, of exactly two hole cards and three from the board, without enumerating them.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from handrank._core.encoding cimport (
    FLUSH_BITS, RANK_COUNT, SUIT_COUNT, Hand, flush_suit, ranks_in_suit, with_cards
)
from handrank._core.tables cimport HIGH, NO_RANK, OMAHA

cdef extern from "small_tables.h" nogil:
    const uint8_t OMAHA_COLUMN[169]
    const uint16_t OMAHA_ROW[2197]
    const uint8_t LOW_RANK_BIT[13]
    const uint8_t NO_LOW_BYTE

cdef enum:
    MOST_PAIRS = 15  # of six hole cards
    MOST_TRIPLES = 10


cdef inline int list_columns(const uint8_t* ranks, int count, uint8_t* columns) noexcept nogil:
    cdef int listed = 0, first, second
    for first in range(count):
        for second in range(first):
            columns[listed] = OMAHA_COLUMN[ranks[first] * RANK_COUNT + ranks[second]]
            listed += 1
    return listed


cdef inline int list_rows(const uint8_t* ranks, int count, uint16_t* rows) noexcept nogil:
    cdef int listed = 0, first, second, third
    for first in range(count):
        for second in range(first):
            for third in range(second):
                rows[listed] = OMAHA_ROW[
                    (ranks[first] * RANK_COUNT + ranks[second]) * RANK_COUNT + ranks[third]
                ]
                listed += 1
    return listed


cdef inline uint16_t best_plain(
    const uint16_t* rows, int row_count, const uint8_t* columns, int column_count
) noexcept nogil:
    cdef const uint16_t* row
    cdef unsigned int best = NO_RANK, in_row
    cdef int i, j
    for i in range(row_count):
        row, in_row = OMAHA.high + rows[i], NO_RANK
        for j in range(column_count):
            in_row = min(in_row, <unsigned int>row[columns[j]])
        best = min(best, in_row)
    return best


cdef inline int list_bits(unsigned int mask, unsigned int* bits) noexcept nogil:
    cdef int count = 0
    while mask:
        bits[count] = mask & (0U - mask)
        mask ^= bits[count]
        count += 1
    return count


cdef inline uint16_t best_flush(unsigned int held, unsigned int shown) noexcept nogil:
    """From one suit's rank masks; NO_RANK unless two are held and three shown."""
    cdef unsigned int hole[RANK_COUNT]
    cdef unsigned int board[RANK_COUNT]
    cdef int hole_count = list_bits(held, hole), board_count = list_bits(shown, board)
    cdef uint16_t best = NO_RANK
    cdef unsigned int three
    cdef int a, b, c, d, e
    for a in range(board_count):
        for b in range(a):
            for c in range(b):
                three = board[a] | board[b] | board[c]
                for d in range(hole_count):
                    for e in range(d):
                        best = min(best, HIGH.flushes[three | hole[d] | hole[e]])
    return best


cdef inline uint16_t omaha_high(const uint8_t* ids, int hole, int board) noexcept nogil:
    # The suit counters start so that a flag rises at two in the hand, and at three on the board.
    cdef Hand held = with_cards(Hand(0x6666000000000000ULL, 0), ids, hole)
    cdef Hand shown = with_cards(Hand(0x5555000000000000ULL, 0), ids + hole, board)
    cdef uint64_t flush = held.key & shown.key & FLUSH_BITS
    cdef uint8_t ranks[11]
    cdef uint8_t columns[MOST_PAIRS]
    cdef uint16_t rows[MOST_TRIPLES]
    cdef uint16_t best
    cdef int i, suit
    for i in range(hole + board):
        ranks[i] = ids[i] // SUIT_COUNT
    best = best_plain(
        rows, list_rows(ranks + hole, board, rows), columns, list_columns(ranks, hole, columns)
    )
    if flush == 0:
        return best
    suit = flush_suit(flush)
    return min(best, best_flush(ranks_in_suit(held.cards, suit), ranks_in_suit(shown.cards, suit)))


cdef inline unsigned int low_mask(const uint8_t* ids, int count) noexcept nogil:
    cdef unsigned int mask = 0
    cdef int i
    for i in range(count):
        mask |= LOW_RANK_BIT[ids[i] // SUIT_COUNT]
    return mask


cdef inline uint16_t omaha_low(unsigned int held, unsigned int shown) noexcept nogil:
    cdef uint16_t rank = OMAHA.low[shown << 8 | held]
    return NO_RANK if rank == NO_LOW_BYTE else rank
