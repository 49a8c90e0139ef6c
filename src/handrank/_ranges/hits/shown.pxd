# A board, and the sums on ranks that both families of games use to name a hand.
#
# A set of ranks has one bit a rank. A hand's classes have one bit a class.

from libc.stdint cimport uint8_t, uint64_t

from handrank._cards.encoding cimport RANK_COUNT, SUIT_COUNT, bits_in

ctypedef uint64_t Classes

cdef enum:
    ACE = RANK_COUNT - 1
    FLOP = 3
    RIVER = 5

# The values of handrank.Category.
cdef enum:
    HIGH_CARD, ONE_PAIR, TWO_PAIR, THREE_OF_A_KIND, STRAIGHT, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND
    STRAIGHT_FLUSH

cdef struct Shown:
    uint8_t ids[RIVER]
    int size
    uint64_t cards  # one bit a card id
    unsigned int ranks, paired_ranks
    unsigned int suited_ranks[SUIT_COUNT]
    int of_rank[RANK_COUNT]
    int of_suit[SUIT_COUNT]
    int lowest_rank  # of the deck
    const uint8_t* category  # by a hand's rank


cdef inline void show_card(Shown* board, int card) noexcept nogil:
    cdef int rank = card // SUIT_COUNT, suit = card % SUIT_COUNT
    board.ids[board.size] = card
    board.size += 1
    board.cards |= bit(card)
    board.paired_ranks |= board.ranks & 1U << rank
    board.ranks |= 1U << rank
    board.suited_ranks[suit] |= 1U << rank
    board.of_rank[rank] += 1
    board.of_suit[suit] += 1


cdef inline uint64_t bit(int place) noexcept nogil:
    return <uint64_t>1 << place


cdef inline int count_above(unsigned int ranks, int rank) noexcept nogil:
    return bits_in(ranks >> (rank + 1))


cdef inline int missing_above(unsigned int ranks, int rank) noexcept nogil:
    """Count the higher ranks that are not in the set."""
    return ACE - rank - count_above(ranks, rank)


cdef inline unsigned int straight_to(int top, int lowest_rank) noexcept nogil:
    """The ranks of a straight. The lowest, to `lowest_rank + 3`, starts with the ace."""
    if top == lowest_rank + 3:
        return 0b1111U << lowest_rank | 1U << ACE
    return 0b11111U << (top - 4)


cdef inline unsigned int ace_at_both_ends(unsigned int ranks, int lowest_rank) noexcept nogil:
    return ranks << 1 | (ranks >> ACE) << lowest_rank


cdef inline unsigned int straights_touching(unsigned int ranks, int lowest_rank) noexcept nogil:
    """One bit for each straight that has any of the ranks, numbered as in `straights_in`."""
    cdef unsigned int row = ace_at_both_ends(ranks, lowest_rank)
    cdef unsigned int straights = (1U << (RANK_COUNT - 3)) - (1U << lowest_rank)
    return (row | row >> 1 | row >> 2 | row >> 3 | row >> 4) & straights


cdef inline bint has_four_of_a_straight(unsigned int ranks, int lowest_rank) noexcept nogil:
    cdef unsigned int row = ace_at_both_ends(ranks, lowest_rank)
    cdef unsigned int two = row & row >> 1, three = two & row >> 2
    return (three & (row >> 3 | row >> 4) | two & two >> 3 | row & three >> 2) != 0


cdef inline unsigned int straights_in(unsigned int ranks, int lowest_rank) noexcept nogil:
    """One bit for each straight among the ranks, with higher bits for higher straights."""
    cdef unsigned int row = ace_at_both_ends(ranks, lowest_rank)
    return row & row >> 1 & row >> 2 & row >> 3 & row >> 4
