"""Amounts: whole chips as ``int``, anything else as ``Decimal``."""

import decimal
from collections.abc import Callable
from decimal import Decimal, getcontext, setcontext
from functools import wraps
from operator import index
from typing import ParamSpec, TypeAlias, TypeVar

from handrank._errors import quote

from .._errors import wrong_type, wrong_value

Money: TypeAlias = int | Decimal

# Together these keep every sum and share within Decimal's default 28 digits.
MAX_AMOUNT = 10**15
MAX_RESULT = 10 * MAX_AMOUNT  # One player may win the largest stack from every other.
MAX_PLACES = 9
UNKNOWN_STACK = Decimal("Infinity")
CENT = Decimal("0.01")
# Python's defaults, spelt out because a program can change them.
_ARITHMETIC = decimal.Context(
    prec=28,
    rounding=decimal.ROUND_HALF_EVEN,
    Emin=-999_999,
    Emax=999_999,
    capitals=1,
    clamp=0,
    traps=[decimal.DivisionByZero, decimal.InvalidOperation, decimal.Overflow],
)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def exact_arithmetic(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run a function under our own decimal context, whatever precision its caller has set."""

    @wraps(function)
    def in_our_context(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        callers = getcontext()
        if callers is _ARITHMETIC:
            return function(*args, **kwargs)
        setcontext(_ARITHMETIC)
        try:
            return function(*args, **kwargs)
        finally:
            setcontext(callers)

    return in_our_context


def as_money(
    value: object,
    field: str,
    *,
    signed: bool = False,
    unknown: bool = False,
    most: int = MAX_AMOUNT,
) -> Money:
    """Check an amount that a caller gave. A float is read as its shortest decimal."""
    amount: Money
    if type(value) is int:
        amount = value
    elif isinstance(value, float | Decimal):
        amount = Decimal(repr(float(value))) if isinstance(value, float) else value
        if unknown and not amount.is_nan() and amount == UNKNOWN_STACK:
            return amount
        if not amount.is_finite():
            raise wrong_value(field, f"cannot be {value}")
    elif hasattr(value, "__index__") and not isinstance(value, bool):
        amount = index(value)
    else:
        raise wrong_type(field, f"must be a number, not {quote(value)}")
    if not (-most if signed else 0) <= amount <= most:
        raise wrong_value(field, f"must be from 0 to {most:,}, not {quote(value)}")
    if isinstance(amount, Decimal) and amount != round(amount, MAX_PLACES):
        raise wrong_value(field, f"has over {MAX_PLACES} decimal places: {quote(value)}")
    return amount


def money_text(amount: Money) -> str:
    return str(amount) if isinstance(amount, int) else format(amount, "f")


def plain_text(amount: Money) -> str:
    """The same text for 2, 2.0 and 2.00."""
    text = money_text(amount) if amount else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def finest_place(amount: Money) -> Decimal:
    """A cent, or the value of the amount's last digit if that is less."""
    return min(CENT, Decimal(1).scaleb(int(Decimal(amount).normalize().as_tuple().exponent)))


def round_down(amount: Money, chip: Money) -> Money:
    return int(amount // chip) * chip
