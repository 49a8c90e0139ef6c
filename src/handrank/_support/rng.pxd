# Seeded random numbers that are the same on every platform: Steele, Lea and Flood's SplitMix64.

from libc.stdint cimport uint32_t, uint64_t

from handrank._support.assertions cimport assert_that

cdef extern from * nogil:
    const uint64_t GOLDEN_RATIO "0x9E3779B97F4A7C15ULL"  # its fraction, in 64 bits


cdef inline uint64_t scramble(uint64_t bits) noexcept nogil:
    """Mix the bits, so that neighbouring inputs give unrelated outputs."""
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline uint64_t next_bits(uint64_t* state) noexcept nogil:
    state[0] += GOLDEN_RATIO
    return scramble(state[0])


cdef inline double next_fraction(uint64_t* state) noexcept nogil:
    return <long long>(next_bits(state) >> 11) / 9007199254740992.0


cdef inline uint32_t next_below(uint64_t* state, uint32_t bound) noexcept nogil:
    """Draw a number below `bound`, exactly uniformly, by Lemire's multiply-and-reject."""
    assert_that(bound > 0)
    cdef uint64_t scaled
    while True:
        scaled = (next_bits(state) >> 32) * bound
        if <uint32_t>scaled >= bound or <uint32_t>scaled >= <uint32_t>(0U - bound) % bound:
            return <uint32_t>(scaled >> 32)
