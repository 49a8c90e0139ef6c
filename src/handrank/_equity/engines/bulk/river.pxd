# Scores one two-card hand against a range on a full board, in at most 91 steps rather than 1326.
#
# Without a flush, all the combos of two ranks are equally strong. So the range is kept as a
# table for each two ranks, of its weight by which suits of each are still in the deck. Looking
# that up with one suit alone gives the weight of the combos that make a flush.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from handrank._cards.encoding cimport (
    RANK_COUNT, RANK_PAIRS, SUIT_COUNT, Hand, bits_in, flush_suit, key_of_ranks, ranks_in_suit,
    with_part,
)
from handrank._cards.tables cimport Lookup, look_up, look_up_plain
from handrank._equity.deals.deal cimport Combo
from handrank._equity.deals.suits cimport three_of_a_suit
from handrank._equity.deals.tally cimport Matchups

cdef enum:
    SUIT_SETS = 1 << SUIT_COUNT

cdef struct RankPair:
    uint64_t key
    int high, low

cdef struct PairedRange:
    int count
    RankPair pairs[RANK_PAIRS]
    int place_of[RANK_COUNT][RANK_COUNT]  # among the pairs, or -1
    # By the higher card's suits, the lower card's, and the pair. Most often all suits are left,
    # so this order keeps the weights in use together.
    double weights[SUIT_SETS][SUIT_SETS][RANK_PAIRS]


cdef inline void clear_range(PairedRange* paired) noexcept nogil:
    paired.count = 0
    memset(paired.place_of, -1, sizeof(paired.place_of))


cdef inline void add_to_range(PairedRange* paired, const Combo* combo) noexcept nogil:
    """Record a combo under its own two suits. `finish_range` follows the last one."""
    cdef int high = combo.ids[0] // SUIT_COUNT, low = combo.ids[1] // SUIT_COUNT
    cdef int high_suit = 1 << combo.ids[0] % SUIT_COUNT, low_suit = 1 << combo.ids[1] % SUIT_COUNT
    cdef int place = paired.place_of[high][low], first, second
    if place < 0:
        place = paired.place_of[high][low] = paired.count
        paired.pairs[place] = RankPair(key_of_ranks(high, low), high, low)
        paired.count += 1
        for first in range(SUIT_COUNT):
            for second in range(SUIT_COUNT):
                paired.weights[1 << first][1 << second][place] = 0
    paired.weights[high_suit][low_suit][place] += combo.weight


cdef inline void finish_range(PairedRange* paired) noexcept nogil:
    """Sum the weights for every two sets of suits. A set is its lowest suit and the rest."""
    cdef int first, second, rest
    cdef double* sums
    for first in range(SUIT_SETS):
        for second in range(SUIT_SETS):
            sums = paired.weights[first][second]
            if not first or not second:
                memset(sums, 0, paired.count * sizeof(double))
            elif first & (first - 1):
                rest = first & (first - 1)
                add_weights(
                    paired.weights[first ^ rest][second], paired.weights[rest][second],
                    paired.count, sums,
                )
            elif second & (second - 1):
                rest = second & (second - 1)
                add_weights(
                    paired.weights[first][second ^ rest], paired.weights[first][rest],
                    paired.count, sums,
                )


cdef inline void add_weights(
    const double* some, const double* others, int count, double* sums
) noexcept nogil:
    cdef int i
    for i in range(count):
        sums[i] = some[i] + others[i]


cdef inline void add_matchup(Matchups* matchups, int own, int other, double weight) noexcept nogil:
    """Add `weight` of opposing hands of rank `other` to the matchups of a hand of rank `own`."""
    cdef double either[2]  # A lookup, since a branch here could not be predicted.
    either[0], either[1] = 0, weight
    matchups.beaten += either[own < other]
    matchups.tied += either[own == other]
    matchups.faced += weight


cdef inline Matchups score_against_range(
    const PairedRange* against, Lookup lookup, Hand hole, Hand board, const uint8_t* suits_left
) noexcept nogil:
    """Sum a hand's matchups against the range on a full board.

    `suits_left` has, for each rank, a bit for each card that the opponent may hold.
    """
    cdef int own = look_up(&lookup, with_part(board, hole)), i
    cdef Matchups matchups = Matchups(0, 0, 0)
    cdef RankPair pair
    if three_of_a_suit(board):
        return score_with_flushes(against, lookup, own, board, suits_left)
    for i in range(against.count):
        pair = against.pairs[i]
        add_matchup(
            &matchups, own, look_up_plain(&lookup, board.key + pair.key),
            against.weights[suits_left[pair.high]][suits_left[pair.low]][i],
        )
    return matchups


cdef inline Matchups score_with_flushes(
    const PairedRange* against, Lookup lookup, int own, Hand board, const uint8_t* suits_left
) noexcept nogil:
    """Sum the matchups of a hand of rank `own` on a board that allows a flush."""
    cdef int suit = flush_suit(three_of_a_suit(board)), suited = 1 << suit, i
    cdef unsigned int on_board = ranks_in_suit(board.cards, suit), high, low
    cdef int needed = 5 - bits_in(on_board), first, second
    cdef const uint16_t* flushes = lookup.flushes
    cdef Matchups matchups = Matchups(0, 0, 0)
    cdef double only_high, only_low, neither
    cdef RankPair pair
    for i in range(against.count):
        pair = against.pairs[i]
        first, second = suits_left[pair.high], suits_left[pair.low]
        high, low = 1 << pair.high, 1 << pair.low
        # Nothing is subtracted, which would drown a very light combo.
        only_high = against.weights[first & suited][second & ~suited][i]
        only_low = against.weights[first & ~suited][second & suited][i]
        neither = against.weights[first & ~suited][second & ~suited][i]
        add_matchup(
            &matchups, own, flushes[on_board | high | low],
            against.weights[first & suited][second & suited][i],
        )
        if needed < 2:
            add_matchup(&matchups, own, flushes[on_board | high], only_high)
            add_matchup(&matchups, own, flushes[on_board | low], only_low)
        else:
            neither += only_high + only_low
        if needed:
            add_matchup(&matchups, own, look_up_plain(&lookup, board.key + pair.key), neither)
        else:
            add_matchup(&matchups, own, flushes[on_board], neither)
    return matchups
