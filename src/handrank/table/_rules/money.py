"""Amounts: whole chips as ``int``, anything else as ``Decimal``."""

import decimal
from collections.abc import Callable
from decimal import Decimal, getcontext, setcontext
from functools import wraps
from numbers import Rational, Real
from operator import index
from typing import ParamSpec, SupportsIndex, TypeAlias, TypeVar

from handrank._errors import quote

from .._errors import wrong_type, wrong_value

Money: TypeAlias = int | Decimal

# Together these keep every sum and share within Decimal's default 28 digits.
MAX_AMOUNT = 10**15
# The known stacks of a table share this limit, so that no win can take one of them past it.
MAX_STACK = 10 * MAX_AMOUNT
# Ten unknown stacks can each bet that much on every street.
MAX_RESULT = 100 * MAX_STACK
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
    elif isinstance(value, Decimal) or is_float(value):
        amount = value if isinstance(value, Decimal) else shortest_decimal(value)
        if unknown and not amount.is_nan() and amount == UNKNOWN_STACK:
            return amount
        if not amount.is_finite():
            raise wrong_value(field, f"cannot be {value}")
    elif isinstance(value, SupportsIndex) and _is_one_integer(value):
        amount = index(value)
    else:
        raise wrong_type(field, f"must be a number, not {quote(value)}")
    if not (-most if signed else 0) <= amount <= most:
        raise wrong_value(field, f"must be from 0 to {most:,}, not {quote(value)}")
    if isinstance(amount, Decimal) and amount != round(amount, MAX_PLACES):
        raise wrong_value(field, f"has over {MAX_PLACES} decimal places: {quote(value)}")
    return amount


def is_float(value: object) -> bool:
    """Whether a value is a float of Python's, or of any width that NumPy has."""
    return isinstance(value, Real) and not isinstance(value, Rational)


def shortest_decimal(number: object) -> Decimal:
    """The shortest decimal that gives a float back at its own width: float32's 0.1 is 0.1."""
    if isinstance(number, float):
        return Decimal(repr(float(number)))
    return Decimal(repr(float(str(number))))


def _is_one_integer(value: object) -> bool:
    """Whether a value that has ``__index__`` is neither a truth value nor some other array."""
    kind = getattr(getattr(value, "dtype", None), "kind", "i")
    return not isinstance(value, bool) and kind in "iu" and not getattr(value, "ndim", 0)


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
