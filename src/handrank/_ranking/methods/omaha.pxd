# Ranks Omaha hands, which play exactly two hole cards and three from the board, by table lookups.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from handrank._cards.encoding cimport (
    FLUSH_BITS, ONE_OF_EACH_SUIT, RANK_COUNT, SUIT_COUNT, Hand, flush_suit, ranks_in_suit,
    with_cards,
)
from handrank._cards.tables cimport HIGH, NO_RANK, OMAHA, OmahaRanks, slot_of
from handrank._support.assertions cimport assert_that

cdef extern from "small_tables.h" nogil:
    const uint8_t OMAHA_COLUMN[169]
    const uint16_t OMAHA_ROW[2197]
    const uint8_t LOW_RANK_BIT[13]
    const uint8_t NO_LOW_BYTE

cdef extern from "omaha_tables.h" nogil:
    uint16_t omaha_flush(const OmahaRanks* tables, unsigned int held, unsigned int shown)

cdef enum:
    COLUMNS = 91  # one for each two hole ranks
    LOW_MASK_BITS = 8  # ace to eight


cdef inline uint16_t best_in_row(const uint16_t* row, const uint8_t* ids, int hole) noexcept nogil:
    """The best rank, flushes aside, that any two hole cards have in a board's row of the table."""
    cdef unsigned int best = NO_RANK, column
    cdef int first, second
    for first in range(hole):
        for second in range(first):
            column = OMAHA_COLUMN[ids[first] // SUIT_COUNT * RANK_COUNT + ids[second] // SUIT_COUNT]
            best = min(best, <unsigned int>row[column])
    return best


cdef inline const uint16_t* row_of_board(uint64_t slot) noexcept nogil:
    return OMAHA.by_board + OMAHA.row_of_board[slot] * COLUMNS


cdef inline const uint16_t* row_of_short_board(const uint8_t* board, int size) noexcept nogil:
    """The row for a board of three or four cards."""
    cdef int triple = 0, top = board[size - 1] // SUIT_COUNT, rank, i
    if size == 3:
        for i in range(3):
            triple = triple * RANK_COUNT + board[i] // SUIT_COUNT
        return OMAHA.by_triple + OMAHA_ROW[triple]
    for i in range(3):
        rank = board[i] // SUIT_COUNT
        triple, top = triple * RANK_COUNT + min(rank, top), max(rank, top)
    # Boards with a lower top rank come first; those with this one follow in the order of triples.
    cdef int lower_boards = top * (top + 1) * (top + 2) * (top + 3) // 24
    return OMAHA.ranks.by_board[4] + lower_boards * COLUMNS + OMAHA_ROW[triple]


cdef inline const uint16_t* row_of(const uint8_t* board, int size, uint64_t key) noexcept nogil:
    if size == 5:
        return row_of_board(slot_of(&HIGH.direct[5], key))
    return row_of_short_board(board, size)


cdef inline uint16_t best_without_flush(
    const uint8_t* ids, int hole, int board, uint64_t board_key
) noexcept nogil:
    """The best rank, flushes aside, of hole cards followed by a board."""
    return best_in_row(row_of(ids + hole, board, board_key), ids, hole)


cdef inline uint16_t best_flush(unsigned int held, unsigned int shown) noexcept nogil:
    """The best flush from one suit's rank masks, or NO_RANK unless two are held and three shown."""
    assert_that(not held & shown)
    cdef unsigned int all_but_one = shown & (shown - 1)
    if not (held & (held - 1) and all_but_one & (all_but_one - 1)):
        return NO_RANK
    return omaha_flush(&OMAHA.ranks, held, shown)


cdef inline uint16_t omaha_high(const uint8_t* ids, int hole, int board) noexcept nogil:
    """The high rank of hole cards followed by a board."""
    assert_that(2 <= hole <= 6 and 3 <= board <= 5)
    # The suit counters start so that a flag rises at two in the hand, and at three on the board.
    cdef Hand held = with_cards(Hand(6 * ONE_OF_EACH_SUIT, 0), ids, hole)
    cdef Hand shown = with_cards(Hand(5 * ONE_OF_EACH_SUIT, 0), ids + hole, board)
    cdef uint64_t flush = held.key & shown.key & FLUSH_BITS
    cdef uint16_t best = best_without_flush(ids, hole, board, shown.key)
    cdef int suit
    if flush == 0:
        return best
    suit = flush_suit(flush)
    return min(best, best_flush(ranks_in_suit(held.cards, suit), ranks_in_suit(shown.cards, suit)))


cdef inline unsigned int low_mask(const uint8_t* ids, int count) noexcept nogil:
    """A bit for each rank from ace to eight among the cards."""
    cdef unsigned int mask = 0
    cdef int i
    for i in range(count):
        mask |= LOW_RANK_BIT[ids[i] // SUIT_COUNT]
    return mask


cdef inline uint16_t omaha_low(unsigned int held, unsigned int shown) noexcept nogil:
    """The low rank from the low masks of the hand and the board, or NO_RANK if there is no low."""
    assert_that((held | shown) >> LOW_MASK_BITS == 0)
    cdef uint16_t rank = OMAHA.low[shown << LOW_MASK_BITS | held]
    return NO_RANK if rank == NO_LOW_BYTE else rank
