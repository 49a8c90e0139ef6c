"""Runs an engine's steps in chunks, reporting progress."""

from functools import partial
from typing import Protocol, Self, TypeVar

from handrank._support import Progress

from .choice import CHUNK_NANOSECONDS
from .workers import Workers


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
