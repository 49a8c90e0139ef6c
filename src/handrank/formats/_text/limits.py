"""How much text the readers will hold, and the lines that they take."""

import re
from collections.abc import Iterator

from handrank._errors import quote
from handrank._support import MAX_LINE_LENGTH
from handrank.table._interface import MAX_NESTING

Line = tuple[int, str]
Lines = Iterator[Line]

MAX_HAND_LENGTH = 2_000_000
TOO_LONG = f"the hand is over {MAX_HAND_LENGTH:,} characters"
LINE_TOO_LONG = f"the line is over {MAX_LINE_LENGTH:,} characters"
TOO_DEEP = f"the hand is nested over {MAX_NESTING} deep"
_LINE_END = re.compile(r"\r\n?|\n")


def lines_of(text: str) -> Lines:
    if not isinstance(text, str):
        raise TypeError(f"a hand history is text, not {quote(text)}")
    return enumerate(_LINE_END.split(text) if "\r" in text else text.split("\n"), 1)
