# Offers one player new combos, in deals in which the other players keep theirs.

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint64_t

from handrank._equity.deals.deal cimport Combo, Deal
from handrank._ranking.simd.kernels cimport Dealer, Plane, Random

# A chunk's random numbers: planes of them, and one stream for single numbers.
cdef struct Streams:
    Random planes
    uint64_t single

cdef struct Slot:
    const Combo* combo
    float share


@cython.final
cdef class Redraw:
    cdef readonly int player
    cdef int cards, length
    cdef bint has_partial
    cdef int8_t* cycles  # for each card in turn: `length` ids, then the first PLANE of them again
    # For each place in the cycle: whether its slot is only partly filled, and by what share.
    cdef uint8_t* is_partial
    cdef float* shares

    cdef int fill_slots(self, Deal deal, Slot* slots) except -1
    cdef int offer(
        self, const Dealer* dealer, Streams* streams, Plane* own, const Plane** others,
        int other_count,
    ) noexcept nogil
