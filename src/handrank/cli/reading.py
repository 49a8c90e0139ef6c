"""Reads many hands, reporting progress and whatever is refused."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from .._errors import HandrankError
from .output import console, printable

if TYPE_CHECKING:
    from rich.status import Status

    from ..table import Hand

_DELAY_SECONDS = 0.3


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Reading:
    """Use it as a context, so that the progress line goes however the run ends."""

    def __init__(self, paths: Sequence[str]) -> None:
        for path in paths:
            os.stat(path)  # A mistyped name should fail before the work, not after.
        self.paths = paths
        self.read = self.refused = 0
        self._place = "", 0
        self._status: Status | None = None
        self._due = monotonic() + _DELAY_SECONDS

    def __enter__(self) -> Reading:
        return self

    def __exit__(self, *error: object) -> None:
        if self._status:
            self._status.stop()

    def __iter__(self) -> Iterator[Hand]:
        from .. import formats

        for path in self.paths:
            before = self.read + self.refused
            for hand in formats.read(path, on_error=lambda error: self._report(str(error))):
                self.read += 1
                self._place = path, self.read + self.refused - before
                self._show_progress()
                yield hand

    def refuse(self, hand: Hand, cause: object) -> None:
        """Take back the latest hand, which was readable but is of no use to the command."""
        path, position = self._place
        which = f"at position {position}" if hand.hand is None else f"#{hand.hand}"
        self.read -= 1
        self._report(f"{path}, hand {which}: {cause}")

    def finish(self, *notes: str) -> None:
        """The last line of a run, which is an error if anything was refused."""
        sys.stdout.flush()
        summary = ", ".join([self._count(), *filter(None, notes)])
        if self.refused or not self.read:
            raise HandrankError(summary)
        print(printable(summary), file=sys.stderr)

    def _count(self) -> str:
        return f"{counted(self.read, 'hand')} read, {self.refused:,} refused"

    def _report(self, message: str) -> None:
        self.refused += 1
        print(f"handrank: refused: {printable(message)}", file=sys.stderr)
        self._show_progress()

    def _show_progress(self) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + _DELAY_SECONDS
        if self._status:
            self._status.update(self._count())
        elif sys.stderr.isatty():
            self._status = console(stderr=True).status(self._count())
            self._status.start()
