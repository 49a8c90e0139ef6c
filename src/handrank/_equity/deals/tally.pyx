"""What the engines count, and the probabilities that follow."""

cimport cython
from libc.math cimport sqrt
from libc.string cimport memcpy, memset

from handrank._cards.encoding cimport DECK_SIZE
from handrank._equity.deals.deal cimport Combo, Deal, holdem_index
from handrank._support.assertions cimport assert_that
from handrank._support.subsets cimport choose

from array import array

# Weighted sums are built by adding and subtracting, so a true 0 or 1 can be off by this much.
cdef double ROUNDING = 1e-13


cdef double probability(double part, double whole) noexcept:
    cdef double ratio = part / whole
    return 0 if ratio < ROUNDING else 1 if ratio > 1 - ROUNDING else ratio


cdef void record(Sums* sums, unsigned int high, unsigned int low, double weight) noexcept nogil:
    """Count deals by the bit masks of who wins each half."""
    assert_that((high | low) >> sums.players == 0)
    cdef int player
    cdef double share
    cdef PlayerSums* own
    sums.weight += weight
    for player in range(sums.players):
        if (high | low) >> player & 1:
            share, own = share_of(high, low, player), &sums.of[player]
            (&own.win if share == POT_UNITS else &own.tie)[0] += weight
            own.share += weight * share
            own.squared_pots += weight * (share / POT_UNITS) * (share / POT_UNITS)
            own.high_share += weight * units_won(high, player)
            own.low_share += weight * units_won(low, player)


cdef void add_sums(Sums* sums, const Sums* other, double scale) noexcept nogil:
    cdef size_t i
    sums.weight += other.weight * scale
    sums.squared_sizes += other.squared_sizes
    for i in range(sums.players * sizeof(PlayerSums) // sizeof(double)):
        (<double*>sums.of)[i] += (<const double*>other.of)[i] * scale


cdef void add_block(Sums* sums, Sums* block, bint independent) noexcept nogil:
    """Add sampled deals that depend on no others.

    If they are `independent` of each other too, each counts as a block of one.
    """
    cdef double size = 1 if independent else block.weight, pots
    cdef int player
    block.squared_sizes = size * block.weight
    for player in range(block.players):
        pots = block.of[player].share / POT_UNITS
        block.of[player].sized_pots = size * pots
        if not independent:
            block.of[player].squared_pots = pots * pots
    add_sums(sums, block, 1)


cdef double standard_error(const Sums* sums, int player) noexcept nogil:
    cdef const PlayerSums* own = &sums.of[player]
    cdef double mean = own.share / POT_UNITS / sums.weight
    # The sum over the blocks of (pots - mean * size) squared.
    cdef double spread = own.squared_pots - mean * (2 * own.sized_pots - mean * sums.squared_sizes)
    # One more surprise than was seen, so that a rare event missed never reads as certainty.
    return min(0.5, sqrt(max(0, spread) + 1) / sums.weight)


cdef double greatest_error(const Sums* sums) noexcept nogil:
    cdef double greatest = 0
    cdef int player
    for player in range(sums.players):
        greatest = max(greatest, standard_error(sums, player))
    return greatest


@cython.final
cdef class Tally:
    """Each player's wins, ties and share of the pot, summed over deals."""

    def __cinit__(self, int players):
        self.sums.players = min(players, <int>MAX_PLAYERS)

    cdef void record_all(self, const double* weight_by_winners) noexcept nogil:
        """Count deals from their total weight for each bit mask of winners."""
        cdef int winners
        for winners in range(1, 1 << self.sums.players):
            if weight_by_winners[winners]:
                record(&self.sums, winners, 0, weight_by_winners[winners])

    def __reduce__(self):
        """Pickle the sums to send them back from a worker. The form is not for storing."""
        size = self.sums.players * sizeof(PlayerSums)
        state = self.deals, self.sums.weight, self.sums.squared_sizes, (<char*>self.sums.of)[:size]
        return Tally, (self.sums.players,), state

    def __setstate__(self, state):
        cdef bytes sums
        self.deals, self.sums.weight, self.sums.squared_sizes, sums = state
        memcpy(self.sums.of, <char*>sums, min(<size_t>len(sums), sizeof(self.sums.of)))

    def add(self, Tally other not None, double scale=1, double copies=1):
        """Add another's deals, which stand for ``copies`` times as many of ``scale`` the weight."""
        add_sums(&self.sums, &other.sums, scale)
        self.deals += other.deals * copies

    @property
    def weight(self):
        return self.sums.weight

    def figures(self):
        """Return the equity, win and tie, each with one probability a player."""
        cdef PlayerSums sums
        equity, win, tie = [], [], []
        for sums in self.sums.of[:self.sums.players]:
            equity.append(probability(sums.share, self.sums.weight * POT_UNITS))
            win.append(probability(sums.win, self.sums.weight))
            tie.append(probability(sums.tie, self.sums.weight))
        return tuple(equity), tuple(win), tuple(tie)

    def halves(self):
        """Each player's expected share of the high half, and of the low half."""
        cdef double whole = self.sums.weight * POT_UNITS
        players = range(self.sums.players)
        return (
            tuple([probability(self.sums.of[player].high_share, whole) for player in players]),
            tuple([probability(self.sums.of[player].low_share, whole) for player in players]),
        )

    def standard_errors(self):
        """Return the standard error of each equity, from the spread among blocks of deals."""
        return tuple([standard_error(&self.sums, player) for player in range(self.sums.players)])

    def categories(self, int player):
        """Return the chance that the player ends with each category of hand."""
        cdef double whole = self.sums.weight
        return [probability(weight, whole) for weight in self.sums.of[player].categories]


@cython.final
cdef class ComboTally:
    """The matchups of each hold'em combo of the first player, summed over deals."""

    def __reduce__(self):
        """Pickle the sums to send them back from a worker. The form is not for storing."""
        return ComboTally, (), (self.beaten, self.tied, self.faced)

    def __setstate__(self, state):
        self.beaten[:] = state[0]
        self.tied[:] = state[1]
        self.faced[:] = state[2]

    def add(self, ComboTally other not None, double scale=1):
        cdef int i
        for i in range(HOLDEM_COMBOS):
            self.beaten[i] += other.beaten[i] * scale
            self.tied[i] += other.tied[i] * scale
            self.faced[i] += other.faced[i] * scale

    def overall(self, Deal deal not None):
        """The tally of the whole of one range against the other."""
        cdef Tally tally = Tally(2)
        cdef double[4] by_winners = [0, 0, 0, 0]
        cdef const Combo* combo
        cdef Py_ssize_t i
        cdef int at
        for i in range(deal.seats[0].count):
            combo = &deal.seats[0].combos[i]
            at = holdem_index(combo)
            by_winners[1] += combo.weight * self.beaten[at]
            by_winners[2] += combo.weight * (self.faced[at] - self.beaten[at] - self.tied[at])
            by_winners[3] += combo.weight * self.tied[at]
        tally.record_all(by_winners)
        tally.deals = count_deals(deal)
        return tally

    def columns(self, Deal deal not None):
        """Return the first player's combos that can be held, their equities and their chances.

        The combos are masks of ids, in rising order.
        """
        cdef double weights[HOLDEM_COMBOS]
        cdef unsigned long long masks[HOLDEM_COMBOS]
        cdef double equities[HOLDEM_COMBOS]
        cdef double chances[HOLDEM_COMBOS]
        cdef double total = 0
        cdef int count = 0, high, low, at
        cdef Py_ssize_t i
        memset(weights, 0, sizeof(weights))
        for i in range(deal.seats[0].count):
            weights[holdem_index(&deal.seats[0].combos[i])] = deal.seats[0].combos[i].weight
        for high in range(DECK_SIZE):
            for low in range(high):
                at = high * (high - 1) // 2 + low
                if weights[at] and self.faced[at]:
                    masks[count] = 1ULL << high | 1ULL << low
                    equities[count] = probability(
                        self.beaten[at] + self.tied[at] / 2, self.faced[at]
                    )
                    chances[count] = weights[at] * self.faced[at]
                    total += chances[count]
                    count += 1
        for i in range(count):
            chances[i] /= total
        return (
            array("Q", (<char*>masks)[:count * sizeof(masks[0])]),
            array("d", (<char*>equities)[:count * sizeof(double)]),
            array("d", (<char*>chances)[:count * sizeof(double)]),
        )


cdef double count_deals(Deal deal) noexcept:
    """Count the deals of two ranges: the pairs of combos that fit, times the run-outs."""
    cdef unsigned char ids[DECK_SIZE]
    cdef int holding[DECK_SIZE]
    cdef bint held[HOLDEM_COMBOS]
    cdef const Combo* combo
    cdef double pairs = 0
    cdef Py_ssize_t i
    for i in range(DECK_SIZE):
        holding[i] = 0
    for i in range(HOLDEM_COMBOS):
        held[i] = False
    for i in range(deal.seats[1].count):
        combo = &deal.seats[1].combos[i]
        holding[combo.ids[0]] += 1
        holding[combo.ids[1]] += 1
        held[holdem_index(combo)] = True
    for i in range(deal.seats[0].count):
        combo = &deal.seats[0].combos[i]
        pairs += deal.seats[1].count - holding[combo.ids[0]] - holding[combo.ids[1]]
        pairs += held[holdem_index(combo)]
    return pairs * choose(deal.list_deck(0, ids) - 4, deal.to_come)
