"""Turns a plane of deals into another by changing one player's combo at a time.

Each deal is offered a combo, drawn by weight, and takes it unless another player holds one of its
cards. That is a Metropolis step: deals that had the right probabilities still have them, so there
is no bias and nothing to warm up. Unlike a fresh attempt, a conflict wastes almost no work.
"""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy

from handrank._core.equity.deal cimport MAX_HOLE_CARDS, Combo, Seat
from handrank._core.equity.sampled.cycle cimport MAX_CYCLE, cycle_length, lay_cycle
from handrank._core.equity.sampled.range_draw cimport draw_edge
from handrank._core.evaluate.simd.kernels cimport PLANE
from handrank._core.games cimport MAX_CARDS, rank_cards
from handrank._core.rng cimport next_below, scramble

cdef enum:
    # A sorting key holds a combo's index in its low bits.
    INDEX_BITS = 16
    FLOP = 3


cdef uint64_t likeness(Deal deal, const Seat* seat, const Combo* combo) noexcept:
    """A number that is close for combos that fare alike. It bears on the variance alone."""
    cdef uint8_t ids[MAX_CARDS]
    cdef uint64_t ranks = 0, pairs = 0
    cdef int i
    if deal.board.count >= FLOP and not seat.unknown:
        memcpy(ids, combo.ids, seat.known)
        memcpy(ids + seat.known, deal.board.ids, deal.board.count)
        return rank_cards(&deal.game.main, ids, seat.known, deal.board.count)
    for i in range(seat.known):
        ranks = ranks << 4 | combo.ids[i] >> 2
        pairs += i > 0 and combo.ids[i] >> 2 == combo.ids[i - 1] >> 2
    return pairs << 4 * MAX_HOLE_CARDS | ranks


cdef int compare_keys(const void* first, const void* second) noexcept nogil:
    cdef uint64_t a = (<const uint64_t*>first)[0], b = (<const uint64_t*>second)[0]
    return (a > b) - (a < b)


@cython.final
cdef class Redraw:
    """The offers to one player."""

    def __cinit__(self, Deal deal not None, int player):
        cdef const Seat* seat = &deal.seats[player]
        cdef bint alike = seat.count <= MAX_CYCLE
        cdef Py_ssize_t i
        self.player, self.cards = player, seat.known
        for i in range(seat.count):
            alike &= seat.combos[i].weight == seat.combos[0].weight
        if alike:
            self.lay_cycles(deal)
        else:
            self.by_weight = RangeDraw(deal, [player])

    cdef int lay_cycles(self, Deal deal) except -1:
        cdef const Seat* seat = &deal.seats[self.player]
        cdef uint64_t keys[MAX_CYCLE]
        cdef uint16_t cycle[MAX_CYCLE]
        cdef int8_t* ids
        cdef int count = <int>seat.count, i, card
        self.length = cycle_length(count)
        self.cycles = <int8_t*>PyMem_Malloc(self.cards * (self.length + PLANE))
        if not self.cycles:
            raise MemoryError()
        for i in range(count):
            keys[i] = likeness(deal, seat, &seat.combos[i]) << INDEX_BITS | i
        qsort(keys, count, sizeof(uint64_t), compare_keys)
        lay_cycle(cycle, count, scramble(~<uint64_t>self.player))
        for card in range(self.cards):
            ids = self.cycles + card * (self.length + PLANE)
            for i in range(self.length):
                ids[i] = seat.combos[<uint16_t>keys[cycle[i]]].ids[card]
            memcpy(ids + self.length, ids, PLANE)
        return 0

    cdef int offer(
        self, const Dealer* dealer, Streams* streams, Plane* own, const Plane** others,
        int other_count,
    ) noexcept nogil:
        """Offer a combo in every lane, and return how many were refused."""
        cdef Plane offered[MAX_HOLE_CARDS]
        cdef uint64_t words[PLANE]
        cdef const int8_t* start
        cdef Py_ssize_t i, combo
        if self.cycles:
            start = self.cycles + next_below(&streams.starts, self.length)
            for i in range(self.cards):
                memcpy(&offered[i], start + i * (self.length + PLANE), PLANE)
        else:
            dealer.fill_words(&streams.planes, words, PLANE)
            for i in range(PLANE):
                combo = draw_edge(&self.by_weight.draw, 0, words[i]).combo
                memcpy(&words[i], self.by_weight.combos[combo].ids, MAX_HOLE_CARDS)
            dealer.unpack_cards(words, offered)
        return dealer.take_if_free(own, offered, self.cards, others, other_count)

    def __dealloc__(self):
        PyMem_Free(self.cycles)
