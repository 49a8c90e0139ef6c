"""Exact equity of two hold'em ranges before the flop, from the table in ``preflop.bin``.

The boards that one hand wins are those it wins without flushes, plus a correction for each suit
(board_walk.pxd). So the table needs no entry for each match-up: for each two pairs of ranks it has
16, one for each way that the four cards can be in or out of a suit. An entry is the plain wins plus
four times that suit's correction, and a match-up's wins are the mean of its four suits' entries.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from handrank._core.board_walk cimport (
    BoardWalk, SuitPattern, add_flushes, clear_results, finish_walk, key_of_ranks, start_walk
)
from handrank._core.deal cimport HOLDEM_COMBOS, Combo, Deal, holdem_index
from handrank._core.encoding cimport RANK_COUNT, SUIT_COUNT, CardSet
from handrank._core.tables cimport HIGH
from handrank._core.tally cimport ComboTally

from os import path

cdef enum:
    RANK_PAIRS = 91
    PATTERNS = 16
    TABLE_BYTES = RANK_PAIRS * RANK_PAIRS * PATTERNS * 4
    BOARDS = 1_712_304  # 48 choose 5

cdef double NS_PER_MATCH_UP = 8

# Each suit has two bits: whether the higher card is of it, and whether the lower is.
cdef struct Holding:
    CardSet cards
    double weight
    int ranks
    uint8_t in_suit[SUIT_COUNT]


cdef bytes loaded_table = None


cpdef bytes stored_table():
    global loaded_table
    if loaded_table is None:
        with open(path.join(path.dirname(__file__), "preflop.bin"), "rb") as file:
            content = file.read()
        if len(content) != TABLE_BYTES:
            raise RuntimeError("preflop.bin is damaged: install handrank again")
        loaded_table = content
    return loaded_table


cdef Holding holding_of(const Combo* combo) noexcept nogil:
    cdef Holding holding
    cdef int high = combo.ids[0] // SUIT_COUNT, low = combo.ids[1] // SUIT_COUNT
    holding.cards, holding.weight = combo.cards, combo.weight
    holding.ranks = high * (high + 1) // 2 + low
    memset(holding.in_suit, 0, SUIT_COUNT)
    holding.in_suit[combo.ids[0] % SUIT_COUNT] |= 1
    holding.in_suit[combo.ids[1] % SUIT_COUNT] |= 1 + (high != low)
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


@cython.final
cdef class Preflop:
    """A job of ``size`` steps, each a combo of the first range, that takes ``nanoseconds``."""

    cdef Deal deal
    cdef bytes table
    cdef Holding opposing[HOLDEM_COMBOS]
    cdef readonly long long size
    cdef readonly double nanoseconds

    def __cinit__(self, Deal deal not None):
        self.deal, self.table, self.size = deal, stored_table(), deal.seats[0].count
        self.nanoseconds = self.size * deal.seats[1].count * NS_PER_MATCH_UP
        for i in range(deal.seats[1].count):
            self.opposing[i] = holding_of(&deal.seats[1].combos[i])

    def run(self, long long start, long long stop):
        cdef ComboTally tally = ComboTally()
        cdef const uint8_t* table = self.table
        cdef const Holding* other
        cdef Holding one
        cdef double beaten, tied, met
        cdef Py_ssize_t step, i
        cdef int won, index
        with nogil:
            for step in range(start, stop):
                one = holding_of(&self.deal.seats[0].combos[step])
                beaten = tied = met = 0
                for i in range(self.deal.seats[1].count):
                    other = &self.opposing[i]
                    if not one.cards & other.cards:
                        won = wins(table, &one, other)
                        beaten += other.weight * won
                        tied += other.weight * (BOARDS - won - wins(table, other, &one))
                        met += other.weight * BOARDS
                index = holdem_index(&self.deal.seats[0].combos[step])
                tally.beaten[index], tally.tied[index], tally.met[index] = beaten, tied, met
        return tally


def compute_entries(int high, int low, int other_high, int other_low):
    """The table's 16 entries for two pairs of ranks, worked out afresh."""
    cdef BoardWalk* walk = <BoardWalk*>calloc(1, sizeof(BoardWalk))
    cdef SuitPattern suit
    cdef int rank, pattern
    if walk == NULL:
        raise MemoryError()
    walk.players, walk.to_come, walk.hands, walk.boards = 2, 5, HIGH.direct[7], HIGH.direct[5]
    walk.hole_keys[0] = key_of_ranks(high, low)
    walk.hole_keys[1] = key_of_ranks(other_high, other_low)
    for rank in range(RANK_COUNT):
        walk.available[rank] = SUIT_COUNT - [high, low, other_high, other_low].count(rank)
    suit.board = suit.gone = 0
    entries = []
    for pattern in range(PATTERNS):
        suit.holes[0] = (pattern >> 2 & 1) << high | (pattern >> 3) << low
        suit.holes[1] = (pattern & 1) << other_high | (pattern >> 1 & 1) << other_low
        clear_results(walk)
        if not (
            suit.holes[0] & suit.holes[1]
            or (high == low and pattern & 8)
            or (other_high == other_low and pattern & 2)
        ):
            start_walk(walk, 1)
            add_flushes(walk, &suit, SUIT_COUNT)
            finish_walk(walk)
        entries.append(<int>walk.by_winners[1])
    free(walk)
    return entries
