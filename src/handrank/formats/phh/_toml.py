"""Turns TOML text into hands, and hands into TOML text."""

import re
from decimal import Decimal
from functools import partial
from itertools import dropwhile
from typing import Any

import tomli
import tomli_w

from handrank._support import MAX_LINE_LENGTH
from handrank.table import Hand
from handrank.table._interface import exact_arithmetic

from .._errors import FormatError
from .._saved_forms import parsed_as_pasted
from .._text import (
    LINE_TOO_LONG,
    MAX_HAND_LENGTH,
    TOO_DEEP,
    TOO_LONG,
    HandText,
    HandTexts,
    Lines,
    placed,
)
from ._fields import SHARED
from ._reader import to_hand
from ._splitting import TomlTable, check_brackets, tables
from ._writer import to_table

_NUMBER_COLUMN = re.compile(r" = \[\n((?:  [-\w.+]+,\n){1,10})\]$", re.MULTILINE)
_OUR_LAYOUT = re.compile(
    r'(?:\[\d+\]\n)?variant = ".*"\nante_trimming_status = \w+\nantes = .*\n'
    r'(?:\w+ = .*\n){2,6}actions = \[(?:\]|\n  ")'
)
_NAN = Decimal("nan")  # Always this one, since nan is equal only to its very self.


def split_phh(lines: Lines) -> HandTexts:
    for found in tables(lines):
        if isinstance(found, FormatError):
            yield found
        else:
            yield HandText(found.line, len(found.text), partial(parse_hand, found))


@exact_arithmetic
def parse_hand(table: TomlTable) -> Hand:
    """Read the text of one hand, or raise ``FormatError`` with the line at fault."""
    line, name, text = table
    given: dict[str, Any] = {}
    try:
        check_brackets(text)
        given = parsed_as_pasted(_parse_toml, text)
        if name is not None:
            if len(given) > 1:
                raise FormatError(f"the table [{name}] is followed by one that is not a hand")
            (given,) = given.values()
        return to_hand(given, _is_laid_out_as_ours(text, given))
    except tomli.TOMLDecodeError as error:
        at_end = error.pos >= len(error.doc)
        place = " (at end of document)" if at_end else f": column {error.colno}"
        down = text.rstrip().count("\n") if at_end else error.lineno - 1
        raise FormatError(f"this is not valid TOML: {error.msg}{place}", line + down) from None
    except RecursionError:
        raise FormatError(TOO_DEEP, line) from None
    except ArithmeticError:
        raise FormatError("a number is out of range", line) from None
    except (ValueError, TypeError) as error:
        raise placed(error, text, line, given, {"ante_trimming": "ante_trimming_status"}) from None


def _is_laid_out_as_ours(text: str, given: dict[str, Any]) -> bool:
    """Whether handrank wrote the text. Its releases need leave no other mark."""
    if not _OUR_LAYOUT.match(text):
        return False
    after_standard = dropwhile(lambda key: not key.startswith("_"), given)
    return set(after_standard).isdisjoint(SHARED)


def _exact(text: str) -> Decimal:
    return _NAN if text.endswith("nan") else Decimal(text)


_parse_toml = partial(tomli.loads, parse_float=_exact)


def write_phh(hand: Hand) -> str:
    return _text(to_table(hand))


def write_phhs(hand: Hand, index: int) -> str:
    return "\n" * (index > 0) + _text({str(index + 1): to_table(hand)})


def _text(table: dict[str, Any]) -> str:
    try:
        text = tomli_w.dumps(table, indent=2)
        text.encode()
    except ValueError as error:
        raise FormatError(f"PHH cannot express the hand's extras: {error}") from None
    # The writer gives each entry of an array a line, which suits actions but not amounts.
    text = _NUMBER_COLUMN.sub(lambda found: f" = [{' '.join(found[1].split())[:-1]}]", text)
    if len(text) >= MAX_HAND_LENGTH:
        raise FormatError(TOO_LONG)
    if len(text) > MAX_LINE_LENGTH and max(map(len, text.split("\n"))) > MAX_LINE_LENGTH:
        raise FormatError(LINE_TOO_LONG)
    return text
