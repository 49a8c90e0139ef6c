"""Runs a job's chunks over threads that live for one call, so that ``fork`` stays safe."""

from collections.abc import Callable
from threading import Lock, Thread
from typing import Generic, TypeVar

Result = TypeVar("Result")


def run_chunks(
    work: Callable[[int], Result], chunks: int, threads: int, collect: Callable[[Result], bool]
) -> None:
    """Call ``work`` on each chunk number, and ``collect`` on the results until it returns false.

    ``collect`` runs in the calling thread and in chunk order, so the number of threads cannot
    change an answer. That thread also works, and sees Ctrl-C between its chunks.
    """
    if threads == 1 or chunks <= 1:
        for chunk in range(chunks):
            if not collect(work(chunk)):
                return
        return

    job = _Job(work, chunks)
    helpers = []
    try:
        for _ in range(min(threads, chunks) - 1):
            helper = Thread(target=job.help, name="handrank", daemon=True)
            helpers.append(helper)  # Before it starts, since Ctrl-C may come meanwhile.
            try:
                helper.start()
            except RuntimeError:  # The system has no more threads: do with fewer.
                break
        while job.work_once():
            if not job.deliver(collect):
                return
    finally:
        job.stopped = True
        for helper in helpers:
            if helper.is_alive():  # One that has yet to begin will see the flag and do nothing.
                helper.join()
    job.deliver(collect)


class _Job(Generic[Result]):
    def __init__(self, work: Callable[[int], Result], chunks: int) -> None:
        self.work = work
        self.unclaimed = iter(range(chunks))
        self.claiming = Lock()
        self.results: dict[int, Result] = {}
        self.delivered = 0
        self.failure: BaseException | None = None
        self.stopped = False

    def work_once(self) -> bool:
        with self.claiming:
            chunk = None if self.stopped else next(self.unclaimed, None)
        if chunk is None:
            return False
        self.results[chunk] = self.work(chunk)
        return True

    def help(self) -> None:
        try:
            while self.work_once():
                pass
        except BaseException as failure:
            self.failure = failure
            self.stopped = True

    def deliver(self, collect: Callable[[Result], bool]) -> bool:
        if self.failure is not None:
            raise self.failure
        while self.delivered in self.results:
            if not collect(self.results.pop(self.delivered)):
                return False
            self.delivered += 1
        return True
