# optimise: -O2
"""Tunes the stream that deals a question's ranges, by short runs from fixed seeds.

The tuning bears on the speed and on how alike neighbouring deals are, never on their frequencies.
It is compiled because in Python it took longer than a bot's short sample.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport ceil

from handrank._cards.encoding cimport DECK_SIZE
from handrank._support.subsets cimport choose

from handrank._cards import game_named
from handrank._equity.engines.sampled import (
    MAX_NARROW_COMBOS, HandList, HandStream, Redraw, balancing_discounts
)
from handrank._errors import DealError
from handrank._ranges import Range, prepared_from, store_of

from .prices import PRICES

# A wider range is dealt from the deck, as are the last ones when the lists would hold too many.
_MAX_LISTED, _MAX_LISTED_IN_ALL = 2_200_000, 7_000_000

cdef enum:
    # In the first turns most hands fit, so the deck is little slower. A list must be half as long.
    EASY_TURNS = 2
    # A longer list does not stay in the processor's cache.
    MAX_SHORT_LIST = 60_000
    # Where a hand gets several tries, about this many of them fit.
    CHEAP_FITS_WANTED = 3
    DEAR_FITS_WANTED = 1
    FIRST_TRIES = 4
    GROWTH_OF_TRIES = 8
    MAX_TRIES = 1 << 15
    # A probe gives this many partial deals their tries, and probing goes on until this many fit.
    PROBED_DEALS = 24
    FITS_TO_SEE = 32
    MAX_PROBING_NANOSECONDS = 500_000_000
    # Without balancing, the deals that matter might be too rare for a short run to meet. It is done
    # if only light hands fit, if families are large, or if the ranges fit together this many times
    # less often than random hands. That bar is far lower for a few hands, which balance quickly.
    CROWDING = 2000
    CROWDING_OF_FEW_HANDS = 5
    FEW_HANDS = 5000
    LARGE_FAMILY = 16
    FAMILIES_PER_ROUND = 32
    FAMILIES_PER_SPACING = 2
    SURVEYED_SPACINGS = 20
    SURVEYED_CORRECTIONS = 300

# Hands are light if they fill less than this share of their slots.
cdef double LIGHT = 1.0 / 8
# A range's own list serves if the known cards leave it this share of its weight.
cdef double MIN_LIVE_SHARE = 0.6
# Each hand gets one try until fewer deals than this survive.
cdef double MIN_SURVIVAL = 0.2
# Wide ranges are not prepared for redrawing if fewer tries than this fit.
cdef double MIN_FITS_TO_REDRAW = 0.1

# What one turn takes for each partial deal, each try and each fit.
cdef struct Prices:
    double each_deal, each_try, each_fit


class _NeedsBalancingError(Exception):
    pass


@cython.final
cdef class StreamPlan:
    """The stream for a question, the seats that it deals, and the estimated time of a deal."""

    cdef readonly object stream
    cdef readonly list seats
    cdef readonly double nanoseconds
    cdef object live
    cdef dict conditions
    cdef list stores, lists
    cdef list shares  # by turn, how often a full slot that is free goes on
    cdef bint is_balanced
    cdef double crowding, most_crowding, least_fits

    def __cinit__(self, live):
        self.live, self.conditions = live, live.conditions
        cdef dict drawn = live.drawn
        cdef Py_ssize_t players = len(live.combos), hands = sum(map(len, live.combos))
        cdef bint judged = len(self.conditions) > 0
        # The narrowest have the least choice, so they go first. But a condition needs the flop.
        order = sorted([
            (judged and seat < players, seat not in self.conditions, len(store), seat)
            for seat, store in drawn.items()
        ])
        self.seats = [seat for _, _, _, seat in order]
        self.stores = [drawn[seat] for seat in self.seats]
        self.most_crowding = CROWDING_OF_FEW_HANDS if hands <= FEW_HANDS else CROWDING
        try:
            self.tune(None)
        except _NeedsBalancingError:
            self.tune(balancing_discounts(self.stores))

    def redraws(self):
        """Return the offers that change each seat's cards, or none if they could not pay."""
        live, turns = self.live, list(zip(self.seats, self.stores, self.lists))
        wide = [hands for _, store, hands in turns if len(store) > MAX_NARROW_COMBOS]
        is_even = not self.is_balanced and all([hands.has_full_slots for hands in wide])
        if self.conditions or (wide and not (is_even and self.least_fits >= MIN_FITS_TO_REDRAW)):
            return []
        unknown = [*live.unknown, 0]
        return [
            Redraw.of_wide_range(hands, seat, live.taken)
            if len(store) > MAX_NARROW_COMBOS
            else Redraw.of_narrow_range(live.deal_of(store, unknown[seat]), seat)
            for seat, store, hands in turns
        ]

    def total_weight(self, deals, seed):
        """Estimate the summed weight of all deals, in which each seat's heaviest hand weighs 1."""
        weight = self.stream.deals_per_start(deals, seed) * self.stream.full_correction
        for store, hands, share in zip(self.stores, self.lists, self.shares):
            unit = 1 if self.is_balanced else hands.full_mass
            weight *= unit / share * hands.heaviest / store.heaviest
        return weight

    cdef int tune(self, list discounts) except -1:
        """Make the stream, settle each turn, and measure the result."""
        cdef int deck = DECK_SIZE - self.live.taken.bit_count(), cards = deck, turn, size, tries
        cdef double survival = 1, fits, filled, free, free_in_range, chance, wanted, children
        cdef bint is_independent = discounts is None, is_cheap
        cdef Py_ssize_t slots
        self.is_balanced = discounts is not None
        self.lists = hand_lists(self.live, self.seats, self.stores, discounts)
        self.stream, self.shares = HandStream(self.lists, self.live.taken), []
        self.nanoseconds, self.least_fits, self.crowding = 0, 1, 1
        for turn, hands in enumerate(self.lists):
            size, slots = hands.store.hand_size, hands.slots
            if condition := self.conditions.get(self.seats[turn]):
                self.stream.set_condition(turn, game_named(condition.game), condition.steps)
            fits, filled = self.probe(turn)
            self.least_fits, free = min(self.least_fits, fits), choose(cards, size)
            if not condition:
                free_in_range = len(self.stores[turn]) * free / choose(deck, size)
                self.crowding *= free_in_range / (len(hands.store) if slots else free) / fits
            self.balance_if(self.crowding > self.most_crowding or filled < fits * LIGHT)
            tries, chance = 1, 1
            is_cheap = 0 < slots <= MAX_SHORT_LIST and survival * filled >= MIN_SURVIVAL
            if condition or not (is_independent and (is_cheap or (slots and not turn))):
                wanted = CHEAP_FITS_WANTED if slots and not condition else DEAR_FITS_WANTED
                tries = <int>min(ceil(max(wanted / fits, 1 / filled)), most_tries(slots))
                chance, is_independent = min(1 / (tries * filled), 1.0), False
            self.stream.set_turn(turn, tries, chance)
            self.shares.append(tries * chance / (slots if slots else free))
            children = tries * filled * chance
            self.nanoseconds += priced(self.prices_of(turn), 1, tries, tries * fits)
            self.nanoseconds, survival = self.nanoseconds / children, survival * children
            cards -= size
        if not is_independent:
            self.survey()
        self.nanoseconds += (deck - cards) * PRICES["sampler"]["drawn_cards"]
        return 0

    cdef Prices prices_of(self, int turn) except *:
        cdef dict of = PRICES["sampler"]
        cdef Prices prices = Prices(of["partial_deals"], of["short_list_tries"], of["fits"])
        hands = self.lists[turn]
        if not 0 < hands.slots <= MAX_SHORT_LIST:
            prices.each_deal = of["long_list_deals"]
            prices.each_try = of["long_list_tries" if hands.slots else "deck_tries"]
        if self.seats[turn] in self.conditions:
            prices.each_deal += of["judged_flops" if hands.store.hand_size == 2 else "omaha_flops"]
            prices.each_try += of["judged_tries"]
        return prices

    cdef int balance_if(self, bint is_needed) except -1:
        if is_needed and not self.is_balanced:
            raise _NeedsBalancingError
        return 0

    cdef (double, double) probe(self, int turn) except *:
        """Return the share of this turn's tries that fit, and the slots that a try fills."""
        cdef long long most = most_tries(self.lists[turn].slots), tries = min(FIRST_TRIES, most)
        cdef long long seed = 0, deals
        cdef double made = 0, fits = 0, filled = 0, spent = 0, more_made, more_fits, more_filled
        while spent <= MAX_PROBING_NANOSECONDS:
            PyErr_CheckSignals()
            self.stream.set_turn(turn, tries, 1.0 / tries)
            deals = PROBED_DEALS * (seed + 1)
            more_made, more_fits, more_filled = self.stream.probe(turn, deals * tries, seed)
            made, fits, filled = made + more_made, fits + more_fits, filled + more_filled
            if fits >= FITS_TO_SEE:
                break
            spent += deals * (self.nanoseconds + priced(self.prices_of(turn), 1, tries, 0))
            self.balance_if(made > FITS_TO_SEE * most and not self.conditions)
            tries, seed = min(tries * GROWTH_OF_TRIES, most), seed + 1
        self.balance_if(not fits)
        if not fits:
            what = "deal them all" if self.live.flops is None else "meet all the conditions"
            raise DealError(f"the ranges need the same cards: a long search found no way to {what}")
        return fits / made, filled / made

    cdef int survey(self) except -1:
        """Space the stream by the size of its families, and price a deal by the work seen."""
        cdef double deals = 0, squares = 0, spent = 0, family, more_deals, more_squares
        # A rare start could lead to as many times the usual deals as the ranges are crowded.
        cdef double least = 0 if self.is_balanced else FAMILIES_PER_SPACING * self.crowding
        cdef long long seed = 0, spacing = 1
        if self.is_balanced:
            self.stream.full_correction = self.stream.mean_correction(SURVEYED_CORRECTIONS)
        while deals < max(SURVEYED_SPACINGS * spacing, least):
            PyErr_CheckSignals()
            more_deals, more_squares, work = self.stream.survey(FAMILIES_PER_ROUND, seed)
            deals, squares, seed = deals + more_deals, squares + more_squares, seed + 1
            spent += more_deals * self.price_of_deal(work)
            family = squares / deals
            self.balance_if(family > LARGE_FAMILY and not self.conditions)
            spacing = 1 + <long long>ceil(FAMILIES_PER_SPACING * max(family - 1, 0.1))
            self.stream.spacing = spacing
        self.nanoseconds = spent / deals
        return 0

    cdef double price_of_deal(self, list work) except -1:
        """Price one whole deal. A batch that the survey left unread must not be charged to it."""
        cdef double each = 0, parents, tries, fits, children
        for turn, (parents, tries, fits, children) in enumerate(work):
            each = (each * parents + priced(self.prices_of(turn), parents, tries, fits)) / children
        return each


cdef inline int most_tries(Py_ssize_t slots) noexcept:
    return <int>min(<Py_ssize_t>MAX_TRIES, 4 * slots) if slots else MAX_TRIES


cdef inline double priced(Prices prices, double deals, double tries, double fits) noexcept:
    return deals * prices.each_deal + tries * prices.each_try + fits * prices.each_fit


cdef list hand_lists(live, list seats, list stores, list discounts):
    """Prepare each seat's hands. Seats with equal ranges share one list."""
    holdings = [*live.situation.holdings, *live.situation.folded, None]
    cdef list lists = []
    cdef Py_ssize_t turn
    # Balanced lists have more slots than hands, and are not kept.
    cdef double room = _MAX_LISTED_IN_ALL * (1.8 if discounts else 1), most
    # The last turns take the most tries, so they have the first claim on the room.
    for turn in reversed(range(len(stores))):
        store = stores[turn]
        if lists and store == stores[turn + 1]:
            lists.append(lists[len(lists) - 1])
            continue
        most = _MAX_LISTED // 2 if turn < EASY_TURNS and not discounts else _MAX_LISTED
        listed, whole = len(store) <= min(most, room), holdings[seats[turn]]
        if (
            listed
            and discounts is None
            and isinstance(whole, Range)
            and store.total_weight() >= MIN_LIVE_SHARE * store_of(whole).total_weight()
        ):
            hands = prepared_from(whole, HandList)
            if hands.slots <= MAX_SHORT_LIST and len(store) < len(hands.store):
                hands = hands.without(live.taken, store)
        else:
            hands = HandList(store, listed, discounts)
        lists.append(hands)
        room -= hands.slots
    return lists[::-1]
