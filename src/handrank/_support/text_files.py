"""Reads text as people save it: any line ending; UTF-8, UTF-16, UTF-32 or Windows-1252."""

import codecs
import io
from collections.abc import Iterator
from typing import IO

from handrank._errors import ArgumentError

MAX_LINE_LENGTH = 100_000
_BLOCK = 1 << 16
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
    stream: IO[bytes], source: str, longest: int = MAX_LINE_LENGTH, *, in_pieces: bool = False
) -> Iterator[tuple[int, str]]:
    """Yield each line with its number from 1, as it arrives and in bounded memory.

    A line over ``longest`` is an error; or, with ``in_pieces``, may come as several of one number.
    """
    read = getattr(stream, "read1", stream.read)
    block = stream.read(4)
    encoding = _encoding(block)
    errors = _KEEP_BYTES if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    number = 0
    unfinished = ""
    while True:
        *lines, unfinished = (unfinished + decoder.decode(block, final=not block)).split("\n")
        if (len(unfinished) > longest and not in_pieces) or (unfinished and not block):
            lines.append(unfinished)
        for line in lines:
            number += 1
            if len(line) > longest and not in_pieces:
                raise ArgumentError(f"{source}, line {number} is over {longest:,} characters")
            yield number, line if line.isascii() else _mended(line)
        if not block:
            return
        if len(unfinished) > longest:
            yield number + 1, _mended(unfinished)
            unfinished = ""
        block = read(_BLOCK)


def _encoding(start: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of an ASCII character.
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def _mended(line: str) -> str:
    """A line that is not valid UTF-8 is taken to be Windows-1252."""
    raw = line.encode("utf-8", _KEEP_BYTES)
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")
