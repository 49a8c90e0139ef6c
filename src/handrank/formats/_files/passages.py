"""Divides a history into passages of bytes, which any worker can decode and cut into hands.

A passage ends only where its format's splitter is sure to start afresh, so dividing changes
neither the hands nor the errors.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from io import BufferedReader, BytesIO
from itertools import chain
from typing import IO, NamedTuple, cast

from handrank._support import UNDECODABLE, numbered_lines

from .._errors import FormatError
from .._registry import format_of
from .._text import Format, HandText, HandTexts
from .signatures import SIGNATURE_SIZE, other_kind, packing_of

# About a tenth of a second of work, which repays sending it. Hundreds may be in memory at once.
PASSAGE_SIZE = 256_000
_CHUNK = 16_384


class Passage(NamedTuple):
    """A small file, or a run of whole hands from a large one."""

    path: str
    line: int
    data: bytes

    @property
    def size(self) -> int:
        return len(self.data)

    def hand_texts(self) -> HandTexts:
        return _cut(self, BytesIO())


Piece = Passage | HandText | FormatError


def pieces_of(stream: IO[bytes], path: str) -> Iterator[Piece]:
    """A history as passages. From where it cannot be divided, it comes as the texts of hands."""
    reader, data, line = cast("BufferedReader", stream), bytearray(), 1
    if not stream.seekable():  # A pipe's writer may be waiting, so nothing is read ahead.
        yield from _cut(Passage(path, line, reader.read1(_CHUNK)), stream)
        return
    form, sought = None, PASSAGE_SIZE
    try:
        for chunk in iter(partial(reader.read1, _CHUNK), b""):
            data += chunk
            while len(data) > sought and (form := form or _format_of(data)):
                if not (end := _next_start(form, data, PASSAGE_SIZE)):
                    sought = len(data)
                    break
                yield Passage(path, line, passage := bytes(data[:end]))
                line, sought = line + _line_count(passage), PASSAGE_SIZE
                del data[:end]
            if len(data) > 2 * PASSAGE_SIZE + _CHUNK:
                break
        else:
            yield Passage(path, line, bytes(data))
            return
    except Exception:
        # The hands before a damaged place still count, but the last may be cut short.
        yield from list(Passage(path, line, bytes(data)).hand_texts())[:-1]
        raise
    start = Passage(path, line, bytes(data))
    data.clear()
    yield from _cut(start, stream)


def _format_of(data: bytearray) -> Format | None:
    if other_kind(start := bytes(data[:SIGNATURE_SIZE])) or packing_of(start):
        return None
    try:
        return format_of(numbered_lines(BytesIO(data), "", in_pieces=True, on_undecodable=id))[0]
    except FormatError:
        return None


def _next_start(form: Format, data: bytearray, least: int) -> int | None:
    """The first place from ``least`` on that has whole hands before it, and a fresh one after."""
    if not (first := form.fresh_start.search(data)):
        return None
    for found in form.fresh_start.finditer(data, max(least, first.end())):
        if form.is_first_line(found[1].decode(errors="replace").strip()):
            end = found.start(1)
            # Zeros are a sign of UTF-16, in which bytes are not letters.
            is_hidden = data.find(0, 0, end) >= 0 or form.hides_starts(data[:end])
            return None if is_hidden else end
    return None


def _line_count(data: bytes) -> int:
    lone_returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    return data.count(b"\n") + lone_returns


def _cut(start: Passage, rest: IO[bytes]) -> HandTexts:
    """Bytes that cannot be decoded give one error for each hand, and the reading goes on."""
    path, line, data = start
    undecodable: deque[int] = deque(maxlen=1)
    empty = True
    try:
        if kind := other_kind(data):
            raise FormatError(f"this is not a hand history, but {kind}")
        if packing_of(data):
            raise FormatError("this is an archive within an archive: unpack the outer one")
        form, lines = format_of(
            numbered_lines(
                rest, path, in_pieces=True, on_undecodable=undecodable.append, begun=(line, data)
            )
        )
        for found in chain(form.split(lines), [None]):
            # Text that is refused anyway, such as another site's, needs no second error.
            if undecodable and not isinstance(found, FormatError):
                empty = False
                yield FormatError(f"the line {UNDECODABLE}", undecodable[0], path)
            undecodable.clear()
            if found:
                empty = False
                yield placed_in(found, path)
        if empty:
            raise FormatError("the file holds no hands")
    except FormatError as error:
        yield placed_in(error, path)


def placed_in(found: HandText | FormatError, path: str) -> HandText | FormatError:
    if isinstance(found, FormatError):
        return FormatError(found.cause, found.line, path)
    return HandText(found.line, found.size, found.parse, path, found.other_lines, found.passed_over)
