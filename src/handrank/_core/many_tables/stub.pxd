# The undealt cards of one hand. Their order follows from the seed, the table and the number of
# the hand, and never from the play, so that two runs with one seed make a duplicate match.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from handrank._core.assertions cimport assert_that
from handrank._core.rng cimport GOLDEN_RATIO, next_below, scramble

cdef struct Stub:
    uint64_t random
    uint32_t left
    uint8_t cards[52]


cdef inline void fill_stub(Stub* stub, int lowest_id) noexcept nogil:
    cdef int card
    stub.left = 52 - lowest_id
    for card in range(lowest_id, 52):
        stub.cards[card - lowest_id] = card


cdef inline uint64_t stream_of(uint64_t seed, uint64_t table, uint64_t hand) noexcept nogil:
    return scramble(scramble(scramble(seed) + table * GOLDEN_RATIO) + hand * GOLDEN_RATIO)


cdef inline uint8_t draw_card(Stub* stub) noexcept nogil:
    assert_that(stub.left > 0)
    cdef uint32_t place = next_below(&stub.random, stub.left)
    cdef uint8_t card = stub.cards[place]
    stub.left -= 1
    stub.cards[place] = stub.cards[stub.left]
    return card
