from handrank._core.rules.state cimport Amount, Setup

cdef enum:
    DOES_NOT_FIT = -2
    WRITTEN_AS_INT = -1

cdef Amount scaled(object money, Amount unit, int* places) except? -1
cdef object as_money(Amount amount, Amount unit, int places)
cdef int read_setup(Setup* into, object setup, object hand) except -1
