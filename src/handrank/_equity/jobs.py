"""Runs an engine's steps in chunks, reporting progress."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Protocol, Self, TypeAlias, TypeVar

from handrank._support import check_progress

from .workers import CHUNK_NANOSECONDS, Workers

ProgressCallback: TypeAlias = Callable[[float], object]

_SECONDS_BETWEEN_REPORTS = 0.05


class _Addable(Protocol):
    def add(self, other: Self) -> None: ...


Counts = TypeVar("Counts", bound=_Addable)
Counts_co = TypeVar("Counts_co", bound=_Addable, covariant=True)


class Job(Protocol[Counts_co]):
    @property
    def size(self) -> int: ...
    @property
    def nanoseconds(self) -> float: ...
    def run(self, start: int, stop: int) -> Counts_co: ...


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
    return Progress(lambda fraction: whole.report((index + fraction) / parts))


def run_job(job: Job[Counts], workers: Workers, progress: Progress) -> Counts:
    size = job.size
    step = max(1, int(size * CHUNK_NANOSECONDS / max(job.nanoseconds, 1)))
    progress.report(0)
    if step >= size:
        total = job.run(0, size)
        progress.report(1)
        return total

    total, done = job.run(0, 0), 0

    def collect(counts: Counts) -> bool:
        nonlocal done
        total.add(counts)
        done += step
        progress.report(done / size)
        return True

    workers.run(partial(_run_chunk, job, step), -(-size // step), collect)
    return total


def _run_chunk(job: Job[Counts], step: int, chunk: int) -> Counts:
    return job.run(chunk * step, min((chunk + 1) * step, job.size))
