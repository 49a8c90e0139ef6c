"""Reads text as people save it: any line ending; UTF-8, UTF-16, UTF-32 or Windows-1252."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import IO, cast

from handrank._errors import ArgumentError

MAX_LINE_LENGTH = 100_000
UNDECODABLE = "has bytes that are not text in the file's encoding"
_CHUNK = 16_384
_ENCODINGS = ("utf-8", "utf-16", "utf-32", "utf-32-le", "utf-32-be")
# chardet takes UTF-16 that has no mark for binary if it is short or full of suit symbols, and can
# mistake its byte order. That goes by which byte of the first letter is not zero.
_UNMARKED: dict[object, str] = {(True, False): "utf-16-le", (False, True): "utf-16-be"}
_ON_BAD_BYTES = "handrank.text-files"
# Stands for bytes that failed to decode. Being half of a pair, it is in no valid text.
_UNDECODED = "\udfff"

_Line = tuple[int, str]


def numbered_lines(
    stream: IO[bytes],
    source: str,
    max_length: int = MAX_LINE_LENGTH,
    *,
    in_pieces: bool = False,
    on_undecodable: Callable[[int], object] | None = None,
    begun: tuple[int, bytes] = (1, b""),
) -> Iterator[_Line]:
    """Yield each line with its number from 1, as it arrives and in bounded memory.

    A line over ``max_length`` is an error. With ``in_pieces`` it comes instead as several pieces
    that share a number, all but the last being over that length. Bytes that cannot be decoded
    are an error too, unless ``on_undecodable`` takes their line's number. They then read as U+FFFD.
    ``begun`` gives another first number, and any bytes that were already taken from the stream.
    """

    def checked(number: int, line: str) -> _Line:
        if _UNDECODED in line:
            if on_undecodable is None:
                raise ArgumentError(f"{source}, line {number} {UNDECODABLE}")
            on_undecodable(number)
        return number, line.replace(_UNDECODED, "\ufffd")

    def runs() -> Iterator[Iterable[_Line]]:
        """Lines come in runs, so that no Python code runs for each of them."""
        number, rest = begun[0], ""
        for text in _decoded(begun[1], stream):
            *lines, rest = (text := rest + text).split("\n")
            if len(text) <= max_length and _UNDECODED not in text:
                yield enumerate(lines, number)
                number += len(lines)
                continue
            for index, line in enumerate([*lines, rest]):
                while len(line) > max_length:
                    if not in_pieces:
                        cause = f"line {number} is over {max_length:,} characters"
                        raise ArgumentError(f"{source}, {cause}")
                    yield [checked(number, line[: max_length + 1])]
                    line = line[max_length + 1 :]
                if index == len(lines):
                    rest = line
                else:
                    yield [checked(number, line)]
                    number += 1
        if rest:
            yield [checked(number, rest)]

    return chain.from_iterable(runs())


def _decoded(start: bytes, stream: IO[bytes]) -> Iterator[str]:
    """The text in parts, with every line ending made a line feed."""
    # A pipe's writer may be waiting for the answer to its last line, so nothing is read ahead.
    start += stream.read(max(4 - len(start), 0))
    whole = cast("IO[bytes]", _Rejoined(start, stream))
    with io.TextIOWrapper(whole, _encoding_of(start[:4]), _ON_BAD_BYTES) as text:
        read = text.read if stream.seekable() else text.readline
        yield text.readline(_CHUNK).removeprefix("\ufeff")
        yield from iter(partial(read, _CHUNK), "")


@lru_cache(maxsize=256)
def _encoding_of(start: bytes) -> str:
    import chardet  # It takes a tenth of a second to load, so only reading a file pays for it.

    sample = start * 4 if 0 in start else start  # It recognises no UTF-32 of under four letters.
    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)
    return found["encoding"] or _UNMARKED.get(tuple(map(bool, start[:2])), "utf-8")


def _in_place_of(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 is Windows-1252. No sample can tell, as the first accent may be late."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding != "utf-8":
        return _UNDECODED, error.end
    text = error.object[error.start : error.end].decode("cp1252", "replace")
    return text.replace("\ufffd", _UNDECODED), error.end


codecs.register_error(_ON_BAD_BYTES, _in_place_of)


class _Rejoined(io.BufferedIOBase):
    """A stream with its start put back, since a pipe cannot seek. It leaves that stream open."""

    def __init__(self, start: bytes, stream: IO[bytes]) -> None:
        self._start, self._read = io.BytesIO(start), getattr(stream, "read1", stream.read)

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1, /) -> bytes:
        return self._start.read(size) or self._read(size)
