# The tables that handrank.capi reads, and the lookup in them. This file is compiled into other
# people's extensions, which then run against later releases. So it needs no header of ours, and
# neither the layout nor the keys may change: export a TABLES_V2 instead. If TABLES_V1 is then
# removed, older extensions fail at import.
#
# key      Keys add, and the empty hand's is 0. It never reaches the sign bit, for Numba's sake.
#          bits  0-39  the sum of the 32-bit rank keys
#          bits 40-43  how many cards
#          bits 44-59  a four-bit counter for each suit
#
# cards    One bit a card, at 16 * suit + rank.
#
# Every index is a byte or is masked, so no hand, however wrong, reads outside the tables.

from libc.stdint cimport uint16_t, uint64_t

# The C name is part of the check at import, so Cython's own naming must not decide it.
cdef struct TablesV1 "handrank_tables_v1":
    uint64_t card_keys[256]
    uint64_t card_bits[256]
    uint16_t flushes[8192]
    uint16_t displacements[3][8192]  # for five, six and seven cards
    uint16_t fives[8192]
    uint16_t sixes[32768]
    uint16_t sevens[65536]

cdef TablesV1 TABLES_V1

cdef enum:
    COUNT_SHIFT = 40
    SUITS_SHIFT = 44


cdef inline uint64_t flush_of(uint64_t key) noexcept nogil:
    # Adding 3 makes the fifth card of a suit set its counter's top bit.
    return ((key >> SUITS_SHIFT) + 0x3333) & 0x8888


cdef inline int flush_rank(uint64_t flush, uint64_t cards) noexcept nogil:
    cdef int suit = (flush > 0xF) + (flush > 0xFF) + (flush > 0xFFF)
    return TABLES_V1.flushes[(cards >> (16 * suit)) & 8191]


cdef inline int plain_rank(uint64_t key, int count) noexcept nogil:
    cdef uint64_t row = (key >> 16) & 8191
    if count == 7:
        return TABLES_V1.sevens[(key + TABLES_V1.displacements[2][row]) & 65535]
    if count == 6:
        return TABLES_V1.sixes[(key + TABLES_V1.displacements[1][row]) & 32767]
    return TABLES_V1.fives[(key + TABLES_V1.displacements[0][row]) & 8191]


cdef inline int rank_of_sum(uint64_t key, uint64_t cards) noexcept nogil:
    if flush_of(key):
        return flush_rank(flush_of(key), cards)
    return plain_rank(key, (key >> COUNT_SHIFT) & 0xF)


cdef inline int rank_of_ids(const unsigned char* ids, int count) noexcept nogil:
    cdef const uint64_t* keys = TABLES_V1.card_keys
    cdef uint64_t cards = 0
    cdef int i
    # Written out, because compilers at -O2 leave a loop rolled up.
    cdef uint64_t key = keys[ids[0]] + keys[ids[1]] + keys[ids[2]] + keys[ids[3]] + keys[ids[4]]
    if count > 5:
        key += keys[ids[5]]
    if count > 6:
        key += keys[ids[6]]
    if not flush_of(key):
        return plain_rank(key, count)
    for i in range(count):
        cards |= TABLES_V1.card_bits[ids[i]]
    return flush_rank(flush_of(key), cards)
