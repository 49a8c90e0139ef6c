# For each two combos before the flop: the boards that the first wins, less those that it loses.

from libc.stdint cimport int32_t, uint8_t

from handrank._core.assertions cimport assert_that
from handrank._core.encoding cimport SUIT_COUNT, CardSet, key_of_ranks, ranks_in_suit
from handrank._core.equity.exact.board_walk cimport (
    BoardWalk, SuitPattern, add_flushes, clear_results, set_available, start_walk
)
from handrank._core.equity.exact.combo_lanes cimport COMBOS
from handrank._core.equity.exact.preflop cimport HOLDING_PATTERNS, PATTERNS, Holding, boards_won

# The combos that have the same two ranks.
cdef struct RankGroup:
    int count, high, low
    int indexes[SUIT_COUNT * SUIT_COUNT]
    Holding holdings[SUIT_COUNT * SUIT_COUNT]


cdef inline void margins_from_table(
    const uint8_t* table, const RankGroup* ones, const RankGroup* others, int32_t* margins
) noexcept nogil:
    """Fill in two groups' match-ups in hold'em with no dead card."""
    cdef const Holding* one
    cdef const Holding* other
    cdef int i, j, margin
    for i in range(ones.count):
        for j in range(others.count):
            one = &ones.holdings[i]
            other = &others.holdings[j]
            if not one.cards & other.cards:
                margin = boards_won(table, one, other) - boards_won(table, other, one)
                set_margin(margins, ones.indexes[i], others.indexes[j], margin)


cdef inline void margins_from_walk(
    BoardWalk* walk, CardSet gone, const RankGroup* ones, const RankGroup* others, int32_t* margins
) noexcept nogil:
    """Fill in two groups' match-ups: the margin without flushes, and a correction for each suit."""
    assert_that(walk.players == 2 and walk.to_come == 5)
    cdef double corrections[SUIT_COUNT][PATTERNS]
    cdef unsigned int known[SUIT_COUNT]
    cdef const Holding* one
    cdef const Holding* other
    cdef double plain = 0, unmoved = 0, margin
    cdef bint started = False
    cdef SuitPattern cards
    cdef int i, j, suit, alike, pattern
    for suit in range(SUIT_COUNT):
        known[suit] = 0
    for i in range(ones.count):
        for j in range(others.count):
            one = &ones.holdings[i]
            other = &others.holdings[j]
            if one.cards & other.cards:
                continue
            if not started:
                walk.hole_keys[0] = key_of_ranks(ones.high, ones.low)
                walk.hole_keys[1] = key_of_ranks(others.high, others.low)
                set_available(walk, gone | one.cards | other.cards)
                start_walk(walk, 1)
                plain = unmoved = unmoved_margin(walk)
                started = True
            margin = plain
            for suit in range(SUIT_COUNT):
                cards.board, cards.gone = 0, ranks_in_suit(gone, suit)
                alike = 0
                while ranks_in_suit(gone, alike) != cards.gone:
                    alike += 1
                pattern = one.in_suit[suit] * HOLDING_PATTERNS + other.in_suit[suit]
                if not known[alike] >> pattern & 1:
                    known[alike] |= 1U << pattern
                    cards.holes[0] = ranks_in_suit(one.cards, suit)
                    cards.holes[1] = ranks_in_suit(other.cards, suit)
                    corrections[alike][pattern] = flush_correction(walk, &cards, &unmoved)
                margin += corrections[alike][pattern]
            set_margin(margins, ones.indexes[i], others.indexes[j], <int32_t>margin)


cdef inline double unmoved_margin(BoardWalk* walk) noexcept nogil:
    """The margin on the weight that no flush has taken so far."""
    cdef double margin = 0
    cdef int i, winners
    for i in range(walk.run_outs.count[walk.to_come]):
        winners = walk.plain[walk.slots[i]].winners
        margin += walk.plain_weight[walk.slots[i]] * ((winners & 1) - (winners >> 1))
    return margin


cdef inline double flush_correction(
    BoardWalk* walk, const SuitPattern* cards, double* unmoved
) noexcept nogil:
    """How one suit's flushes change the margin. `unmoved` follows `unmoved_margin`."""
    cdef double before = unmoved[0]
    clear_results(walk)
    add_flushes(walk, cards, 1)
    unmoved[0] = unmoved_margin(walk)
    return walk.by_winners[1] - walk.by_winners[2] + unmoved[0] - before


cdef inline void set_margin(int32_t* margins, int one, int other, int32_t margin) noexcept nogil:
    margins[one * COMBOS + other], margins[other * COMBOS + one] = margin, -margin
