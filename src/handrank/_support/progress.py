"""Reports to a caller's ``progress`` function how much of a job is done."""

from collections.abc import Callable
from time import monotonic
from typing import TypeAlias

ProgressCallback: TypeAlias = Callable[[float], object]

_SECONDS_BETWEEN_REPORTS = 0.05


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise TypeError("progress must be a function that takes the fraction done")


class Progress:
    """Calls back with a fraction that never falls: at the start, now and then, and at the end."""

    def __init__(self, callback: ProgressCallback | None) -> None:
        check_progress(callback)
        self.callback = callback
        self.fraction = self.due = 0.0

    def report(self, fraction: float) -> None:
        if self.callback is not None and self.fraction < 1:
            self.fraction = max(self.fraction, min(fraction, 1.0))
            if self.fraction == 1 or monotonic() >= self.due:
                self.callback(self.fraction)
                self.due = monotonic() + _SECONDS_BETWEEN_REPORTS


def part_of(whole: Progress, index: int, parts: int) -> Progress:
    """Return the progress of one of several equal parts, which reports to the whole."""
    return Progress(lambda fraction: whole.report((index + fraction) / parts))
