"""MonkerSolver's ``.rng`` files: a hand on one line, and ``weight;ev`` on the next."""

import re
from collections.abc import Iterator

from handrank._errors import RangeError, quote

from .notation import MAX_TEXT_LENGTH, NUMBER

_FIGURES = rf"({NUMBER})[ \t]*;[ \t]*(?:[-+]?(?:{NUMBER}|infinity|nan))?"
# No other range has a weight at the start of its second line: the class 22 is over 1.
_START = re.compile(r"[\s\ufeff]*[\w()]+[ \t]*[\r\n]\s*(?:[01]|\d*[.,]\d+(?:[eE]-?\d+)?)[ \t]*;")
_SECOND_LINE = re.compile(_FIGURES, re.ASCII | re.IGNORECASE)
_CLASSES = re.compile(r"[2-9]+,[2-9]+[ \t]*;")


def is_rng(text: str) -> bool:
    """Say whether the text starts as a ``.rng`` file does."""
    start = len(text) <= MAX_TEXT_LENGTH and _START.match(text)
    return bool(start and not _CLASSES.search(start[0]))


def rng_entries(text: str) -> Iterator[tuple[int, str, float]]:
    """Give each hand's line number, text and weight."""
    stripped = map(str.strip, text.replace("\ufeff", "").splitlines())
    lines = ((number, line) for number, line in enumerate(stripped, start=1) if line)
    for number, hand in lines:
        below, figures = next(lines, (0, ""))
        if not figures:
            raise RangeError(f"cannot read {quote(hand)} at line {number}: no weight follows it")
        found = _SECOND_LINE.fullmatch(figures)
        if not found or float(found[1]) > 1:
            raise RangeError(
                f"cannot read {quote(figures)} at line {below}: after each hand, a .rng file has "
                "a weight from 0 to 1 and a value, as in 0.5;250.0"
            )
        yield number, hand, float(found[1])
