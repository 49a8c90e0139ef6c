# A range's hands, ready to be tried against partial deals. hand_list.pyx explains them.

cimport cython
from libc.stdint cimport uint64_t

from handrank._cards.encoding cimport DECK_SIZE
from handrank._ranges.store.store cimport ComboStore

cdef enum:
    # The most hands that are tried at once. A list ends with this many of its first slots again.
    WINDOW = 64


@cython.final
cdef class HandList:
    cdef readonly ComboStore store
    cdef readonly Py_ssize_t slots  # 0 if the hands are not listed
    cdef uint64_t* masks
    cdef float* shares  # NULL if every slot is full
    cdef readonly double full_mass
    cdef double heaviest, least_mass, greatest_mass
    cdef bint is_discounted
    cdef double discounts[DECK_SIZE]

    cdef double mass(self, uint64_t hand, double weight) noexcept nogil
    cdef double correction(self, uint64_t hand) noexcept nogil
    cdef int measure(self, bint listed) except -1
    cdef int fill_slots(self) except -1
