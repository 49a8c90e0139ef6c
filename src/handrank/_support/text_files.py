"""Reads text as people save it: any line ending; UTF-8, UTF-16, UTF-32 or Windows-1252."""

import codecs
import io
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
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
_CHUNK = 16_384
_KEEP_BYTES = "surrogateescape"


def numbered_lines(
    stream: IO[bytes], source: str, max_length: int = MAX_LINE_LENGTH, *, in_pieces: bool = False
) -> Iterator[tuple[int, str]]:
    """Yield each line with its number from 1, as it arrives and in bounded memory.

    A line over ``max_length`` is an error. With ``in_pieces`` it comes instead as several pieces
    that share a number, all but the last being over that length.
    """
    return chain.from_iterable(_runs_of_lines(stream, source, max_length, in_pieces))


def _runs_of_lines(
    stream: IO[bytes], source: str, max_length: int, in_pieces: bool
) -> Iterator[Iterable[tuple[int, str]]]:
    """Lines come in runs, so that no Python code runs for each of them."""
    number, rest = 1, ""
    for text in _decoded(stream):
        *lines, rest = (text := rest + text).split("\n")
        if len(text) <= max_length:
            yield enumerate(lines if text.isascii() else map(_mended, lines), number)
            number += len(lines)
            continue
        for index, line in enumerate([*lines, rest]):
            while len(line) > max_length:
                if not in_pieces:
                    cause = f"line {number} is over {max_length:,} characters"
                    raise ArgumentError(f"{source}, {cause}")
                yield [(number, _mended(line[: max_length + 1]))]
                line = line[max_length + 1 :]
            if index == len(lines):
                rest = line
            else:
                yield [(number, _mended(line))]
                number += 1
    if rest:
        yield [(number, _mended(rest))]


def _decoded(stream: IO[bytes]) -> Iterator[str]:
    """The text as it arrives, with every line ending made a line feed."""
    start = stream.read(4)
    encoding = _encoding(start)
    errors = _KEEP_BYTES if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    read = getattr(stream, "read1", stream.read)
    yield from map(decoder.decode, chain([start], iter(partial(read, _CHUNK), b"")))
    yield decoder.decode(b"", final=True)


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
    if line.isascii():
        return line
    raw = line.encode("utf-8", _KEEP_BYTES)
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")
