"""Lists the files of a folder, and of those within it, that may hold hands."""

import os
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from .._errors import FormatError
from .skipped import Skipped, nothing_to_read

_Paths = Iterator[Path | FormatError]


def unreadable(path: object, error: OSError) -> FormatError:
    return FormatError(error.strerror or str(error), None, str(path))


def files_in(folder: Path, skipped: Skipped | None = None) -> _Paths:
    """Each file in the order of names, or an error in place of what cannot be opened."""
    paths = _walk(folder, skipped or Skipped())
    yield next(paths, nothing_to_read("folder", folder))
    yield from paths


def _walk(top: Path, skipped: Skipped) -> _Paths:
    visited: set[object] = set()
    waiting = _contents(top, visited)  # A stack: folders can be deeper than Python can recurse.
    while waiting:
        folder, entry = waiting.pop()
        path = folder / entry.name
        if skipped.leaves_out_hidden([entry.name], path):
            continue
        try:
            if entry.is_dir():
                waiting += _contents(path, visited)
            elif not skipped.leaves_out_ending(path):
                if not entry.is_file():
                    entry.stat()  # A broken link has a cause of its own.
                    raise OSError("it is not a regular file")
                yield path
        except OSError as error:
            yield unreadable(path, error)


def _contents(folder: Path, visited: set[object]) -> list[tuple[Path, os.DirEntry[str]]]:
    """The folder's entries, last first. A link may lead back to one, which then has none."""
    status = folder.stat()
    identity = (status.st_dev, status.st_ino) if status.st_ino else folder.resolve()
    if identity in visited:
        return []
    visited.add(identity)
    with os.scandir(folder) as entries:
        return [(folder, entry) for entry in sorted(entries, key=attrgetter("name"), reverse=True)]
