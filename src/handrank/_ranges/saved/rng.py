"""MonkerSolver's ``.rng`` files: a hand on one line, and ``weight;ev`` on the next."""

import re

from handrank._errors import RangeError, quote
from handrank._support import lazy_pattern

from ..letters import NUMBER
from .table import Table

# No other range has a weight at the start of its second line: the class 22 is over 1.
_START = lazy_pattern(
    r"\s*[\w()]+[ \t]*[\r\n]\s*(?:[01](?:,\d+)?|\d*\.\d+)(?:[eE]-?\d+)?[ \t]*(?:[;\r\n]|$)"
)
_FIGURES = lazy_pattern(
    rf"({NUMBER})[ \t]*(?:;[ \t]*(?:[-+]?(?:{NUMBER}|infinity|nan))?)?", re.ASCII | re.IGNORECASE
)


def is_rng(text: str) -> bool:
    return bool(_START.match(text))


def table_of_rng(text: str) -> Table:
    stripped = map(str.strip, text.splitlines())
    lines = ((number, line) for number, line in enumerate(stripped, start=1) if line)
    hands, weights, numbers = [], [], []
    for number, hand in lines:
        below, figures = next(lines, (0, ""))
        if not figures:
            raise RangeError(f"cannot read {quote(hand)} at line {number}: no weight follows it")
        found = _FIGURES.fullmatch(figures.replace(",", "."))
        if not found or float(found[1]) > 1:
            raise RangeError(
                f"cannot read {quote(figures)} at line {below}: after each hand, a .rng file has "
                "a weight from 0 to 1, and perhaps a value, as in 0.5;250.0"
            )
        hands.append(hand)
        weights.append(found[1])
        numbers.append(number)
    return Table(hands, weights, numbers, is_rng=True)
