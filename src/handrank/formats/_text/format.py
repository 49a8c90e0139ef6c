"""What each format of hand history offers to the rest of the package."""

import re
from collections.abc import Callable
from typing import NamedTuple

from handrank.table import Hand

from .hand_texts import HandTexts
from .limits import Lines


class Format(NamedTuple):
    title: str
    """Its name in a message."""
    is_first_line: Callable[[str], bool]
    """Whether a line, stripped, shows that a file is in this format."""
    split: Callable[[Lines], HandTexts]
    """Cuts a file's lines into the texts of its hands."""
    write_alone: Callable[[Hand], str]
    """The text of a file that holds just this hand."""
    write_among: Callable[[Hand, int], str]
    """The text of a hand that has this many before it in its file."""
    fresh_start: re.Pattern[bytes]
    """Its group is a line at which ``split`` starts afresh, provided that it is a first line."""
    hides_starts: Callable[[bytearray], object] = lambda data: False
    """Whether these bytes may leave ``split`` within something, where that does not hold."""
    after_comments: bool = False
    """Whether lines that start with ``#`` may come before its first line."""
    after_preamble: bool = False
    """Whether any other text may, such as the start of an e-mail."""
