# An endless stream of deals of the ranges. hand_stream.pyx explains it.

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from handrank._equity.deals.deal cimport MAX_PLAYERS
from handrank._ranges.hits.sorter cimport HitBoard, Test

cdef enum:
    BATCH = 96
    MAX_TURNS = MAX_PLAYERS + 1  # The flop may have a turn.

# How one player is dealt.
cdef struct Turn:
    void* hands  # a HandList
    const Test* test  # what the hand must meet on the flop, which had the first turn; or NULL
    int tries  # for each partial deal
    uint64_t full_credit  # the chance that a hand goes on, if it fits and fills its slot

# The tries that one partial deal is having.
cdef struct Trying:
    int tries_left
    Py_ssize_t slot
    uint64_t credit

# A batch of partial deals. Each adds a hand to its parent, in the level before.
cdef struct Level:
    uint64_t used[BATCH + 1]
    uint32_t parents[BATCH + 1]
    Py_ssize_t count, next
    Trying trying
    # Since the start:
    long long kept, tries, fits
    uint64_t earned  # the credit of the hands that fit

cdef struct Position:
    Level levels[MAX_TURNS + 1]  # The first holds the known cards alone.
    uint64_t random
    uint64_t hands[MAX_TURNS]  # the present deal, in the order of drawing
    long long family  # Deals of different families are independent.
    double copies_left
    uint64_t judged_flop  # the one that `board` is prepared for
    HitBoard board


@cython.final
cdef class HandStream:
    cdef list owners
    cdef Turn turns[MAX_TURNS]
    cdef int depth
    cdef uint64_t taken
    cdef const HitBoard* blank_board  # NULL if no turn has a test
    cdef bint corrected
    cdef public double full_correction
    cdef public int spacing

    cdef void rewind(self, Position* at, uint64_t random) noexcept nogil
    cdef void start(self, Position* at, uint64_t random) noexcept nogil
    cdef void advance(self, Position* at, int deals) noexcept nogil
    cdef double read_next(self, Position* at) noexcept nogil
    cdef void refill(self, Position* at, int depth) noexcept nogil
    cdef void extend(self, Position* at, int depth) noexcept nogil
