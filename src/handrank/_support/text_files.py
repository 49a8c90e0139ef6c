"""Reads text as people save it: any line ending; UTF-8, UTF-16, UTF-32 or Windows-1252."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import IO

from handrank._errors import ArgumentError

MAX_LINE_LENGTH = 100_000
# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_KEEP_BYTES = "surrogateescape"


def numbered_lines(
    stream: IO[bytes], source: str, max_length: int = MAX_LINE_LENGTH, *, in_pieces: bool = False
) -> Iterator[tuple[int, str]]:
    """Yield each line with its number from 1, as it arrives and in bounded memory.

    A line over ``max_length`` is an error. With ``in_pieces`` it comes instead as several pieces
    that share a number, all but the last being over that length.
    """
    start = stream.read(4)
    encoding = _encoding(start)
    errors = _KEEP_BYTES if encoding.startswith("utf-8") else "replace"
    text = io.TextIOWrapper(_Rewound(start, stream), encoding, errors)  # type: ignore[type-var]
    number = 1
    for piece in iter(partial(text.readline, max_length + 1), ""):
        line = piece.removesuffix("\n")
        unfinished = len(line) > max_length
        if unfinished and not in_pieces:
            raise ArgumentError(f"{source}, line {number} is over {max_length:,} characters")
        yield number, line if line.isascii() else _mended(line)
        if not unfinished:
            number += 1


class _Rewound(io.BufferedIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek. It never closes it."""

    closed = False  # TextIOWrapper asks at every line, and the inherited property is slow.

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start = start
        self._read = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1, /) -> bytes:
        start, self._start = self._start, b""
        return start or self._read(size)


def _encoding(start: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of an ASCII character.
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def _mended(line: str) -> str:
    """Decode a line again as Windows-1252 if it is not valid UTF-8."""
    raw = line.encode("utf-8", _KEEP_BYTES)
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")
