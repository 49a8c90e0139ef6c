# The best badugi among four cards: the most cards of different ranks and suits, then the lowest.

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from handrank._core.encoding cimport SUIT_COUNT

cdef extern from "small_tables.h" nogil:
    const uint16_t BADUGI_RANKS[8192]


cdef inline uint32_t best_badugi(const uint8_t* ids) noexcept nogil:
    """The rank, above four bits that say which cards play."""
    # Rank bits with suit bits above them: a subset is a badugi if none of its bits clash.
    cdef uint32_t bits[16]
    cdef uint32_t clashes[16]
    cdef uint32_t best = 0xFFFFFFFFU, card, found
    cdef int i, rest, subset
    bits[0] = clashes[0] = 0
    for i in range(4):
        card = 1U << ids[i] // SUIT_COUNT | 0x10000U << ids[i] % SUIT_COUNT
        for rest in range(1 << i):
            subset = rest | 1 << i
            bits[subset], clashes[subset] = bits[rest] | card, clashes[rest] | bits[rest] & card
            found = <uint32_t>BADUGI_RANKS[<uint16_t>bits[subset]] << 4 | subset
            best = min(best, found | <uint32_t>-(clashes[subset] != 0))
    return best
