# distutils: extra_compile_args = -DHANDRANK_WIDE_AMOUNTS
from libc.stdint cimport int64_t

from handrank._chips.amounts cimport Amount

cdef extern from * nogil:
    """
    #ifndef HANDRANK_WIDE_AMOUNTS
    #error "this module counts a hand's money, so it must be built with wide amounts"
    #endif
    #define HANDRANK_MOST_STAKE INT64_C(1000000000000000)
    #define HANDRANK_MOST_STACK (10 * HANDRANK_MOST_STAKE)
    #define HANDRANK_MOST_RESULT (100 * HANDRANK_MOST_STACK)
    """
    # With nine places, these keep every sum and share within Decimal's default 28 digits.
    const int64_t MOST_STAKE "HANDRANK_MOST_STAKE"
    # The known stacks of a table share this limit, so that no win can take one of them past it.
    const int64_t MOST_STACK "HANDRANK_MOST_STACK"
    # Ten unknown stacks can each bet that much on every street.
    const int64_t MOST_RESULT "HANDRANK_MOST_RESULT"

# A count of decimal places, or AS_INT.
ctypedef int Places

cdef enum:
    AS_INT = -1
    # The longest text of an Amount.
    AMOUNT_LENGTH = 32

cdef enum Reading:
    AN_AMOUNT
    NOT_AN_AMOUNT
    TOO_LARGE
    TOO_FINE

# An amount, and the decimal places that it was written with.
cdef struct Figure:
    Amount amount
    Places places

cdef Reading read_digits(str text, Py_ssize_t start, Py_ssize_t stop, Figure* into) noexcept
cdef int read_money(object money, Figure* into) except -1
cdef object checked_money(object value, object field, int64_t most, bint negative, bint unknown)
cdef char* write_amount(char* end, Amount amount, int places) noexcept
cdef object money_of(Amount amount, int places)


cdef inline Amount amount_of(object money) except? -1:
    """The Amount of checked money."""
    cdef Figure figure
    read_money(money, &figure)
    return figure.amount
