# Numbers the hands of one size, and works on sets that have a bit for each of them.
#
# mask   A hand, as a bit for each card id.
# index  A hand's place among the rising masks: the sum of C(id, i + 1) over its sorted ids.
# run    The hands that differ only in their lowest card. They are neighbours, so a run's bits in a
#        set are a mask of the lowest cards.

from libc.stdint cimport uint8_t, uint64_t

from handrank._support.assertions cimport assert_that

cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static int handrank_lowest_bit(unsigned long long word) {
        unsigned long place;
        _BitScanForward64(&place, word);
        return (int)place;
    }
    #else
    #define handrank_lowest_bit __builtin_ctzll
    #endif
    #define HANDRANK_WAYS_1(n) {1, n, n * (n - 1) / 2, n * (n - 1) * (n - 2) / 6, \\
        n * (n - 1) * (n - 2) * (n - 3) / 24, n * (n - 1) * (n - 2) * (n - 3) * (n - 4) / 120, \\
        (int)(1LL * n * (n - 1) * (n - 2) * (n - 3) * (n - 4) * (n - 5) / 720), \\
        (int)(1LL * n * (n - 1) * (n - 2) * (n - 3) * (n - 4) * (n - 5) * (n - 6) / 5040)}
    #define HANDRANK_WAYS_4(n) HANDRANK_WAYS_1(n), HANDRANK_WAYS_1((n + 1)), \\
        HANDRANK_WAYS_1((n + 2)), HANDRANK_WAYS_1((n + 3))
    #define HANDRANK_WAYS_16(n) HANDRANK_WAYS_4(n), HANDRANK_WAYS_4((n + 4)), \\
        HANDRANK_WAYS_4((n + 8)), HANDRANK_WAYS_4((n + 12))
    static const int HANDRANK_WAYS[53][8] = {
        HANDRANK_WAYS_16(0), HANDRANK_WAYS_16(16), HANDRANK_WAYS_16(32), HANDRANK_WAYS_4(48),
        HANDRANK_WAYS_1(52)
    };
    """
    int lowest_bit "handrank_lowest_bit" (uint64_t word)  # of a word that is not 0
    const int WAYS "HANDRANK_WAYS" [53][8]  # WAYS[n][k] is C(n, k)
    const uint64_t CLUBS "0x1111111111111ULL"  # Shifted by a suit, it is the mask of that suit.

cdef enum:
    MAX_HAND_SIZE = 7
    WORD_BITS = 64


cdef inline int count_bits(uint64_t word) noexcept nogil:
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return <int>((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56)


cdef inline uint64_t bits_below(Py_ssize_t place) noexcept nogil:
    assert_that(0 <= place < WORD_BITS)
    return (1ULL << place) - 1


cdef inline int list_cards(uint64_t mask, uint8_t* ids) noexcept nogil:
    """Write a mask's ids, from the lowest, and return how many there are."""
    cdef int count = 0
    while mask:
        ids[count] = lowest_bit(mask)
        mask, count = mask & (mask - 1), count + 1
    return count


cdef inline Py_ssize_t words_for(int hand_size) noexcept nogil:
    return (WAYS[52][hand_size] + WORD_BITS - 1) // WORD_BITS


cdef inline bint is_hand(uint64_t mask, int hand_size) noexcept nogil:
    return not mask >> 52 and count_bits(mask) == hand_size


cdef inline bint has_bit(const uint64_t* words, size_t index) noexcept nogil:
    return (words[index // WORD_BITS] >> (index % WORD_BITS)) & 1


cdef inline void set_bit(uint64_t* words, size_t index) noexcept nogil:
    words[index // WORD_BITS] |= 1ULL << (index % WORD_BITS)


cdef inline Py_ssize_t index_of_hand(uint64_t mask) noexcept nogil:
    assert_that(not mask >> 52 and count_bits(mask) <= MAX_HAND_SIZE)
    cdef Py_ssize_t index = 0
    cdef int held = 0
    while mask:
        held += 1
        index += WAYS[lowest_bit(mask)][held]
        mask &= mask - 1
    return index


cdef inline uint64_t hand_at(Py_ssize_t index, int hand_size) noexcept nogil:
    assert_that(0 <= index < WAYS[52][hand_size])
    cdef uint64_t mask = 0
    cdef int card = 51, left
    for left in range(hand_size, 1, -1):
        while WAYS[card][left] > index:
            card -= 1
        mask |= 1ULL << card
        index -= WAYS[card][left]
    return mask | 1ULL << index


cdef inline uint64_t following_mask(uint64_t mask) noexcept nogil:
    """The next greater mask with as many bits, by Gosper's method."""
    cdef uint64_t carried = mask + (mask & (~mask + 1))
    return carried | ((mask ^ carried) >> 2) >> lowest_bit(mask)
