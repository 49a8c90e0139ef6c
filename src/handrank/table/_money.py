"""Amounts: whole chips as ``int``, anything else as ``Decimal``."""

from decimal import ROUND_HALF_EVEN, Context, Decimal, DivisionByZero, InvalidOperation, Overflow
from operator import index
from typing import TypeAlias

from .._errors import quote
from ._errors import RecordError

Money: TypeAlias = int | Decimal

# Together these keep every sum and share within Decimal's default 28 digits.
LARGEST = 10**15
MOST_PLACES = 9
UNKNOWN_STACK = Decimal("Infinity")
CENT = Decimal("0.01")
# Python's defaults. Each thread has its own context, so work that is shared out must name one.
ARITHMETIC = Context(28, ROUND_HALF_EVEN, traps=[DivisionByZero, InvalidOperation, Overflow])


def as_money(value: object, field: str, *, signed: bool = False, unknown: bool = False) -> Money:
    """A float is read as its shortest decimal."""
    amount: Money
    if type(value) is int:
        amount = value
    elif isinstance(value, float | Decimal):
        amount = Decimal(repr(float(value))) if isinstance(value, float) else value
        if unknown and not amount.is_nan() and amount == UNKNOWN_STACK:
            return amount
        if not amount.is_finite():
            raise RecordError(f"{field} cannot be {value}")
    elif hasattr(value, "__index__") and not isinstance(value, bool):
        amount = index(value)
    else:
        raise TypeError(f"{field} must be a number, not {quote(value)}")
    if not (-LARGEST if signed else 0) <= amount <= LARGEST:
        raise RecordError(f"{field} must be from 0 to {LARGEST:,}, not {quote(value)}")
    if isinstance(amount, Decimal) and amount != round(amount, MOST_PLACES):
        raise RecordError(f"{field} has over {MOST_PLACES} decimal places: {quote(value)}")
    return amount


def money_text(amount: Money) -> str:
    return str(amount) if isinstance(amount, int) else format(amount, "f")


def plain_text(amount: Money) -> str:
    """The same text for 2, 2.0 and 2.00."""
    text = money_text(amount) if amount else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def smallest_chip(amount: Money) -> Money:
    if isinstance(amount, int):
        return 1
    return min(CENT, Decimal(1).scaleb(int(amount.normalize().as_tuple().exponent)))


def round_down(amount: Money, chip: Money) -> Money:
    return int(amount // chip) * chip


def divide(amount: Money, ways: int, chip: Money | None) -> list[Money]:
    """Equal shares, the first taking what is left over.

    With no stated chip, integers split in whole chips and decimals exactly, if they can.
    """
    if ways == 1:
        return [amount]
    share: Money
    if (
        chip is None
        and isinstance(amount, Decimal)
        and amount / ways == round(amount / ways, MOST_PLACES)
    ):
        share = amount / ways
    else:
        chip = chip or smallest_chip(amount)
        share = int(amount // (chip * ways)) * chip
    return [amount - share * (ways - 1), *[share] * (ways - 1)]


def half(amount: Money) -> Money:
    return amount // 2 if isinstance(amount, int) else amount / 2
