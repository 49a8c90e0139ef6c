"""Lists a range's hands, so that any few neighbours in the list are a fair sample of it.

A hand is tried in proportion to its mass: it fills that share of one slot, or of several. The mass
is its weight, unless the ranges of a crowded table have been balanced.
"""

cimport cython
from libc.math cimport ceil, sqrt
from libc.stdlib cimport free

from handrank._ranges.store.hand_bits cimport index_of_hand, lowest_bit
from handrank._ranges.store.store cimport (
    HandWalk, next_hand, start_hands, walk_weight, weight_of_index
)
from handrank._ranges.store.weight_column cimport is_uniform, zeroed
from handrank._support.prefetch cimport prefetch

from math import gcd

from handrank._equity.deals import LEAST_RELATIVE_WEIGHT

cdef enum:
    # Balancing looks at about this many hands of each range.
    SAMPLED_HANDS = 4000
    # It stops after this many rounds, or this many looks at a hand.
    MAX_ROUNDS = 3000
    MAX_LOOKS = 10_000_000
    SLOTS_AHEAD = 16
    # So few hands get this many slots for a mean mass, so that most slots are nearly full.
    MAX_FINELY_CUT = 1326
    FINE_SLOTS = 4
    # If a hand is this much heavier than the mean, the deck would too seldom give one that counts.
    MAX_SKEW_OF_DECK = 1000
    # Balanced masses may be chosen freely, so for the deck they are cut to this many means.
    BALANCED_SKEW_OF_DECK = 6

cdef double LEAST = LEAST_RELATIVE_WEIGHT
# Slots that would be this full on average are not cut finer.
cdef double WELL_FILLED = 0.88
# Multiples of this fall evenly around a circle, however few of them are taken.
cdef double GOLDEN_SECTION = 0.6180339887498949
# Balancing is done when no card is wanted by more players than this, on average.
cdef double BALANCED_DEMAND = 1.1
# A balanced hand has at least this share of the mean mass, so that none is too light to be tried.
cdef double LEAST_BALANCED_SHARE = 1.0 / 16

cdef struct Weighted:
    uint64_t hand
    double weight


cdef inline double relative(double weight, double heaviest) noexcept nogil:
    return max(weight / heaviest, LEAST)


cdef inline double discounted(double weight, uint64_t hand, const double* discounts) noexcept nogil:
    while hand:
        weight *= discounts[lowest_bit(hand)]
        hand &= hand - 1
    return weight


@cython.final
cdef class HandList:
    """The hands of a store. Unless ``listed``, they are left to be dealt from the deck.

    ``discounts`` has a factor for each card, by which the mass of a hand that holds it is cut.
    """

    def __init__(self, ComboStore store not None, bint listed=True, list discounts=None):
        self.store, self.is_discounted = store, discounts is not None
        if self.is_discounted:
            self.discounts[:] = discounts
        self.heaviest, self.full_mass, self.greatest_mass = store.heaviest, 1, 1
        if self.is_discounted or not is_uniform(&store.hands.weights):
            listed = self.measure(listed)
        if listed:
            self.fill_slots()

    def __dealloc__(self):
        free(self.masks)
        free(self.shares)

    @property
    def has_full_slots(self):
        """Whether the hands are listed, and each fills its slot."""
        return self.slots > 0 and self.shares == NULL

    def without(self, uint64_t taken, ComboStore left not None):
        """Return a copy without the hands that hold a card of ``taken``, which leaves ``left``."""
        cdef HandList made = HandList.__new__(HandList)
        cdef Py_ssize_t kept = 0, slot
        made.store, made.heaviest, made.full_mass = left, self.heaviest, self.full_mass
        made.make_room(self.slots, self.shares != NULL)
        for slot in range(self.slots):
            made.masks[kept] = self.masks[slot]
            if self.shares != NULL:
                made.shares[kept] = self.shares[slot]
            kept += not self.masks[slot] & taken
        made.end_after(kept)
        return made

    cdef double mass(self, uint64_t hand, double weight) noexcept nogil:
        weight = relative(weight, self.heaviest)
        if self.is_discounted:
            weight = max(discounted(weight, hand, self.discounts), self.least_mass)
            return min(weight, self.greatest_mass)
        return weight

    cdef double correction(self, uint64_t hand) noexcept nogil:
        """Return a hand's weight over its mass, in some fixed unit."""
        cdef double weight = weight_of_index(&self.store.hands, index_of_hand(hand))
        return relative(weight, self.heaviest) * (self.full_mass / self.mass(hand, weight))

    cdef int measure(self, bint listed) except -1:
        """Choose the mass that fills a slot, and return whether the hands are to be listed."""
        cdef double mean = 0, greatest = 0, mass
        cdef HandWalk walk
        start_hands(&walk, &self.store.hands)
        while next_hand(&walk):
            mass = self.mass(walk.mask, walk_weight(&walk))
            mean, greatest = mean + mass, max(greatest, mass)
        mean /= self.store.hands.count
        self.least_mass = LEAST_BALANCED_SHARE * mean
        listed = listed or greatest > MAX_SKEW_OF_DECK * mean
        if self.is_discounted and not listed:
            greatest = self.greatest_mass = min(greatest, BALANCED_SKEW_OF_DECK * mean)
        # Twice the mean makes at most three slots for every two hands.
        self.full_mass = min(greatest, 2 * mean) if listed else greatest
        if listed and self.store.hands.count <= MAX_FINELY_CUT and mean < WELL_FILLED * greatest:
            self.full_mass = mean / FINE_SLOTS
        return listed

    cdef int fill_slots(self) except -1:
        cdef bint is_even = is_uniform(&self.store.hands.weights) and not self.is_discounted
        cdef Py_ssize_t slots = self.store.hands.count, place = 0, stride, filled = 1, _slot
        cdef double earned = 1
        cdef HandWalk walk
        start_hands(&walk, &self.store.hands)
        while not is_even and next_hand(&walk):
            earned = self.mass(walk.mask, walk_weight(&walk)) / self.full_mass
            slots += <Py_ssize_t>ceil(earned) - 1
        self.make_room(slots, not is_even)
        stride = scattering_stride(slots)
        cdef Py_ssize_t ahead = SLOTS_AHEAD * stride % slots
        start_hands(&walk, &self.store.hands)
        while next_hand(&walk):
            if not is_even:
                earned = self.mass(walk.mask, walk_weight(&walk)) / self.full_mass
                filled = <Py_ssize_t>ceil(earned)
            for _slot in range(filled):
                self.masks[place] = walk.mask
                if not is_even:
                    self.shares[place] = as_share(earned / filled)
                place, ahead = stepped(place, stride, slots), stepped(ahead, stride, slots)
                prefetch(self.masks + ahead)
        self.end_after(slots)
        return 0

    cdef int make_room(self, Py_ssize_t slots, bint with_shares) except -1:
        self.masks = <uint64_t*>zeroed(slots + WINDOW, sizeof(uint64_t))
        self.shares = <Share*>zeroed(slots + WINDOW, sizeof(Share)) if with_shares else NULL
        return 0

    cdef void end_after(self, Py_ssize_t slots) noexcept:
        cdef int i
        self.slots = slots
        for i in range(WINDOW):
            self.masks[slots + i] = self.masks[i]
            if self.shares != NULL:
                self.shares[slots + i] = self.shares[i]


cdef inline Py_ssize_t stepped(Py_ssize_t place, Py_ssize_t stride, Py_ssize_t slots) noexcept:
    return place + stride - (slots if place + stride >= slots else 0)


cdef Py_ssize_t scattering_stride(object slots) except -1:
    """Return the step that leaves hands a golden section of the range apart as neighbours."""
    apart = int(slots * GOLDEN_SECTION)
    while gcd(apart, slots) != 1:
        apart += 1
    return pow(apart, -1, slots)


def balancing_discounts(list stores):
    """Return a discount for each card, with which the ranges together draw it about once a deal.

    A rare hand that leaves room for the others is then tried about as often as it matters.
    """
    cdef list samples = [sample_of(store) for store in stores]
    cdef double discounts[DECK_SIZE]
    cdef double demand[DECK_SIZE]
    cdef double greatest
    cdef Py_ssize_t hands = sum(map(len, samples)) // sizeof(Weighted)
    cdef int card, _round
    for card in range(DECK_SIZE):
        discounts[card] = 1
    for _round in range(min(<Py_ssize_t>MAX_ROUNDS, MAX_LOOKS // hands)):
        for card in range(DECK_SIZE):
            demand[card] = 0
        for sample in samples:
            add_demand(sample, discounts, demand)
        greatest = 0
        for card in range(DECK_SIZE):
            greatest = max(greatest, demand[card])
        if greatest <= BALANCED_DEMAND:
            break
        for card in range(DECK_SIZE):
            if demand[card]:  # Half a step, since the cards of a hand all move at once.
                discounts[card] = min(1.0, max(LEAST, discounts[card] / sqrt(demand[card])))
    return discounts


cdef bytearray sample_of(ComboStore store):
    """Return a ``Weighted`` for each of some hands from all over the store."""
    cdef dict some = store.thinned(SAMPLED_HANDS)
    cdef bytearray space = bytearray(len(some) * sizeof(Weighted))
    cdef Weighted* sample = <Weighted*><char*>space
    cdef double heaviest = store.heaviest
    cdef uint64_t hand
    for hand in some:
        sample.hand = hand
        sample.weight = relative(weight_of_index(&store.hands, index_of_hand(hand)), heaviest)
        sample += 1
    return space


cdef int add_demand(bytearray space, const double* discounts, double* demand) except -1:
    """Add, for each card, the chance that one player draws it."""
    cdef const Weighted* sample = <Weighted*><char*>space
    cdef double held[DECK_SIZE]
    cdef double total = 0, mass
    cdef uint64_t hand
    cdef size_t i
    cdef int card
    for card in range(DECK_SIZE):
        held[card] = 0
    for i in range(len(space) // sizeof(Weighted)):
        hand = sample[i].hand
        mass = discounted(sample[i].weight, hand, discounts)
        total += mass
        while hand:
            held[lowest_bit(hand)] += mass
            hand &= hand - 1
    for card in range(DECK_SIZE):
        demand[card] += held[card] / total
    return 0
