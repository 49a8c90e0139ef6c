"""Finds the histories in files, folders and archives, and hands out their pieces in order."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import IO, TypeVar

from handrank.table import Hand

from .._errors import FormatError
from .._text import HandText, HandTexts, hand_or_error
from .folders import files_in, unreadable
from .passages import Passage, Piece, pieces_of, placed_in
from .signatures import SIGNATURE_SIZE, packing_of
from .skipped import OnSkip, PassedOver, Skip, Skipped, nothing_to_read

PathLike = str | os.PathLike[str]
Found = TypeVar("Found")


class Histories:
    """Files and folders, to go through once."""

    def __init__(self, paths: Sequence[PathLike], on_skip: OnSkip | None = None) -> None:
        for path in paths:
            os.stat(path)  # A mistyped name should fail before the work, not after.
        self.paths = list(map(Path, paths))
        self._stream: IO[bytes] | None = None
        self._bytes_finished = 0
        self.skipped = Skipped(on_skip)
        self.failed_reads = 0
        """Refusals of an archive that may be the disk's fault, and so may not come again."""

    def pieces(self) -> Iterator[Piece | Skip]:
        """A named file that will not open raises; one in a folder is refused."""
        return self.each_file(self.in_file)

    def hand_texts(self) -> HandTexts:
        """The pieces, cut into hands in this process."""
        for piece in self.pieces():
            if isinstance(piece, Skip):
                self.skipped.take(piece)
                continue
            for found in piece.hand_texts() if isinstance(piece, Passage) else [piece]:
                if isinstance(found, HandText) and found.other_lines:
                    self.skipped.take(PassedOver(found.other_lines, found.line, found.path))
                yield found

    def hand_or_error(self, found: HandText | FormatError) -> Hand | FormatError:
        """Read a hand's text, and count the lines within it that were passed over."""
        hand = hand_or_error(found)
        if isinstance(found, HandText) and (lines := found.passed_over):
            self.skipped.take(PassedOver(len(lines), lines[0], found.path))
        return hand

    def each_file(
        self, read: Callable[[Path], Iterable[Found]]
    ) -> Iterator[Found | FormatError | Skip]:
        """Whatever ``read`` gives for each file in turn, with errors as in ``pieces``."""
        for found in self._each_file(read):
            yield from self.skipped.untold()
            yield found
        yield from self.skipped.untold()

    def _each_file(self, read: Callable[[Path], Iterable[Found]]) -> Iterator[Found | FormatError]:
        for path in self.paths:
            if not path.is_dir():
                yield from read(path)
                continue
            for found in files_in(path, self.skipped):
                try:
                    yield from read(found) if isinstance(found, Path) else [found]
                except OSError as error:
                    yield unreadable(found, error)

    def fraction_read(self) -> float:
        """The part of all the bytes that has been read. A pipe counts for nothing."""
        done = self._bytes_finished + self._position()
        return min(done / self._size, 1.0) if self._size else 0.0

    def files(self) -> Iterator[Path]:
        """The files that will be read, those in folders included."""
        for path in self.paths:
            found = files_in(path) if path.is_dir() else [path]
            yield from (file for file in found if isinstance(file, Path))

    @cached_property
    def _size(self) -> int:
        size = 0
        with suppress(OSError):  # Reading will report it.
            for file in self.files():
                size += file.stat().st_size
        return size

    def _position(self) -> int:
        return self._stream.tell() if self._stream and self._stream.seekable() else 0

    def pass_over(self, path: Path) -> None:
        """Count a file as read."""
        self._bytes_finished += path.stat().st_size

    def in_file(self, path: Path) -> Iterator[Piece]:
        with path.open("rb") as self._stream:
            try:
                start = self._stream.peek(SIGNATURE_SIZE)
                if kind := packing_of(start):
                    yield from self._in_archive(self._stream, kind, str(path))
                else:
                    yield from pieces_of(self._stream, str(path))
            finally:
                self._bytes_finished += self._position()
                self._stream = None

    def _in_archive(self, stream: IO[bytes], kind: str, path: str) -> Iterator[Piece]:
        from .archives import DAMAGE, fault_of, members_of  # Its libraries are slow to import.

        name, member = path, None
        try:
            for inner, member in members_of(stream, kind, partial(self._is_wanted, path)):
                name = f"{path}/{inner}" if inner else path
                if isinstance(member, FormatError):
                    yield placed_in(member, name)
                    continue
                try:
                    yield from pieces_of(member, name)
                except DAMAGE as error:
                    self.failed_reads += bool(getattr(error, "errno", None))
                    yield placed_in(fault_of(error), name)
                    if kind != "zip":  # Only there does each member stand alone.
                        return
            # One that was found in a folder is like a subfolder, which may hold anything.
            if member is None and Path(path) in self.paths:
                yield nothing_to_read("archive", path)
        except DAMAGE as error:
            self.failed_reads += bool(getattr(error, "errno", None))
            yield placed_in(fault_of(error), path)

    def _is_wanted(self, archive: str, name: str) -> bool:
        path = f"{archive}/{name}"
        return not (
            self.skipped.leaves_out_hidden(name.split("/"), path)
            or self.skipped.leaves_out_ending(path, in_archive=True)
        )
