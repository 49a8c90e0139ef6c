from libc.stdint cimport uint16_t, uint64_t

from handrank._core.encoding cimport FLUSH_BITS, SUIT_COUNTERS_SHIFT, Hand, ranks_in_suit

cdef enum:
    FEWEST_DIRECT = 5
    MOST_DIRECT = 7
    HASH_ROW_SHIFT = 16
    HASH_ROW_MASK = 8191

# Ranks hands of one size without enumerating their five-card subsets.
cdef struct Lookup:
    const uint16_t* displacements
    const uint16_t* hashed
    const uint16_t* flushes
    const uint16_t* by_sorted_index  # for the vector kernels
    uint64_t slot_mask

# One order of five-card hands.
cdef struct Ranking:
    Lookup direct[MOST_DIRECT + 1]  # by hand size
    # Cactus Kev's tables
    const uint16_t* flushes
    const uint16_t* unique
    const uint16_t* products
    const uint16_t* product_displacements

cdef Ranking HIGH


cdef inline uint64_t slot_of(const Lookup* lookup, uint64_t key) noexcept nogil:
    """A number that no other multiset of as many ranks has."""
    return (key + lookup.displacements[(key >> HASH_ROW_SHIFT) & HASH_ROW_MASK]) & lookup.slot_mask


cdef inline uint16_t look_up_plain(const Lookup* lookup, uint64_t key) noexcept nogil:
    """The rank of a hand as if it had no suits."""
    return lookup.hashed[slot_of(lookup, key)]


cdef inline uint16_t look_up(const Lookup* lookup, Hand hand) noexcept nogil:
    # Seven cards that hold a flush cannot also hold a full house or quads.
    cdef uint64_t flush = (hand.key & FLUSH_BITS) >> SUIT_COUNTERS_SHIFT
    cdef int suit
    if flush == 0:
        return look_up_plain(lookup, hand.key)
    suit = (flush > 0xF) + (flush > 0xFF) + (flush > 0xFFF)
    return lookup.flushes[ranks_in_suit(hand.cards, suit)]
