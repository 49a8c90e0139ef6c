"""Tells how the reading of many hands is going: progress, refusals and a last line."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from handrank._errors import HandrankError
from handrank._support import counted

from .render.output import printable

if TYPE_CHECKING:
    from handrank.formats import FormatError


class PartlyRefused(Exception):
    """The work was done and reported, but the exit status must show that hands were left out."""


class Refusals:
    """Prints refusals. A run with one file and cause takes two lines, so as not to bury others."""

    def __init__(self) -> None:
        self._last: FormatError | None = None
        self._held_back = 0

    def __enter__(self) -> Refusals:
        return self

    def __exit__(self, *details: object) -> None:
        self._end_run()

    def add(self, error: FormatError) -> None:
        if self._last and (self._last.path, self._last.cause) == (error.path, error.cause):
            self._held_back += 1
        else:
            self._end_run()
            _print_refusal(str(error))
        self._last = error

    def _end_run(self) -> None:
        last, count, self._held_back = self._last, self._held_back, 0
        if count == 1:
            _print_refusal(str(last))
        elif count and last:
            end = "" if last.line is None else f", up to line {last.line}"
            _print_refusal(f"{last.path}: {count:,} more for the same reason{end}")


def _print_refusal(text: str) -> None:
    print(f"handrank: refused: {printable(text)}", file=sys.stderr)


def counts_text(read: int, refused: int) -> str:
    return f"{counted(read, 'hand')} read, {refused:,} refused"


def finish(read: int, refused: int, *notes: str) -> None:
    """The last line of a run, which is an error only if nothing was read."""
    sys.stdout.flush()
    summary = ", ".join([counts_text(read, refused), *notes])
    if not read:
        raise HandrankError(summary)
    print(printable(summary), file=sys.stderr)
    if refused:
        raise PartlyRefused
