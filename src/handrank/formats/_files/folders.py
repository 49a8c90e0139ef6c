"""Lists the files of a folder, and of those within it, that may hold hands."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from .._errors import FormatError
from .._registry import SUFFIXES

_Paths = Iterator[Path | FormatError]


def unreadable(path: object, error: OSError) -> FormatError:
    return FormatError(error.strerror or str(error), None, str(path))


def files_in(folder: Path) -> _Paths:
    """Each file in the order of names, or an error in place of what cannot be opened."""
    paths = _walk(folder, set())
    cause = f"the folder holds no files ending in {', '.join(SUFFIXES)}"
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
            elif path.suffix.lower() in SUFFIXES:
                if not stat.S_ISREG(path.stat().st_mode):
                    raise OSError("it is not a regular file")
                yield path
        except OSError as error:
            yield unreadable(path, error)
