# Side pots and second boards: who wins what in a deal, and the count of each way that deals end.

cimport cython
from libc.stdint cimport uint16_t, uint32_t

from handrank._cards.cards cimport CardList
from handrank._equity.deals.deal cimport MAX_PLAYERS
from handrank._equity.deals.tally cimport Sums

cdef enum:
    MAX_BOARDS = 2
    MAX_BOARD_CARDS = 5
    ENDING_SLOT_BITS = 11
    ENDING_SLOTS = 1 << ENDING_SLOT_BITS
    MAX_ENDINGS = ENDING_SLOTS >> 1

# Players who put in the same amount make a tier. Tiers run from the deepest, and a tier's pot is
# open to it and to those before it.
#
# How a deal ends has a word for the high and one for the low, on each board. Bit p of a word is set
# if player p wins part of their own tier's pot. Bit MAX_PLAYERS + t is set if tier t beats all the
# tiers before it. That is enough to share out every pot.
cdef struct Ending:
    uint32_t words[MAX_BOARDS][2]

cdef struct Slot:
    Ending ending
    double weight


@cython.final
cdef class Pots:
    cdef readonly int players
    cdef int tiers, boards
    cdef int order[MAX_PLAYERS]  # the players, tier by tier
    cdef int tier_starts[MAX_PLAYERS + 1]
    cdef unsigned int members[MAX_PLAYERS]
    cdef double amounts[MAX_PLAYERS]
    cdef double total
    cdef bint keeps_outcomes
    cdef CardList second_board


@cython.final
cdef class Payer:
    cdef Pots pots
    cdef bint split
    cdef readonly dict outcomes
    cdef Slot slots[ENDING_SLOTS]
    cdef uint16_t filled[MAX_ENDINGS]
    cdef double payouts[MAX_ENDINGS][MAX_PLAYERS]
    cdef int filled_count

    cdef int count_deal(self, const uint16_t* ranks, double weight, Sums* sums) except -1 nogil
    cdef int count_lanes(
        self, const uint16_t* ranks, int first, int stop, Sums* sums
    ) except -1 nogil
    cdef int pay_all(self, Sums* sums) except -1 nogil
