"""Finds the histories in files and folders, and has each cut into hands by its format."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO

from handrank._support import numbered_lines

from . import json, phh, pokerstars
from ._errors import FormatError
from ._excerpts import Excerpt, Excerpts
from ._limits import LONGEST_HAND, Lines, short_lines

PathLike = str | os.PathLike[str]

_Paths = Iterator[Path | FormatError]
_SUFFIXES = (".txt", ".json", ".jsonl", ".ndjson", ".phh", ".phhs", ".log", ".hh")
_MAX_PREAMBLE_LINES = 1000
_JSON_START = re.compile(r'\{\s*(["}]|$)|\[\s*([{\]]|$)')
_PHH_START = re.compile(r"""["']?[\w-]+["']?\s*=(?!=)|\[\s*["']?[\w-]+["']?\s*\]\s*(#|$)""")


class Histories:
    """Files and folders, to go through once."""

    def __init__(self, paths: Sequence[PathLike]) -> None:
        for path in paths:
            os.stat(path)  # A mistyped name should fail before the work, not after.
        self._paths = list(map(Path, paths))
        self._stream: IO[bytes] | None = None
        self._bytes_finished = 0

    def excerpts(self) -> Excerpts:
        """What cannot be opened raises ``OSError`` if it was named, but not within a folder."""
        for path in self._paths:
            if not path.is_dir():
                yield from self._in_file(path)
                continue
            for found in _in_folder(path):
                try:
                    yield from self._in_file(found) if isinstance(found, Path) else [found]
                except OSError as error:
                    yield _unreadable(found, error)

    def fraction_read(self) -> float:
        """By bytes. A pipe counts for nothing, since it has no size."""
        done = self._bytes_finished + self._position()
        return min(done / self._size, 1.0) if self._size else 0.0

    @cached_property
    def _size(self) -> int:
        size = 0
        for path in self._paths:
            with suppress(OSError):  # Reading will report it.
                for found in _in_folder(path) if path.is_dir() else [path]:
                    size += found.stat().st_size if isinstance(found, Path) else 0
        return size

    def _position(self) -> int:
        return self._stream.tell() if self._stream and self._stream.seekable() else 0

    def _in_file(self, path: Path) -> Excerpts:
        name, empty = str(path), True
        with path.open("rb") as self._stream:
            try:
                for found in _detected(numbered_lines(self._stream, name, in_pieces=True)):
                    empty = False
                    yield _placed(found, name)
                if empty:
                    raise FormatError("the file holds no hands")
            except FormatError as error:
                yield _placed(error, name)
            finally:
                self._bytes_finished += self._position()
                self._stream = None


def _placed(found: Excerpt | FormatError, path: str) -> Excerpt | FormatError:
    if isinstance(found, FormatError):
        return FormatError(found.cause, found.line, path)
    return found._replace(path=path)


def _unreadable(path: object, error: OSError) -> FormatError:
    return FormatError(error.strerror or str(error), None, str(path))


def _in_folder(folder: Path) -> _Paths:
    paths = _walk(folder, set())
    cause = f"the folder holds no files ending in {', '.join(_SUFFIXES)}"
    yield next(paths, FormatError(cause, None, str(folder)))
    yield from paths


def _walk(folder: Path, visited: set[Path]) -> _Paths:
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
                if not stat.S_ISREG(path.stat().st_mode):
                    raise OSError("it is not a regular file")
                yield path
        except OSError as error:
            yield _unreadable(path, error)


def _detected(lines: Lines) -> Excerpts:
    """The first line with content decides, but PokerStars text may follow an email's preamble."""
    seen: list[tuple[int, str]] = []
    size, first = 0, None
    for number, line in lines:
        if not (text := line.strip().lstrip("\ufeff")):
            continue
        if not seen and _JSON_START.match(text):
            return json._cut(chain([(number, line)], lines))
        seen.append((number, line))
        size += len(line)
        if first is None and _PHH_START.match(text):
            return phh._cut(chain(seen, lines))
        if not text.startswith("#"):
            first = first or number
            if pokerstars._looks_like(line):
                return pokerstars._cut(short_lines(chain(seen, lines)))
        if len(seen) > _MAX_PREAMBLE_LINES or size > LONGEST_HAND:
            break
    if not seen:
        raise FormatError("the file is empty")
    raise FormatError("this is not a JSON, PHH or PokerStars hand history", first or seen[0][0])
