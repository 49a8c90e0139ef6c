# A plane holds the same card of PLANE deals. The loops here run along planes, and are simple
# enough for the C compiler to vectorise; they are the same code whichever kernel ranks the hands.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from handrank._core.rng cimport next_bits

cdef enum:
    PLANE = 256

cdef struct Plane:
    int8_t ids[PLANE]


cdef inline void draw_below(Plane* plane, uint16_t bound, uint64_t* random_state) noexcept nogil:
    """Fill a plane with exactly uniform numbers, by Lemire's multiply-and-reject."""
    cdef uint16_t bits[PLANE]
    cdef uint16_t least_fair = 0x10000 % bound, unfair = 1
    cdef uint64_t state = random_state[0], word
    cdef int lane
    # Rejection is rare enough that redrawing the whole plane beats a branch for each lane.
    while unfair:
        for lane in range(PLANE // 4):
            word = next_bits(&state)
            memcpy(&bits[4 * lane], &word, sizeof(word))
        unfair = 0
        for lane in range(PLANE):
            plane.ids[lane] = <int8_t><uint16_t>((<uint32_t>bits[lane] * bound) >> 16)
            unfair |= <uint16_t>(bits[lane] * bound) < least_fair
    random_state[0] = state


cdef inline void skip_over(Plane* places, const Plane* taken) noexcept nogil:
    """Turn places in a deck that lacks a card into places in the deck that has it."""
    cdef int lane
    for lane in range(PLANE):
        places.ids[lane] += places.ids[lane] >= taken.ids[lane]


cdef inline void order_planes(Plane* low, Plane* high) noexcept nogil:
    cdef uint8_t first, second
    cdef int lane
    for lane in range(PLANE):
        first, second = low.ids[lane], high.ids[lane]
        low.ids[lane], high.ids[lane] = min(first, second), max(first, second)
