"""Turns a plane of deals into another by changing one player's combo at a time.

Each deal is offered a combo, drawn by weight, and takes it unless another player holds one of its
cards. That is a Metropolis step: deals that had the right probabilities still have them, so there
is no bias and nothing to warm up. Unlike a fresh attempt, a conflict wastes almost no work.
"""

cimport cython
from libc.stdint cimport uint16_t, uint32_t
from libc.stdlib cimport free, qsort
from libc.string cimport memchr, memcpy

from handrank._cards.games cimport MAX_CARDS
from handrank._equity.deals.deal cimport MAX_HOLE_CARDS, Combo, Deal, Seat, mask_of
from handrank._equity.engines.sampled.cycle cimport MAX_CYCLE, cycle_length, lay_cycle
from handrank._equity.engines.sampled.hand_list cimport HandList
from handrank._ranges.store.hand_bits cimport lowest_bit
from handrank._ranges.store.weight_column cimport zeroed
from handrank._ranking.methods.scoring cimport rank_cards
from handrank._ranking.simd.kernels cimport PLANE
from handrank._support.rng cimport next_below, next_fraction, scramble
from handrank._support.scratch cimport scratch, start_of

cdef enum:
    # A sorting key holds a combo's index in its low bits.
    INDEX_BITS = 16
    FLOP = 3
    # A weighted range has this many slots a combo, so that few are partly filled.
    SLOTS_PER_COMBO = 32

MAX_NARROW_COMBOS = MAX_CYCLE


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


cdef int fill_slots(Deal deal, const Seat* seat, Slot* slots) except -1:
    """List the slots, with like combos together, and return how many there are."""
    cdef bytes space = scratch(seat.count * sizeof(uint64_t))
    cdef uint64_t* keys = <uint64_t*>start_of(space)
    cdef const Combo* combo
    cdef int combos = <int>seat.count, count = 0, i
    cdef double total = 0, heaviest = 0, lightest = seat.combos[0].weight, earned
    for i in range(combos):
        combo = &seat.combos[i]
        keys[i] = likeness(deal, seat, combo) << INDEX_BITS | i
        total += combo.weight
        heaviest, lightest = max(heaviest, combo.weight), min(lightest, combo.weight)
    qsort(keys, combos, sizeof(uint64_t), compare_keys)
    # Rounding up can take one more slot for each combo.
    cdef int room = min(SLOTS_PER_COMBO * combos, MAX_CYCLE - combos - 1)
    cdef double slots_of_heaviest = max(1, <int>(room * heaviest / total))
    for i in range(combos):
        combo = &seat.combos[<uint16_t>keys[i]]
        earned = 1 if lightest == heaviest else combo.weight / heaviest * slots_of_heaviest
        while earned > 0:
            slots[count] = Slot(mask_of(combo.ids, seat.known), <float>min(earned, 1.0))
            count, earned = count + 1, earned - 1
    return count


@cython.final
cdef class Redraw:
    """The offers to one player.

    They are read from a cycle of slots, from a random start. A combo that fills only part of a
    slot is sometimes withdrawn.
    """

    def __cinit__(self, int player):
        self.player = player

    @staticmethod
    def of_narrow_range(Deal deal not None, int player):
        """Offer the combos of a deal's one seat, in an order that spreads like ones evenly."""
        cdef Redraw made = Redraw(player)
        cdef bytes space = scratch(MAX_CYCLE * sizeof(Slot))
        cdef Slot* slots = <Slot*>start_of(space)
        cdef uint16_t cycle[MAX_CYCLE]
        cdef int i
        if deal.seats[0].count > MAX_CYCLE:
            raise OverflowError("too many combos to sort")
        cdef int count = fill_slots(deal, &deal.seats[0], slots)
        made.make_room(deal.seats[0].known, cycle_length(count), True)
        lay_cycle(cycle, count, scramble(~<uint64_t>player))
        for i in range(made.length + PLANE):
            made.put(i, slots[cycle[i if i < made.length else i - made.length]])
        return made

    @staticmethod
    def of_wide_range(HandList hands not None, int player, uint64_t taken):
        """Offer the hands of a list of full slots, but for those with a card of ``taken``."""
        cdef Redraw made = Redraw(player)
        cdef Py_ssize_t length = 0, place = 0, slot
        for slot in range(hands.slots):
            length += not hands.masks[slot] & taken
        if hands.shares != NULL or not length:
            raise ValueError("the hands must be listed, and equally likely")
        made.make_room(hands.store.hands.hand_size, length, False)
        slot = 0
        while place < length + PLANE:
            made.put(place, Slot(hands.masks[slot], 1))
            place += not hands.masks[slot] & taken
            slot = slot + 1 if slot + 1 < hands.slots else 0
        return made

    cdef int make_room(self, int cards, Py_ssize_t length, bint with_shares) except -1:
        self.cards, self.length = cards, length
        self.cycles = <int8_t*>zeroed(cards, length + PLANE)
        if with_shares:
            self.is_partial = <uint8_t*>zeroed(length + PLANE, 1)
            self.shares = <float*>zeroed(length + PLANE, sizeof(float))
        return 0

    cdef inline void put(self, Py_ssize_t place, Slot slot) noexcept:
        cdef int8_t* ids = self.cycles + place
        cdef Py_ssize_t stride = self.length + PLANE
        while slot.hand:
            ids[0] = lowest_bit(slot.hand)
            ids, slot.hand = ids + stride, slot.hand & (slot.hand - 1)
        if slot.share < 1:
            self.has_partial, self.is_partial[place], self.shares[place] = True, True, slot.share

    def __dealloc__(self):
        free(self.cycles)
        free(self.is_partial)
        free(self.shares)

    cdef int offer(
        self, const Dealer* dealer, Streams* streams, Plane* own, const Plane** others,
        int other_count,
    ) noexcept nogil:
        """Offer a combo in every lane, and return how many were refused or withdrawn."""
        cdef Plane offered[MAX_HOLE_CARDS]
        cdef Py_ssize_t start = next_below(&streams.single, <uint32_t>self.length), lane
        cdef int withdrawn = 0, i
        cdef const uint8_t* partial = NULL
        cdef const int8_t* cards = self.cycles + start
        cdef Py_ssize_t stride = self.length + PLANE
        if self.has_partial:
            partial = <const uint8_t*>memchr(self.is_partial + start, True, PLANE)
            for i in range(self.cards):
                dealer.copy_plane(&offered[i], cards + i * stride)
            cards, stride = <int8_t*>offered, PLANE
        while partial != NULL:
            lane = partial - self.is_partial - start
            if next_fraction(&streams.single) >= self.shares[start + lane]:
                withdrawn += 1
                for i in range(self.cards):
                    offered[i].ids[lane] = own[i].ids[lane]
            partial = <const uint8_t*>memchr(partial + 1, True, PLANE - 1 - lane)
        return withdrawn + dealer.take_if_free(own, cards, stride, self.cards, others, other_count)
