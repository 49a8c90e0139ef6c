# The sums that the equity engines keep, and how a pot is shared among its winners.

cimport cython

from libc.stdint cimport uint16_t

from handrank._cards.encoding cimport bits_in
from handrank._cards.tables cimport NO_RANK
from handrank._equity.deals.deal cimport HOLDEM_COMBOS, MAX_PLAYERS
from handrank._support.assertions cimport assert_that

cdef enum:
    # A pot, or half of one, divides evenly among up to ten winners.
    POT_UNITS = 5040
    MAX_CATEGORIES = 16

# Sums over deals, each deal counted by its weight. Without weights they are whole numbers, which
# a double holds exactly up to the largest job that is accepted.
cdef struct PlayerSums:
    double win, tie, share, high_share, low_share
    # For the sampling error, over independent blocks of deals: the square of the pots won in the
    # block, and those pots times the block's size.
    double squared_pots, sized_pots
    double categories[MAX_CATEGORIES]

cdef struct Sums:
    int players
    double weight, squared_sizes
    PlayerSums of[MAX_PLAYERS]


# One hand's matchups: the opposing weight that it beats, that it ties, and that it faces in all.
cdef struct Matchups:
    double beaten, tied, faced

# What the bulk engines give for a row: the weights of all its deals, of those won and of those
# tied, and the sum of each weight times the share of the pot.
cdef struct RowSums:
    double weight, win, tie, share


@cython.final
cdef class Tally:
    cdef readonly double deals
    cdef Sums sums

    cdef void record_all(self, const double* weight_by_winners) noexcept nogil


@cython.final
cdef class ComboTally:
    # For each combo of the first player: the opposing weight that it beats, ties and faces in all.
    cdef double beaten[HOLDEM_COMBOS]
    cdef double tied[HOLDEM_COMBOS]
    cdef double faced[HOLDEM_COMBOS]


cdef double probability(double part, double whole) noexcept
cdef void record(Sums* sums, unsigned int high, unsigned int low, double weight) noexcept nogil
cdef void add_block(Sums* sums, Sums* block, bint independent) noexcept nogil
cdef double greatest_error(const Sums* sums) noexcept nogil


cdef inline int units_won(unsigned int winners, int player) noexcept nogil:
    """A player's part of a pot of POT_UNITS."""
    return POT_UNITS // bits_in(winners) if winners >> player & 1 else 0


cdef inline double share_of(unsigned int high, unsigned int low, int player) noexcept nogil:
    """A player's part of a pot of POT_UNITS, given the bit masks of who wins each half.

    With no low, the high takes it all.
    """
    if low:
        return (units_won(high, player) + units_won(low, player)) / 2.0
    return units_won(high, player)


cdef inline uint16_t winners_among(const uint16_t* ranks, int players) noexcept nogil:
    """A bit for each player with the best rank; none if nobody qualifies."""
    assert_that(0 < players <= MAX_PLAYERS)
    cdef uint16_t best = NO_RANK - 1, winners = 0
    cdef int player
    for player in range(players):
        best = min(best, ranks[player])
    for player in range(players):
        winners |= (ranks[player] == best) << player
    return winners
