cimport cython

from handrank._core.rules.places cimport Places
from handrank._core.rules.state cimport Action, Amount, Play, Setup


@cython.final
@cython.no_gc
cdef class Opening:
    cdef Setup rules
    cdef Play state
    cdef Places places


@cython.final
@cython.no_gc
cdef class CompiledPlay:
    cdef readonly object setup, last_stamp
    cdef Opening opening
    cdef const Setup* rules
    cdef Play state
    cdef Places places

    cpdef CompiledPlay copy(self)
    cpdef CompiledPlay restarted(self)
    cpdef bint perform(self, object action) except -1
    cpdef object to_call(self, int seat)
    cpdef bint may_raise(self, int seat) except -1
    cpdef list raise_spans(self, int seat)
    cpdef list pots(self)
    cpdef list deal_and_show(self, bytes deck, object shuffled, object seed, object stamp)
    # Reads an Action tuple, and the places of its amount; false if the engine cannot hold it.
    cdef int read(self, object action, Action* into, int* written) except -1
    # Applies an action whose amount was written with these places; false if it is refused.
    cdef bint apply(self, const Action* action, int written) noexcept
    cdef object money(self, Amount amount, int places)
    cdef tuple each(self, const Amount* amounts, const signed char* places)
    cdef tuple paid(self, const Amount* amounts)
    cdef int check_seat(self, int seat) except -1

cpdef CompiledPlay compiled_play(object setup, object hand)
