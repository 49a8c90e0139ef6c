from handrank._chips.amounts cimport Amount
from handrank.table._rules.action_text cimport Written
from handrank.table._rules.play cimport HandPlay
from handrank.table._rules.state cimport Action, Cards

cdef enum:
    NO_CHOICE = -1

# The fields of an `Event`, before any is made a Python object.
cdef struct Told:
    int seat
    Amount pot, amount, total, raise_by
    Amount to_call  # or NO_CHOICE
    bint all_in, could_raise
    const Cards* cards


cdef class Teller:
    cdef HandPlay play
    cdef tuple streets
    cdef object street
    cdef int run_out

    cdef int follow(self, HandPlay played, actions) except -1
    cdef int add(self, str kind, const Told* told, tuple contenders, message) except -1
    cdef int tell_chips(self, str kind, int seat, Amount pot, Amount amount, bint all_in) except -1
    cdef int tell_forced_bets(self) except -1
    cdef int tell(self, object text) except -1
    cdef int tell_bet(self, const Action* move, Amount cost) except -1
    cdef int tell_cards_or_talk(self, const Written* written, Amount pot, object text) except -1
