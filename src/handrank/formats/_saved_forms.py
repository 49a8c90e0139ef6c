"""Undoes what other programs do to JSON and PHH: floats for numbers, and the marks of pasting."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from handrank._errors import quote
from handrank.table._interface import MAX_PLACES, Fields, about, local_time, plain_text

from ._errors import FormatError

_FENCE = re.compile(r"[\s\ufeff]*+(?:`{3,}+|~{3,}+)[ \t]*+(\w*+)\s*+$")

_INTEGERS = (
    *("seats", "seat_count", "button", "intents", "inactive", "run_outs", "timestamp"),
    *("game_id", "table", "hand", "venue_ids", "seed"),
)
_AMOUNTS = (
    *("starting_stacks", "blinds_or_straddles", "antes", "dead_blinds", "stakes", "min_bet"),
    *("small_bet", "big_bet", "bring_in", "betting_cap", "chip", "rake_percentage", "rake_cap"),
    *("time_limit", "rake", "total_pot"),
)
_RESULTS = ("finishing_stacks", "winnings")
# A float holds every integer below this, and may have lost the last digits of any other.
_EXACT_IN_A_FLOAT = 2**53
# A float that is not the short decimal it stands for is printed with at least this many digits.
_NOISY_DIGITS = 14
_LONG_BET = re.compile(r"(\s*\w+\s+\w+\s+)([0-9]{1,17}\.[0-9]{10,40})(?![^\s#])")


def fence_language(line: str) -> str | None:
    """The language named by a Markdown fence, in lower case; ``None`` for any other line."""
    fence = _FENCE.match(line)
    return fence[1].lower() if fence else None


def parsed_as_pasted(parse: Callable[[str], Any], text: str) -> Any:
    """Parse a text, taking no-break spaces for spaces if they are what a web page made of those."""
    try:
        return parse(text)
    except ValueError as error:
        if type(error) is ValueError:  # No parser's own error, but Python's limit on an integer.
            raise OverflowError from None
        if "\xa0" not in text:
            raise
    return parse(text.replace("\xa0", " "))


def without_float_marks(fields: Fields) -> Fields:
    """The fields with a seat of 2.0 as 2, and an amount of 100.30000000000001 as 100.3."""
    mended = dict(fields)
    for names, mend in ((_INTEGERS, as_integer), (_AMOUNTS, _amount), (("actions",), _action)):
        for name in fields.keys() & names:
            value = fields[name]
            mended[name] = list(map(mend, value)) if isinstance(value, list) else mend(value)
    for name in _RESULTS:
        if isinstance(fields.get(name), list):
            mended[name] = _shares(fields[name])
    return mended


def check_time(text: str | None) -> None:
    """Refuse a ``time`` that is neither a date with its year first, nor a time of day."""
    if text and local_time(text, None) is None and local_time(f"2000-01-01T{text}", None) is None:
        cause = f"time must be valid and year first, like 2024-01-31T10:00:00, not {quote(text)}"
        raise about(FormatError(cause), "time")


def as_integer(value: Any) -> Any:
    """A number such as 2.0 as an ``int``. Anything else, even 3.4e9, is left to be refused."""
    exact = _is_ordinary(value) and int(value.as_tuple().exponent) <= 0
    return int(value) if exact and value == int(value) else value


def _is_ordinary(value: object) -> bool:
    return isinstance(value, Decimal) and value.is_finite() and value.copy_abs() < _EXACT_IN_A_FLOAT


def _is_noisy(value: Any) -> bool:
    long = _is_ordinary(value) and len(value.as_tuple().digits) >= _NOISY_DIGITS
    return long and value != round(value, MAX_PLACES)


def _rounded(value: Decimal) -> Decimal:
    return Decimal(plain_text(round(value, MAX_PLACES)))


def _amount(value: Any) -> Any:
    return _rounded(value) if _is_noisy(value) else value


def _shares(values: list[Any]) -> list[Any]:
    """Amounts rounded so that their sum is kept, as the thirds of a split pot need."""
    shares, carried = [], Decimal(0)
    for value in values:
        shares.append(_rounded(value + carried) if _is_noisy(value) else value)
        if _is_noisy(value):
            carried += value - shares[-1]
    return shares


def _action(text: Any) -> Any:
    bet = _LONG_BET.match(text) if isinstance(text, str) else None
    if bet is None or bet[1].split()[1].lower() == "m" or not _is_noisy(Decimal(bet[2])):
        return text
    return f"{bet[1]}{_rounded(Decimal(bet[2])):f}{text[bet.end() :]}"
