"""Hands a job's tasks to a ``concurrent.futures.Executor``, which does all the scheduling."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Generic, TypeVar

from handrank import __version__
from handrank._errors import ArgumentError, quote

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")

_FIRST_WINDOW, _MAX_WINDOW = 8, 256


def check_executor(executor: object) -> None:
    """Refuse what is no executor. Anything with ``submit`` will do, such as Dask's ``Client``."""
    if isinstance(executor, type) or not (executor is None or hasattr(executor, "submit")):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {quote(executor)}")


def results_in_order(
    executor: Executor, work: Callable[[Task], Result], tasks: Iterable[Task]
) -> Generator[Result, None, None]:
    """As ``executor.map``, but taking tasks lazily. Closing it cancels those not yet started.

    The number of tasks out at once grows with the number done. That fills a large cluster
    without knowing its size, and a job that stops early wastes about as much as it used.
    """
    unsent = iter(tasks)
    pending: deque[Future[Result]] = deque()
    window = _FIRST_WINDOW
    try:
        while True:
            for task in islice(unsent, window - len(pending)):
                pending.append(executor.submit(_Errand.run, _Errand(work, task)))
            if not pending:
                return
            yield pending[0].result()
            pending.popleft()
            window = min(window + 1, _MAX_WINDOW)
    finally:
        for future in pending:
            future.cancel()


class _Errand(Generic[Task, Result]):
    """One task on its way to a worker."""

    def __init__(self, work: Callable[[Task], Result], task: Task) -> None:
        self._work, self._task = work, task
        self._version, self._token = __version__, os.urandom(16).hex()

    def __dask_tokenize__(self) -> str:
        """Dask would hash the task, which is slow, and let one call cancel another's equal task."""
        return self._token

    def run(self) -> Result:
        if self._version != __version__:  # Releases may sample differently, or count differently.
            raise ArgumentError(
                f"a worker has handrank {__version__} and the caller {self._version}: "
                "install one everywhere"
            )
        return self._work(self._task)
