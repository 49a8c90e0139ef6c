# The tables that handrank.capi reads, and the lookup in them. This file is compiled into other
# people's extensions, which then run against later releases, so it needs no header of ours and
# none of it may change. For a new layout, export a TABLES_V2 as well. If TABLES_V1 is ever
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


cdef inline int rank_of(uint64_t key, uint64_t cards, int count) noexcept nogil:
    # Adding 3 makes the fifth card of a suit set its counter's top bit.
    cdef uint64_t flush = ((key >> SUITS_SHIFT) + 0x3333) & 0x8888
    cdef uint64_t row = (key >> 16) & 8191
    cdef int suit
    if flush:
        suit = (flush > 0xF) + (flush > 0xFF) + (flush > 0xFFF)
        return TABLES_V1.flushes[(cards >> (16 * suit)) & 8191]
    if count == 7:
        return TABLES_V1.sevens[(key + TABLES_V1.displacements[2][row]) & 65535]
    if count == 6:
        return TABLES_V1.sixes[(key + TABLES_V1.displacements[1][row]) & 32767]
    return TABLES_V1.fives[(key + TABLES_V1.displacements[0][row]) & 8191]
