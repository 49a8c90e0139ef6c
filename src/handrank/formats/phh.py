"""The Poker Hand History standard: one hand in TOML (``.phh``), or many (``.phhs``)."""

import re
import tomllib
from collections.abc import Iterable
from functools import partial
from typing import Any

import tomli_w

from handrank._support import MAX_LINE_LENGTH
from handrank.table import Hand
from handrank.table._money import exact_arithmetic

from ._errors import FormatError
from ._excerpts import Excerpt, Excerpts, only_hand
from ._limits import LINE_TOO_LONG, LONGEST_HAND, TOO_DEEP, TOO_LONG, Lines, lines_of
from ._phh_reader import to_hand
from ._phh_tables import Table, tables, whole_text
from ._phh_toml import parse_table
from ._phh_writer import to_table
from ._places import lines_down
from ._writing import join_hands

__all__ = ["dumps", "loads"]

_PLACE = re.compile(r" \(at line (\d+), column (\d+)\)$")
_NUMBER_COLUMN = re.compile(r" = \[\n((?:  [-\w.+]+,\n){1,10})\]$", re.MULTILINE)


def loads(text: str) -> Hand:
    """Read one hand. For a file of many, use ``formats.read``."""
    lines = lines_of(text)
    whole = whole_text(text)
    return only_hand(_cut(lines)) if whole is None else _parsed(whole)


def dumps(hands: Hand | Iterable[Hand]) -> str:
    """Write a hand as a ``.phh`` file, or many as the numbered tables of a ``.phhs`` file."""
    return _text(to_table(hands)) if isinstance(hands, Hand) else join_hands(hands, _write)


def _cut(lines: Lines) -> Excerpts:
    for found in tables(lines):
        if isinstance(found, FormatError):
            yield found
        else:
            yield Excerpt(found.line, len(found.text), partial(_parsed, found))


@exact_arithmetic
def _parsed(table: Table) -> Hand:
    line, name, text = table
    given: dict[str, Any] = {}
    try:
        given = parse_table(text, name)
        return to_hand(given)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        cause = _PLACE.sub(r": column \2", str(error))
        down = int(place[1]) - 1 if place else text.rstrip().count("\n")
        raise FormatError(f"this is not valid TOML: {cause}", line + down) from None
    except RecursionError:
        raise FormatError(TOO_DEEP, line) from None
    except ArithmeticError:
        raise FormatError("a number is out of range", line) from None
    except (ValueError, TypeError) as error:
        down = lines_down(text, str(error), given.get("actions"))
        raise FormatError(str(error), line + down) from None


def _write(hand: Hand, index: int) -> str:
    return "\n" * (index > 0) + _text({str(index + 1): to_table(hand)})


def _text(table: dict[str, Any]) -> str:
    try:
        text = tomli_w.dumps(table, indent=2)
        text.encode()
    except ValueError as error:
        raise FormatError(f"PHH cannot express the hand's extras: {error}") from None
    # The writer gives each entry of an array a line, which suits actions but not amounts.
    text = _NUMBER_COLUMN.sub(lambda found: f" = [{' '.join(found[1].split())[:-1]}]", text)
    if len(text) >= LONGEST_HAND:
        raise FormatError(TOO_LONG)
    if len(text) > MAX_LINE_LENGTH and max(map(len, text.split("\n"))) > MAX_LINE_LENGTH:
        raise FormatError(LINE_TOO_LONG)
    return text
