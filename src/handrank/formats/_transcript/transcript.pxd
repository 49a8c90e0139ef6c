cimport cython


@cython.final
@cython.no_gc
cdef class Seat:
    cdef str name
    cdef int number
    cdef object stack


@cython.final
@cython.no_gc
cdef class Entry:
    cdef readonly object line, amount
    cdef readonly str kind, name
    cdef readonly tuple cards
    cdef readonly bint all_in
    cdef str text  # what a player said
    cdef object stud_street  # for a marker, the index of the street that it would begin in stud


@cython.final
cdef class Transcript:
    cdef readonly object header, first_line, last_line
    cdef object table, seat_count, button_seat
    cdef int run_outs
    cdef readonly dict seats  # by name, as are the other dicts but raised_by
    cdef readonly list posts, entries, summary_boards
    cdef dict raised_by  # the X of "raises X to Y", by line
    # Whether an entry "puts in", "gives up" or "raises all in", which depend on earlier bets.
    cdef bint has_loose_entries
    cdef readonly dict shown, mucked, collected, returned, cashed_out, summary_wins
    # Where a player who cashed out still collects: what the room then adds, or takes back.
    cdef readonly dict cash_out_balances
    cdef readonly list passed_over  # the numbers of the lines that were not understood
    cdef readonly tuple total  # the pot, and all that the room took from it

    cdef set players_in(self)

cdef Entry new_entry(object line, str kind, str name, object amount)
cpdef str bracketed(tuple cards)
