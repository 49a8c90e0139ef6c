# Looks up hold'em matchups in the stored preflop table, which preflop.pyx describes.

from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memset

from handrank._cards.encoding cimport CARD_BIT, DECK_SIZE, RANK_PAIRS, SUIT_COUNT, CardSet
from handrank._equity.deals.tally cimport Matchups
from handrank._equity.engines.exact.preflop_scores cimport HOLDING_PATTERNS, PATTERNS
from handrank._support.assertions cimport assert_that

cdef enum:
    ENTRY_BYTES = 4
    BOARDS = 1_712_304  # 48 choose 5

# Each suit has two bits: whether the higher card is of it, and whether the lower is.
cdef struct Holding:
    CardSet cards
    double weight
    int ranks
    uint8_t in_suit[SUIT_COUNT]

cpdef bytes stored_table()


cdef inline Holding holding_of(const uint8_t* ids, double weight) noexcept nogil:
    assert_that(ids[0] != ids[1] and max(ids[0], ids[1]) < DECK_SIZE)
    cdef Holding holding
    cdef int higher = max(ids[0], ids[1]), lower = min(ids[0], ids[1])
    cdef int high = higher // SUIT_COUNT, low = lower // SUIT_COUNT
    holding.cards, holding.weight = CARD_BIT[higher] | CARD_BIT[lower], weight
    holding.ranks = high * (high + 1) // 2 + low
    memset(holding.in_suit, 0, SUIT_COUNT)
    holding.in_suit[higher % SUIT_COUNT] |= 1
    holding.in_suit[lower % SUIT_COUNT] |= 1 + (high != low)
    return holding


cdef inline int boards_won(
    const uint8_t* table, const Holding* one, const Holding* other
) noexcept nogil:
    """On how many boards one holding beats the other."""
    cdef const uint8_t* entries = (
        table + (one.ranks * RANK_PAIRS + other.ranks) * PATTERNS * ENTRY_BYTES
    )
    cdef const uint8_t* entry
    cdef uint32_t total = 0
    cdef int suit
    for suit in range(SUIT_COUNT):
        entry = entries + (one.in_suit[suit] * HOLDING_PATTERNS + other.in_suit[suit]) * ENTRY_BYTES
        total += entry[0] | entry[1] << 8 | entry[2] << 16 | <uint32_t>entry[3] << 24
    return <int32_t>total // SUIT_COUNT


cdef inline Matchups score_preflop(
    const uint8_t* table, Holding one, const Holding* opposing, Py_ssize_t count
) noexcept nogil:
    """Sum a hand's matchups over all boards, against the holdings that share no card with it."""
    cdef Matchups sums = Matchups(0, 0, 0)
    cdef const Holding* other
    cdef Py_ssize_t i
    cdef int won
    for i in range(count):
        other = &opposing[i]
        if not one.cards & other.cards:
            won = boards_won(table, &one, other)
            sums.beaten += other.weight * won
            sums.tied += other.weight * (BOARDS - won - boards_won(table, other, &one))
            sums.faced += other.weight * BOARDS
    return sums
