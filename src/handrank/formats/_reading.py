"""Finds the histories in a file or folder, and gives each to the reader for its format."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from .._errors import quote
from .._text_files import numbered_lines
from ..table import Hand
from . import json, phh, pokerstars
from ._errors import FormatError
from ._limits import LONGEST_HAND, Lines, short_lines

_Found = Iterator[Hand | FormatError]
_SUFFIXES = (".txt", ".json", ".jsonl", ".ndjson", ".phh", ".phhs", ".log", ".hh")
_MOST_PREAMBLE_LINES = 1000
_JSON_START = re.compile(r'\{\s*(["}]|$)|\[\s*([{\]]|$)')
_PHH_START = re.compile(r"""["']?[\w-]+["']?\s*=(?!=)|\[\s*["']?[\w-]+["']?\s*\]\s*(#|$)""")


def read(
    path: str | os.PathLike[str], *, on_error: Callable[[FormatError], object] | None = None
) -> Iterator[Hand]:
    """Yield the hands of a file, or of every history in a folder, whatever their format.

    A bad hand or file raises ``FormatError``. If ``on_error`` is given, the error is passed to it
    instead, and reading goes on. A ``path`` that cannot be opened raises ``OSError``.
    """
    if on_error is not None and not callable(on_error):
        raise TypeError(f"on_error must be a function, not {quote(on_error)}")
    os.stat(path)
    start = Path(path)
    return _hands(_in_folder(start) if start.is_dir() else _in_file(start), on_error)


def _hands(found: _Found, on_error: Callable[[FormatError], object] | None) -> Iterator[Hand]:
    for item in found:
        if isinstance(item, Hand):
            yield item
        elif on_error is None:
            raise item
        else:
            on_error(item)


def _in_folder(folder: Path) -> _Found:
    empty = True
    for item in _walk(folder, set()):
        empty = False
        yield item
    if empty:
        cause = f"the folder holds no files ending in {', '.join(_SUFFIXES)}"
        yield FormatError(cause, None, str(folder))


def _walk(folder: Path, visited: set[Path]) -> _Found:
    # Links may lead back to a folder, whose hands must not count twice.
    if (real := folder.resolve()) in visited:
        return
    visited.add(real)
    for name in sorted(os.listdir(folder)):
        if name.startswith("."):
            continue
        path = folder / name
        try:
            if path.is_dir():
                yield from _walk(path, visited)
            elif path.suffix.lower() in _SUFFIXES:
                if path.exists() and not path.is_file():
                    raise OSError("it is not a regular file")
                yield from _in_file(path)
        except OSError as error:
            yield FormatError(error.strerror or str(error), None, str(path))


def _in_file(path: Path) -> _Found:
    empty = True
    with path.open("rb") as stream:
        try:
            for item in _detected(numbered_lines(stream, str(path), in_pieces=True)):
                empty = False
                yield _placed(item, path)
        except FormatError as error:
            yield _placed(error, path)
            return
    if empty:
        yield FormatError("the file holds no hands", None, str(path))


def _placed(item: Hand | FormatError, path: Path) -> Hand | FormatError:
    return item if isinstance(item, Hand) else FormatError(item.cause, item.line, str(path))


def _detected(lines: Lines) -> _Found:
    """The first line with content decides, but PokerStars text may follow an email's preamble."""
    seen: list[tuple[int, str]] = []
    size, first = 0, None
    for number, line in lines:
        if not (text := line.strip().lstrip("\ufeff")):
            continue
        if not seen and _JSON_START.match(text):
            return json._read_lines(chain([(number, line)], lines))
        seen.append((number, line))
        size += len(line)
        if first is None and _PHH_START.match(text):
            return phh._read_lines(chain(seen, lines))
        if not text.startswith("#"):
            first = first or number
            if pokerstars._looks_like(line):
                return pokerstars._read_lines(short_lines(chain(seen, lines)))
        if len(seen) > _MOST_PREAMBLE_LINES or size > LONGEST_HAND:
            break
    if not seen:
        raise FormatError("the file is empty")
    raise FormatError("this is not a JSON, PHH or PokerStars hand history", first or seen[0][0])
