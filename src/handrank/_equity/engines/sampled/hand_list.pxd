# A range's hands, ready to be tried against partial deals. hand_list.pyx explains them.

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from handrank._cards.encoding cimport DECK_SIZE
from handrank._ranges.store.store cimport ComboStore

cdef enum:
    # The most hands that are tried at once. A list ends with this many of its first slots again.
    WINDOW = 64
    SHARE_BITS = 30

# How much of a slot is filled, as a fraction of SHARE_BITS bits.
ctypedef uint32_t Share


@cython.final
cdef class HandList:
    cdef readonly ComboStore store
    cdef readonly Py_ssize_t slots  # 0 if the hands are not listed
    cdef uint64_t* masks
    cdef Share* shares  # NULL if every slot is full
    cdef readonly double full_mass, heaviest
    cdef double least_mass, greatest_mass
    cdef bint is_discounted
    cdef double discounts[DECK_SIZE]

    cdef double mass(self, uint64_t hand, double weight) noexcept nogil
    cdef double correction(self, uint64_t hand) noexcept nogil
    cdef int measure(self, bint listed) except -1
    cdef int fill_slots(self) except -1
    cdef int make_room(self, Py_ssize_t slots, bint with_shares) except -1
    cdef void end_after(self, Py_ssize_t slots) noexcept


cdef inline Share as_share(double fraction) noexcept nogil:
    return <Share>(fraction * (1 << SHARE_BITS))
