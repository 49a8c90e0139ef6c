"""The processes behind ``--jobs``."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread

from handrank._errors import HandrankError

from .render.warning_lines import print_warnings_as_lines


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    # A fork would copy the open database, and any lock that the progress bar's thread holds.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _follow_the_parent)
    try:
        yield pool
    except BrokenExecutor:
        raise HandrankError("a worker process died: try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Ctrl-C is the parent's to handle; and if it is killed, nothing else would end a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    print_warnings_as_lines()
    Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
