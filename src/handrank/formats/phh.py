"""The Poker Hand History standard: one hand in TOML (``.phh``), or many (``.phhs``)."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any

import tomli_w

from .._text_files import LONGEST_LINE
from ..table import Hand
from ._errors import FormatError
from ._limits import (
    LINE_TOO_LONG,
    LONGEST_HAND,
    TOO_DEEP,
    TOO_LONG,
    Lines,
    each_hand,
    lines_of,
    only_hand,
)
from ._phh_reader import to_hand
from ._phh_tables import Table, tables, whole_text
from ._phh_toml import parse_table
from ._phh_writer import to_table
from ._places import lines_down

__all__ = ["dumps", "loads"]

_PLACE = re.compile(r" \(at line (\d+), column (\d+)\)$")
_NUMBER_COLUMN = re.compile(r" = \[\n((?:  [-\w.+]+,\n){1,10})\]$", re.MULTILINE)


def loads(text: str) -> Hand:
    """Read one hand. For a file of many, use ``formats.read``."""
    lines = lines_of(text)
    whole = whole_text(text)
    return only_hand(_read_lines(lines) if whole is None else iter([_parsed(whole)]))


def dumps(hands: Hand | Iterable[Hand]) -> str:
    """Write a hand as a ``.phh`` file, or many as the numbered tables of a ``.phhs`` file."""
    return _text(to_table(hands)) if isinstance(hands, Hand) else "".join(_write_many(hands))


def _read_lines(lines: Lines) -> Iterator[Hand | FormatError]:
    for found in tables(lines):
        yield found if isinstance(found, FormatError) else _parsed(found)


def _parsed(table: Table) -> Hand | FormatError:
    line, name, text = table
    given: dict[str, Any] = {}
    try:
        given = parse_table(text, name)
        return to_hand(given)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        cause = _PLACE.sub(r": column \2", str(error))
        down = int(place[1]) - 1 if place else text.rstrip().count("\n")
        return FormatError(f"this is not valid TOML: {cause}", line + down)
    except RecursionError:
        return FormatError(TOO_DEEP, line)
    except ArithmeticError:
        return FormatError("a number is out of range", line)
    except (ValueError, TypeError) as error:
        return FormatError(str(error), line + lines_down(text, str(error), given.get("actions")))


def _write_many(hands: Iterable[Hand]) -> Iterator[str]:
    for number, hand in enumerate(each_hand(hands), 1):
        yield "\n" * (number > 1) + _text({str(number): to_table(hand)})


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
    if len(text) > LONGEST_LINE and max(map(len, text.split("\n"))) > LONGEST_LINE:
        raise FormatError(LINE_TOO_LONG)
    return text
