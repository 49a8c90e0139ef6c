from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memset

from handrank._core.encoding cimport CARD_BIT, RANK_PAIRS, SUIT_COUNT, CardSet
from handrank._core.equity.tally cimport Verdict

cdef enum:
    PATTERNS = 16
    BOARDS = 1_712_304  # 48 choose 5
    NS_PER_MATCH_UP = 8

# Each suit has two bits: whether the higher card is of it, and whether the lower is.
cdef struct Holding:
    CardSet cards
    double weight
    int ranks
    uint8_t in_suit[SUIT_COUNT]

cpdef bytes stored_table()


cdef inline Holding holding_of(const uint8_t* ids, double weight) noexcept nogil:
    cdef Holding holding
    cdef int higher = max(ids[0], ids[1]), lower = min(ids[0], ids[1])
    cdef int high = higher // SUIT_COUNT, low = lower // SUIT_COUNT
    holding.cards, holding.weight = CARD_BIT[higher] | CARD_BIT[lower], weight
    holding.ranks = high * (high + 1) // 2 + low
    memset(holding.in_suit, 0, SUIT_COUNT)
    holding.in_suit[higher % SUIT_COUNT] |= 1
    holding.in_suit[lower % SUIT_COUNT] |= 1 + (high != low)
    return holding


cdef inline int wins(const uint8_t* table, const Holding* one, const Holding* other) noexcept nogil:
    cdef const uint8_t* entries = table + (one.ranks * RANK_PAIRS + other.ranks) * PATTERNS * 4
    cdef const uint8_t* entry
    cdef uint32_t total = 0
    cdef int suit
    for suit in range(SUIT_COUNT):
        entry = entries + (one.in_suit[suit] * 4 + other.in_suit[suit]) * 4
        total += entry[0] | entry[1] << 8 | entry[2] << 16 | <uint32_t>entry[3] << 24
    return <int32_t>total // SUIT_COUNT


cdef inline Verdict meet_all(
    const uint8_t* table, const uint8_t* hand, const Holding* opposing, Py_ssize_t count
) noexcept nogil:
    cdef Holding one = holding_of(hand, 1)
    cdef Verdict sums = Verdict(0, 0, 0)
    cdef const Holding* other
    cdef Py_ssize_t i
    cdef int won
    for i in range(count):
        other = &opposing[i]
        if not one.cards & other.cards:
            won = wins(table, &one, other)
            sums.beaten += other.weight * won
            sums.tied += other.weight * (BOARDS - won - wins(table, other, &one))
            sums.met += other.weight * BOARDS
    return sums
