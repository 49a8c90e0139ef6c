"""``read``, and what it shares with ``stats``."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from handrank._errors import ArgumentError, quote
from handrank._support import public
from handrank.table import Hand

from ._errors import FormatError
from ._files import Histories, PathLike
from ._text import hand_or_error

OnError = Callable[[FormatError], object]


@public("handrank.formats")
def read(path: PathLike | Iterable[PathLike], *, on_error: OnError | None = None) -> Iterator[Hand]:
    """Yield the hands of a file, folder or archive, or of several in turn, in any format.

    A bad hand or file raises ``FormatError``. If ``on_error`` is given, the error is passed to it
    instead, and reading goes on. A ``path`` that cannot be opened raises ``OSError``.
    """
    report = error_handler(on_error)
    return _hands(Histories(listed_paths(path)), report)


def listed_paths(given: object) -> list[PathLike]:
    if isinstance(given, str | bytes | os.PathLike) or not isinstance(given, Iterable):
        given = [given]
    paths: list[Any] = list(given)
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"path must name a file or folder, not {quote(path)}")
    if not paths:
        raise ArgumentError("path is empty: give at least one file or folder")
    return paths


def error_handler(on_error: OnError | None) -> OnError:
    if on_error is not None and not callable(on_error):
        raise TypeError(f"on_error must be a function, not {quote(on_error)}")
    return _raise if on_error is None else on_error


def _raise(error: FormatError) -> None:
    raise error


def _hands(histories: Histories, report: OnError) -> Iterator[Hand]:
    for found in map(hand_or_error, histories.hand_texts()):
        if isinstance(found, Hand):
            yield found
        else:
            report(found)
