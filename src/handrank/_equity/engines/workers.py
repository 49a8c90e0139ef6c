"""Who runs a job's chunks: threads in this process, or an executor."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from handrank._errors import TooLargeError
from handrank._support import check_executor, results_in_order, run_chunks, thread_count

from .choice import MAX_HOURS, MAX_HOURS_ON_AN_EXECUTOR

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")

_MIN_CHUNKS_PER_TASK, _MAX_CHUNKS_PER_TASK = 4, 256
_HOUR = 3600e9


class Workers:
    def __init__(self, threads: int | None, executor: Executor | None = None) -> None:
        check_executor(executor)
        self.asked_threads = None if threads is None else thread_count(threads)
        self.executor = executor

    @property
    def threads(self) -> int:
        return thread_count(self.asked_threads)

    def run(
        self, work: Callable[[int], Result], chunks: int, collect: Callable[[Result], bool]
    ) -> None:
        """As ``run_chunks``. For an executor, ``work`` and its results must be picklable."""
        if self.executor is None:
            run_chunks(work, chunks, self.threads, collect)
            return
        tasks = results_in_order(self.executor, partial(_run_task, work), _tasks(chunks))
        with closing(tasks):
            all(collect(result) for results in tasks for result in results)

    def refuse_if_endless(self, nanoseconds: float, job: str, advice: str) -> None:
        hours = nanoseconds / _HOUR
        if hours > (MAX_HOURS if self.executor is None else MAX_HOURS_ON_AN_EXECUTOR):
            raise TooLargeError(f"{job}, about {hours:.2g} hours on one core: {advice}")


def _tasks(chunks: int) -> Iterator[range]:
    """Group chunks into tasks.

    Tasks are short at first, so that a short job spreads and one that stops early wastes little.
    """
    start = 0
    while start < chunks:
        size = min(max(start // 8, _MIN_CHUNKS_PER_TASK), _MAX_CHUNKS_PER_TASK)
        yield range(start, min(start + size, chunks))
        start += size


def _run_task(work: Callable[[int], Result], chunks: range) -> list[Result]:
    """Run some chunks, keeping the results apart so that they are always summed in one order."""
    return [work(chunk) for chunk in chunks]
