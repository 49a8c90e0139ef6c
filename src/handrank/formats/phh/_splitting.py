"""Cuts a stream of TOML into the texts of its hands, holding only one at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrank._support import MAX_LINE_LENGTH
from handrank.table._interface import MAX_NESTING

from .._errors import FormatError
from .._saved_forms import fence_language
from .._text import LINE_TOO_LONG, MAX_HAND_LENGTH, TOO_DEEP, TOO_LONG, Lines

TABLE_HEADER = re.compile(r"""\s*\[\s*(?:([\w-]+)|"((?:[^"\\]|\\.)*)"|'([^']*)')\s*\]\s*(?:#|$)""")
_QUOTED = re.compile(r"""\"\"\"|'''|"(?:[^"\\]|\\.)*+"?|'[^']*+'?|#.*""")
_STRING_ENDS = {
    '"""': re.compile(r'(?:[^"\\]|\\.|"(?!""))*+"{3,5}'),
    "'''": re.compile(".*?'{3,5}"),
}
# The parser's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"(?<![\w-])(?:[\w-]++\s*+\.\s*+){{{MAX_NESTING + 3}}}")
_STRING_OR_BRACKET = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|#[^\n]*|'''
    r"""'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|[][{}]""",
    re.DOTALL,
)
_MAX_BRACKET_DEPTH = 3 * MAX_NESTING


class TomlTable(NamedTuple):
    line: int
    name: str | None
    """``None`` for a hand that has a file to itself."""
    text: str


def tables(lines: Lines) -> Iterator[TomlTable | FormatError]:
    kept: list[str] = []
    name: str | None = None
    fault: FormatError | None = None
    first = size = previous = 0
    quotes = last = ""
    for number, line in lines:
        line = line.lstrip("\ufeff\x1a")
        text = line.strip()
        if text[:1] in "`~" and not quotes and fence_language(text) is not None:
            if first:
                yield fault or TomlTable(first, name, "\n".join(kept))
            kept, name, fault, first, size = [], None, None, 0, 0
            continue
        if text[:1] == "[" and not quotes and (header := TABLE_HEADER.match(line)):
            title = header[header.lastindex or 0]
            # After a hand that is cut short, a bare name at the margin starts the next.
            in_array = (line[0] != "[" or not header[1]) and last.endswith((",", "["))
            subtable = first and name is None and not title.isdigit()
            if not (in_array or subtable):
                if first:
                    yield fault or TomlTable(first, name, "\n".join(kept))
                kept, name, fault, first, size = [], title, None, 0, 0
        if len(line) > MAX_LINE_LENGTH:
            fault, first = fault or FormatError(LINE_TOO_LONG, number), first or number
        if not first:
            if not text or text[0] == "#":
                continue
            first, previous = number, number - 1
        size += len(line) + 1
        if size > MAX_HAND_LENGTH:
            fault, quotes = fault or FormatError(TOO_LONG, first), ""
        elif len(line) > MAX_LINE_LENGTH:
            continue
        elif quotes or '"""' in line or "'''" in line:
            quotes = _open_quotes(line, quotes)
        if not fault and line.count(".") > MAX_NESTING and not quotes and _is_deep(line):
            fault = FormatError(TOO_DEEP, number)
        if not fault:
            kept.append("\n" * (number - previous - 1) + line)
        previous, last = number, text or last
    if first:
        yield fault or TomlTable(first, name, "\n".join(kept))


def check_brackets(text: str) -> None:
    """Refuse deep nesting, on which the compiled parser would overflow a small thread's stack."""
    if text.count("[") + text.count("{") > _MAX_BRACKET_DEPTH:
        depth = 0
        for found in _STRING_OR_BRACKET.findall(text):
            depth += (found in "[{") - (found in "]}")
            if depth > _MAX_BRACKET_DEPTH:
                raise RecursionError


def _is_deep(line: str) -> bool:
    return bool(_DEEP_KEY.search(_QUOTED.sub("x", line)))


def _open_quotes(line: str, quotes: str) -> str:
    """The quotes of a string that runs on past this line. Text within one is never a header."""
    at = 0
    while found := _STRING_ENDS[quotes].match(line, at) if quotes else _QUOTED.search(line, at):
        at, quotes = found.end(), found[0] if not quotes and found[0] in _STRING_ENDS else ""
    return quotes
