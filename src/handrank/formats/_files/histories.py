"""Finds the histories in files and folders, and has each cut into hands by its format."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from handrank._support import numbered_lines

from .._errors import FormatError
from .._registry import split_any_format
from .._text import HandText, HandTexts
from .folders import files_in, unreadable

PathLike = str | os.PathLike[str]


class Histories:
    """Files and folders, to go through once."""

    def __init__(self, paths: Sequence[PathLike]) -> None:
        for path in paths:
            os.stat(path)  # A mistyped name should fail before the work, not after.
        self._paths = list(map(Path, paths))
        self._stream: IO[bytes] | None = None
        self._bytes_finished = 0

    def hand_texts(self) -> HandTexts:
        """Each hand's text. A named file that will not open raises; one in a folder is refused."""
        for path in self._paths:
            if not path.is_dir():
                yield from self._in_file(path)
                continue
            for found in files_in(path):
                try:
                    yield from self._in_file(found) if isinstance(found, Path) else [found]
                except OSError as error:
                    yield unreadable(found, error)

    def fraction_read(self) -> float:
        """The part of all the bytes that has been read. A pipe counts for nothing."""
        done = self._bytes_finished + self._position()
        return min(done / self._size, 1.0) if self._size else 0.0

    @cached_property
    def _size(self) -> int:
        size = 0
        for path in self._paths:
            with suppress(OSError):  # Reading will report it.
                for found in files_in(path) if path.is_dir() else [path]:
                    size += found.stat().st_size if isinstance(found, Path) else 0
        return size

    def _position(self) -> int:
        return self._stream.tell() if self._stream and self._stream.seekable() else 0

    def _in_file(self, path: Path) -> HandTexts:
        name, empty = str(path), True
        with path.open("rb") as self._stream:
            try:
                for found in split_any_format(numbered_lines(self._stream, name, in_pieces=True)):
                    empty = False
                    yield _placed(found, name)
                if empty:
                    raise FormatError("the file holds no hands")
            except FormatError as error:
                yield _placed(error, name)
            finally:
                self._bytes_finished += self._position()
                self._stream = None


def _placed(found: HandText | FormatError, path: str) -> HandText | FormatError:
    if isinstance(found, FormatError):
        return FormatError(found.cause, found.line, path)
    return found._replace(path=path)
