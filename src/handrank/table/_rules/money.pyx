# optimise: -O2
"""Checks amounts, and converts them between text, Python's numbers and the engine's Amounts."""

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.unicode cimport PyUnicode_DecodeASCII

from handrank._chips.amounts cimport UNIT, UNLIMITED

from decimal import Decimal

from handrank._errors import quote
from handrank.table._errors import wrong_value
from handrank.table._rules.decimals import UNKNOWN_STACK, as_number

cdef enum:
    MOST_PLACES = 9
    # Any more digits before the point are over MOST_RESULT.
    MOST_DIGITS = 19

cdef object DECIMAL = Decimal
MAX_PLACES = <int>MOST_PLACES
MAX_STACK = MOST_STACK


cdef Reading read_digits(str text, Py_ssize_t start, Py_ssize_t stop, Figure* into) noexcept:
    """Read the part of a text that is digits, with at most one point and no sign."""
    cdef unsigned long long whole = 0
    cdef int whole_digits = 0, billionths = 0, place = UNIT, places = AS_INT, digit
    cdef Reading reading = AN_AMOUNT
    cdef Py_ssize_t at
    for at in range(start, stop):
        digit = <int>text[at] - c"0"
        if digit == c"." - c"0" and places == AS_INT:
            places = 0
        elif not 0 <= digit <= 9:
            return NOT_AN_AMOUNT
        elif places == AS_INT:
            whole = 10 * whole + digit
            whole_digits += whole_digits > 0 or digit > 0
        elif places < MOST_PLACES:
            place //= 10
            billionths, places = billionths + digit * place, places + 1
        elif digit:
            reading = TOO_FINE
    if stop - start == (places != AS_INT):
        return NOT_AN_AMOUNT
    into.amount, into.places = <Amount>whole * UNIT + billionths, places
    return TOO_LARGE if whole_digits > MOST_DIGITS else reading


cdef int read_money(object money, Figure* into) except -1:
    """Read an int or a Decimal, and return the Reading. Infinity is UNLIMITED."""
    cdef int overflow = 0
    if type(money) is int:
        into.amount = <Amount>PyLong_AsLongLongAndOverflow(money, &overflow) * UNIT
        into.places = AS_INT
        return TOO_LARGE if overflow else AN_AMOUNT
    # Its text is the quickest way to the digits of a Decimal, and owes nothing to the context.
    cdef str text = str(money)
    cdef bint negative = text[0] == "-"
    cdef Reading reading = read_digits(text, negative, len(text), into)
    if reading == NOT_AN_AMOUNT:
        into.amount, into.places = 0, AS_INT
        if text == "Infinity":
            into.amount = UNLIMITED
        if not money.is_finite():
            return NOT_AN_AMOUNT
        if abs(money.adjusted()) > 2 * MOST_DIGITS:  # Too long to write out.
            return AN_AMOUNT if not money else TOO_FINE if money.adjusted() < 0 else TOO_LARGE
        text = format(money, "f")
        reading = read_digits(text, negative, len(text), into)
    into.amount, into.places = -into.amount if negative else into.amount, max(into.places, 0)
    return reading


cdef object checked_money(object value, object field, int64_t most, bint negative, bint unknown):
    """An amount that a caller gave, as an int or a Decimal. The flags allow those kinds."""
    cdef Figure figure
    money = value if type(value) is int or type(value) is DECIMAL else as_number(value, field)
    cdef int reading = read_money(money, &figure)
    cdef Amount limit = <Amount>most * UNIT
    if reading == NOT_AN_AMOUNT:
        if unknown and figure.amount == UNLIMITED:
            return money
        raise wrong_value(field, f"cannot be {value}")
    if reading == TOO_LARGE or not (-limit if negative else 0) <= figure.amount <= limit:
        raise wrong_value(field, f"must be from 0 to {<object>most:,}, not {quote(value)}")
    if reading == TOO_FINE:
        raise wrong_value(field, f"has over {MAX_PLACES} decimal places: {quote(value)}")
    return money


def as_money(value, field, *, bint negative=False, int64_t most=MOST_STAKE):
    """Check an amount that a caller gave. A float is read as its shortest decimal."""
    return checked_money(value, field, most, negative, False)


cdef inline int64_t whole_part(Amount amount) noexcept:
    # Nearly every amount fits in 64 bits, where the compiler divides by multiplying.
    if amount == <Amount><int64_t>amount:
        return <int64_t>amount // UNIT
    return <int64_t>(amount // UNIT)


cdef char* write_amount(char* end, Amount amount, int places) noexcept:
    """Write an amount with these decimal places, or more if it needs them; return the new end."""
    if amount < 0:
        end[0], amount = c"-", -amount
        end += 1
    cdef int64_t whole = whole_part(amount), rest = whole // 10
    cdef int billionths = <int>(amount - <Amount>whole * UNIT), place = UNIT, digits = 1, at
    while rest:
        digits, rest = digits + 1, rest // 10
    for at in reversed(range(digits)):
        end[at], whole = c"0" + whole % 10, whole // 10
    end += digits
    if billionths or places > 0:
        end[0] = c"."
        end += 1
    while billionths or places > 0:
        place //= 10
        end[0], billionths, places = c"0" + billionths // place, billionths % place, places - 1
        end += 1
    return end


cdef object money_of(Amount amount, int places):
    """An Amount as a Decimal with at least these places. Zero, and a whole AS_INT, is an int."""
    cdef char text[<int>AMOUNT_LENGTH]
    if amount > UNLIMITED >> 1:
        return UNKNOWN_STACK
    cdef int64_t whole = whole_part(amount)
    if not amount or (places == AS_INT and amount == <Amount>whole * UNIT):
        return whole
    return DECIMAL(PyUnicode_DecodeASCII(text, write_amount(text, amount, places) - text, NULL))
