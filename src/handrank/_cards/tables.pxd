# The layout of the large lookup tables, and the lookups in them.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from handrank._cards.encoding cimport NOT_A_CARD_BITS, Hand, flush_suit, ranks_in_suit
from handrank._support.assertions cimport assert_that

cdef extern from "kernels.h" nogil:
    ctypedef struct IndexedRanks:
        const uint16_t* ranks
        int size, flushes_count, lowest_id, best_straight, straight_count

    ctypedef struct OmahaRanks:
        const uint16_t* by_board[6]
        const uint8_t* low
        const uint32_t* two_suited
        const uint32_t* three_suited
        const uint16_t* flushes

cdef enum:
    NO_RANK = 0xFFFF  # worse than any hand
    MIN_DIRECT = 5
    MAX_DIRECT = 7
    MAX_INDEXED = 9
    BOARD_SLOTS = 8192  # of the five-card hash
    HASH_ROW_SHIFT = 16
    HASH_ROW_MASK = 8191

# Ranks hands of one size without enumerating their five-card subsets.
cdef struct Lookup:
    const uint16_t* displacements
    const uint16_t* hashed
    const uint16_t* flushes
    uint64_t slot_mask
    uint64_t flush_bits  # none, where flushes do not count

# One order of five-card hands.
cdef struct Ranking:
    Lookup direct[MAX_DIRECT + 1]  # by hand size
    IndexedRanks indexed[MAX_INDEXED + 1]  # the same, for the vector kernels
    # Cactus Kev's tables
    const uint16_t* flushes
    const uint16_t* unique
    const uint16_t* products
    const uint16_t* product_displacements

cdef struct OmahaTables:
    # High hands without flushes: a column for each two hole ranks, and a row for each three board
    # ranks, or for each five.
    const uint16_t* by_triple
    const uint16_t* by_board
    const uint8_t* low  # by the board's mask of low ranks, then the hand's
    # By the slot of the board in the five-card hash.
    const uint16_t* row_of_board
    const uint8_t* low_mask_of_board
    OmahaRanks ranks  # for the vector kernels, and for flushes

# Only HIGH is whole from the start. The rest need `make_ready`, which `game_named` calls.
cdef Ranking HIGH, SHORT_DECK, SHORT_DECK_TRIPS, ACE_TO_FIVE, EIGHT_OR_BETTER, DEUCE_TO_SEVEN
cdef OmahaTables OMAHA

cdef int make_ready(Ranking* ranking) except -1


cdef inline uint64_t slot_of(const Lookup* lookup, uint64_t key) noexcept nogil:
    """Hash a key to a slot that no other multiset of as many ranks has."""
    return (key + lookup.displacements[(key >> HASH_ROW_SHIFT) & HASH_ROW_MASK]) & lookup.slot_mask


cdef inline uint16_t look_up_plain(const Lookup* lookup, uint64_t key) noexcept nogil:
    """The rank of a hand as if it had no suits."""
    return lookup.hashed[slot_of(lookup, key)]


cdef inline uint16_t look_up(const Lookup* lookup, Hand hand) noexcept nogil:
    """The rank of a valid hand of the size that `lookup` is for."""
    assert_that(lookup.hashed != NULL)
    assert_that(not hand.key & NOT_A_CARD_BITS)
    # Seven cards that hold a flush cannot also hold a full house or quads.
    cdef uint64_t flush = hand.key & lookup.flush_bits
    if flush == 0:
        return look_up_plain(lookup, hand.key)
    return lookup.flushes[ranks_in_suit(hand.cards, flush_suit(flush))]
