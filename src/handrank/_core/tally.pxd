cimport cython

from handrank._core.deal cimport HOLDEM_COMBOS, MOST_PLAYERS

cdef enum:
    # A pot, or half of one, divides evenly among up to ten winners.
    POT_UNITS = 5040
    MOST_CATEGORIES = 16

# Sums over deals, each deal counted by its weight. Without weights they are whole numbers, which
# a double holds exactly up to the largest job that is accepted.
cdef struct PlayerSums:
    double win, tie, share, squared_share
    double categories[MOST_CATEGORIES]


@cython.final
cdef class Tally:
    cdef readonly double weight, deals
    cdef int players
    cdef PlayerSums sums[MOST_PLAYERS]

    cdef void record(self, unsigned int winners, double weight) noexcept nogil
    cdef void record_all(self, const double* weight_by_winners) noexcept nogil


@cython.final
cdef class ComboTally:
    # For each combo of the first player: the opposing weight that it beats, ties and meets.
    cdef double beaten[HOLDEM_COMBOS]
    cdef double tied[HOLDEM_COMBOS]
    cdef double met[HOLDEM_COMBOS]
