"""The formats of hand histories: how each is recognised, and the kinds of file that it writes."""

from itertools import chain
from typing import NamedTuple

from ._errors import FormatError
from ._saved_forms import fence_language
from ._text import MAX_HAND_LENGTH, Format, Lines, foreign_cause, markup_kind
from .json._interface import JSON
from .phh._interface import PHH
from .pokerstars._interface import POKERSTARS

FORMATS = (JSON, PHH, POKERSTARS)
_MAX_PREAMBLE_LINES = 1000
_SAYS_NOTHING = ("", "text", "txt")


class FileType(NamedTuple):
    """A kind of file that can be written."""

    format: Format
    suffix: str
    type_for_many: str | None = None
    """For a file that holds one hand, the name of the type that holds more."""


FILE_TYPES = {
    "json": FileType(JSON, ".json", "jsonl"),
    "jsonl": FileType(JSON, ".jsonl"),
    "phh": FileType(PHH, ".phh", "phhs"),
    "phhs": FileType(PHH, ".phhs"),
    "pokerstars": FileType(POKERSTARS, ".txt"),
}
# The files of a folder that are read. Their contents decide the format.
SUFFIXES = (".txt", ".json", ".jsonl", ".ndjson", ".phh", ".phhs", ".log", ".hh")


def format_of(lines: Lines) -> tuple[Format, Lines]:
    """The format that a file's opening lines show, and the lines to give its splitter."""
    seen: list[tuple[int, str]] = []
    fence: list[tuple[int, str]] = []
    size, first = 0, None
    for number, line in lines:
        if not (text := line.strip().lstrip("\ufeff")):
            continue
        if not (seen or fence) and fence_language(text) in _SAYS_NOTHING:
            fence.append((number, line))  # The next line tells the format.
            continue
        if seen and seen[-1][0] == number:  # The rest of an over-long line, in no known format.
            continue
        seen.append((number, line))
        size += len(line)
        if not text.startswith("#"):
            for each in FORMATS:
                in_place = len(seen) == 1 or (each.after_comments and first is None)
                if (in_place or each.after_preamble) and each.is_first_line(text):
                    return each, chain(fence, seen, lines)
            if foreign_cause(text):  # The splitter names it, and finds any hands that follow.
                return POKERSTARS, chain(fence, seen, lines)
            first = first or number
        if len(seen) > _MAX_PREAMBLE_LINES or size > MAX_HAND_LENGTH:
            break
    if not (seen := seen or fence):
        raise FormatError("the file is empty")
    *others, last = (each.title for each in FORMATS)
    cause = f"this is not a {', '.join(others)} or {last} hand history"
    if kind := markup_kind(seen[0][1].strip()):
        cause += f", but {kind}"
    raise FormatError(cause, first or seen[0][0])
