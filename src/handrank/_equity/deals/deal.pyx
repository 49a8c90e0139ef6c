"""An equity question in the form that the engines read, and whether it can be dealt."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from handrank._cards.cards cimport clear_cards, read_cards
from handrank._cards.encoding cimport CARD_BIT, DECK_SIZE, FULL_DECK, SUIT_COUNT
from handrank._equity.deals.bands cimport Banding, band_of, banding_for, unit_of
from handrank._equity.deals.suits cimport exchange_suits
from handrank._ranges.store.store cimport HandSet, HandWalk, next_hand, start_hands, walk_weight
from handrank._support.assertions cimport assert_that
from handrank._support.rng cimport GOLDEN_RATIO, next_below

# Keeps the product of ten players' weights from underflowing, and changes no result.
LEAST_RELATIVE_WEIGHT = 1e-30
cdef double LEAST = LEAST_RELATIVE_WEIGHT
PLAYER_LIMIT = MAX_PLAYERS

# Where a double keeps its exponent.
cdef enum:
    EXPONENT_SHIFT = 52
    EXPONENT_BIAS = 1023

cdef enum Outcome:
    FOUND
    NO_DEAL
    OUT_OF_STEPS

cdef enum:
    STEPS_PER_RESTART = 10_000

cdef struct Search:
    const Seat* seats[MAX_PLAYERS]
    int players
    long long steps_left
    uint64_t random_state


@cython.final
cdef class Deal:
    """The players' combos, the board and the dead cards of one equity question.

    ``holdings`` has for each player the weights by combo, and how many more cards are dealt at
    random. A combo has a bit for each id, and none may be blocked by the board or the dead cards. A
    caller that has not seen to that passes the known cards as ``blocked``, which thins ranges. The
    showdown comes when the board has ``board_size`` cards.
    """

    def __cinit__(
        self, Game game not None, list holdings, board, dead, int board_size, uint64_t blocked=0
    ):
        cdef CardList gone
        if len(holdings) > MAX_PLAYERS:
            raise OverflowError("too many players")
        self.game, self.board_size = game, board_size
        clear_cards(&self.board)
        read_cards(board, &self.board)
        gone = self.board
        read_cards(dead, &gone)
        self.unavailable = gone.seen | FULL_DECK & ~game.deck
        self.split = game.low_ranking is not None
        self.to_come = board_size - self.board.count
        for weights, unknown in holdings:
            self.players += 1
            self.read_seat(&self.seats[self.players - 1], weights, unknown, blocked)

    def __dealloc__(self):
        for player in range(self.players):
            PyMem_Free(self.seats[player].combos)

    cdef int read_seat(self, Seat* seat, object weights, int unknown, uint64_t blocked) except -1:
        """Fill a seat with its combos, scaling the weights so that the heaviest is 1."""
        cdef double heaviest = 0, weight
        cdef Combo* combo
        cdef uint64_t mask
        seat.combos, seat.unknown = allocate_combos(len(weights)), unknown
        if len(weights) == 1:  # A known hand does not block itself.
            blocked = 0
        if isinstance(weights, ComboStore):
            self.read_store(seat, weights, blocked)
        else:
            for mask, weight in (<dict?>weights).items():
                if not mask & blocked:
                    seat.known = unpack(mask, weight, &seat.combos[seat.count])
                    seat.count += 1
        for i in range(seat.count):
            heaviest = max(heaviest, seat.combos[i].weight)
        for i in range(seat.count):
            combo = &seat.combos[i]
            combo.weight = max(combo.weight / heaviest, LEAST)
            self.weighted |= combo.weight != 1
        return 0

    cdef int read_store(self, Seat* seat, ComboStore store, uint64_t blocked) except -1:
        cdef HandWalk walk
        start_hands(&walk, &store.hands)
        while next_hand(&walk):
            if not walk.mask & blocked:
                seat.known = unpack(walk.mask, walk_weight(&walk), &seat.combos[seat.count])
                seat.count += 1
        return 0

    def spell_out_holdem_hands(self):
        """Replace each part-hand or random hand by the two-card combos that complete it."""
        cdef Combo* whole
        cdef uint8_t deck[DECK_SIZE]
        cdef CardSet held = 0
        cdef Seat* seat
        cdef int player, live, first, second, other
        for player in range(self.players):
            if self.seats[player].count == 1:
                held |= self.seats[player].combos[0].cards
        live = self.list_deck(held, deck)
        for player in range(self.players):
            seat = &self.seats[player]
            if not seat.unknown:
                continue
            whole, seat.count = allocate_combos(HOLDEM_COMBOS), 0
            for first in range(live):
                for second in range(1 if seat.known else first):
                    other = seat.combos[0].ids[0] if seat.known else deck[second]
                    unpack(1ULL << deck[first] | 1ULL << other, 1, &whole[seat.count])
                    seat.count += 1
            PyMem_Free(seat.combos)
            seat.combos, seat.known, seat.unknown = whole, 2, 0

    def twin_suits(self):
        """Return, for each suit, the nearest lower one that is its twin, or else itself."""
        twins = list(range(SUIT_COUNT))
        for suit in range(SUIT_COUNT):
            for lower in reversed(range(suit)):
                if are_twins(self, lower, suit):
                    twins[suit] = lower
                    break
        return tuple(twins)

    cdef int list_deck(self, CardSet without, uint8_t* ids) noexcept nogil:
        """Write the ids that can still be dealt, apart from `without`, and return how many."""
        cdef int count = 0, card
        for card in range(DECK_SIZE):
            if not (self.unavailable | without) & CARD_BIT[card]:
                ids[count] = card
                count += 1
        return count


cdef inline int highest_bit(uint64_t mask) noexcept:
    assert_that(0 < mask < 1ULL << DECK_SIZE)
    # A double holds a 52-bit mask exactly, and its exponent is the answer.
    cdef double value = <int64_t>mask
    memcpy(&mask, &value, sizeof(mask))
    return <int>(mask >> EXPONENT_SHIFT) - EXPONENT_BIAS


cdef Combo* allocate_combos(Py_ssize_t count) except NULL:
    cdef Combo* combos = <Combo*>PyMem_Malloc(count * sizeof(Combo))
    if combos == NULL:
        raise MemoryError()
    return combos


cdef int unpack(uint64_t mask, double weight, Combo* combo) noexcept:
    """Fill a combo from its mask of ids, and return how many cards it has."""
    cdef int count = 0, card
    combo.cards, combo.weight = 0, weight
    while mask and count < MAX_HOLE_CARDS:
        card = highest_bit(mask)
        mask ^= 1ULL << card
        combo.ids[count] = card
        combo.cards |= CARD_BIT[card]
        count += 1
    return count


cdef bint are_twins(Deal deal, int suit, int other) except -1:
    """Say whether exchanging two suits leaves the question as it is."""
    cdef CardSet cards
    for cards in (deal.board.seen, deal.unavailable):
        if exchange_suits(cards, suit, other) != cards:
            return False
    for player in range(deal.players):
        if not treats_alike(&deal.seats[player], suit, other):
            return False
    return True


cdef bint treats_alike(const Seat* seat, int suit, int other) except -1:
    """Say whether exchanging two suits leaves the same combos with the same weights."""
    cdef int bits = 1 + highest_bit(2 * seat.count + 1)
    cdef bytearray table = bytearray(sizeof(Combo*) << bits)
    cdef const Combo** slots = <const Combo**><char*>table
    cdef const Combo* twin
    cdef Py_ssize_t i
    for i in range(seat.count):
        slot_for(slots, bits, seat.combos[i].cards)[0] = &seat.combos[i]
    for i in range(seat.count):
        twin = slot_for(slots, bits, exchange_suits(seat.combos[i].cards, suit, other))[0]
        if twin == NULL or twin.weight != seat.combos[i].weight:
            return False
    return True


cdef inline const Combo** slot_for(const Combo** slots, int bits, CardSet cards) noexcept:
    """The slot of a hash table that has the combo of these cards, or is free for it."""
    cdef size_t at = cards * GOLDEN_RATIO >> (64 - bits)
    while slots[at] != NULL and slots[at].cards != cards:
        at = (at + 1) & ((<size_t>1 << bits) - 1)
    return &slots[at]


def weight_bands(const double[::1] weights not None, double most_hands):
    """Divide weights, from above 0 up to 1, as ``bands.pxd`` describes.

    Return a byte for each weight's band, and the unit of each band that occurs.
    """
    cdef Banding banding = banding_for(most_hands)
    cdef bytearray bands = bytearray(weights.shape[0])
    cdef uint8_t* found = bands
    cdef Py_ssize_t i
    for i in range(weights.shape[0]):
        found[i] = band_of(banding, weights[i])
    return bands, {band: unit_of(banding, band) for band in sorted(set(bands))}


def weigh_deals(list stores, list units):
    """Sum, over the ways to deal a hand from each store, the product of their weights.

    Each store's weights are taken in its own unit.
    """
    cdef const HandSet* sets[MAX_PLAYERS]
    cdef double scales[MAX_PLAYERS]
    cdef int count = min(len(stores), <int>MAX_PLAYERS), i
    cdef double total
    for i in range(count):
        sets[i], scales[i] = &(<ComboStore?>stores[i]).hands, units[i]
    with nogil:
        total = weigh_from(sets, scales, count, 0)
    return total


cdef double weigh_from(
    const HandSet** sets, const double* units, int count, uint64_t used
) noexcept nogil:
    cdef double total = 0, weight
    cdef HandWalk walk
    if not count:
        return 1
    start_hands(&walk, sets[0])
    while next_hand(&walk):
        weight = 0 if walk.mask & used else max(walk_weight(&walk) / units[0], LEAST)
        if count > 1 and weight:
            weight *= weigh_from(sets + 1, units + 1, count - 1, used | walk.mask)
        total += weight
    return total


cdef Outcome search_from(Search* search, int player, CardSet used) noexcept nogil:
    """Search depth first for a combo for this player and each later one, avoiding `used`."""
    cdef const Seat* seat
    cdef Py_ssize_t at, _tried
    cdef Outcome outcome
    if player == search.players:
        return FOUND
    seat = search.seats[player]
    at = next_below(&search.random_state, <unsigned int>seat.count)
    for _tried in range(seat.count):
        search.steps_left -= 1
        if search.steps_left < 0:
            return OUT_OF_STEPS
        if not seat.combos[at].cards & used:
            outcome = search_from(search, player + 1, used | seat.combos[at].cards)
            if outcome != NO_DEAL:
                return outcome
        at = at + 1 if at + 1 < seat.count else 0
    return NO_DEAL


def can_be_dealt(Deal deal not None, list players, long long steps):
    """Whether these players can all have a combo, or ``None`` if ``steps`` do not settle it."""
    cdef Search search
    cdef Outcome outcome = OUT_OF_STEPS
    cdef long long _restart
    cdef int player
    search.players = search.random_state = 0
    for _, player in sorted([(deal.seats[<int>player].count, player) for player in players]):
        search.seats[search.players] = &deal.seats[player]
        search.players += 1
    with nogil:
        # Short searches from random starts escape a bad first choice; one long one can prove
        # that there is no deal.
        for _restart in range(steps // (4 * STEPS_PER_RESTART)):
            search.steps_left = STEPS_PER_RESTART
            outcome = search_from(&search, 0, 0)
            if outcome != OUT_OF_STEPS:
                break
        if outcome == OUT_OF_STEPS:
            search.steps_left = steps
            outcome = search_from(&search, 0, 0)
    return None if outcome == OUT_OF_STEPS else outcome == FOUND
