# Offers one player new combos, in deals in which the other players keep theirs.

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint64_t

from handrank._ranking.simd.kernels cimport Dealer, Plane, Random

# A chunk's random numbers: planes of them, and one stream for single numbers.
cdef struct Streams:
    Random planes
    uint64_t single

cdef struct Slot:
    uint64_t hand
    float share


@cython.final
cdef class Redraw:
    cdef readonly int player
    cdef int cards
    cdef Py_ssize_t length
    cdef bint has_partial
    cdef int8_t* cycles  # for each card in turn: `length` ids, then the first PLANE of them again
    # For each place in the cycle: whether its slot is only partly filled, and by what share.
    cdef uint8_t* is_partial
    cdef float* shares

    cdef int make_room(self, int cards, Py_ssize_t length, bint with_shares) except -1
    cdef void put(self, Py_ssize_t place, Slot slot) noexcept
    cdef int offer(
        self, const Dealer* dealer, Streams* streams, Plane* own, const Plane** others,
        int other_count,
    ) noexcept nogil
