# How finely money divides. A step of zero stands for exact shares, and a rake in cents.

from libc.stdint cimport uint64_t

from handrank._core.assertions cimport assert_that
from handrank._core.rules.state cimport Amount, Setup


cdef inline Amount fitting(const Setup* setup, Amount step, Amount amount) noexcept nogil:
    """The step, or zero if whole chips were only inferred and the amount is finer."""
    return 0 if setup.unit > 1 and not setup.chip_is_stated and amount % setup.unit else step


cdef inline Amount finest_place(const Setup* setup, Amount amount) noexcept nogil:
    """A cent, or the value of the amount's last digit if that is less."""
    assert_that(setup.unit >= 100)
    cdef Amount place = setup.unit // 100
    while amount % place:
        place //= 10
    return place


cdef inline Amount step_for(const Setup* setup, Amount step, Amount amount) noexcept nogil:
    """The unit in which a part of this amount is rounded."""
    return fitting(setup, step, amount) or finest_place(setup, amount)


cdef inline Amount share_of(
    const Setup* setup, Amount step, Amount amount, int ways
) noexcept nogil:
    """One of some equal shares. Whoever is first also takes what is left over."""
    if ways == 1:
        return amount
    if not step:
        step = finest_place(setup, amount) if amount % ways else 1
    return amount // (step * ways) * step


cdef inline Amount part_of(Amount amount, Amount numerator, Amount denominator) noexcept nogil:
    """`amount * numerator // denominator`, whose product may be too large for 64 bits."""
    assert_that(amount >= 0 and numerator >= 0 and denominator > 0)
    if (amount | numerator) >> 31 == 0:
        return amount * numerator // denominator
    cdef uint64_t whole = amount // denominator, rest = amount % denominator
    cdef uint64_t quotient = 0, remainder = 0
    cdef int bit
    for bit in range(62, -1, -1):
        quotient, remainder = 2 * quotient, 2 * remainder
        if numerator >> bit & 1:
            quotient, remainder = quotient + whole, remainder + rest
        while remainder >= <uint64_t>denominator:
            quotient, remainder = quotient + 1, remainder - denominator
    return quotient
