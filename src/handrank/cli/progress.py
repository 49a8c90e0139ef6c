"""A progress bar that appears only on a terminal, and only once the work has proved long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from .output import console

_DELAY_SECONDS = 0.3


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    due = monotonic() + _DELAY_SECONDS
    show: Callable[[float], None] | None = None

    def report(fraction: float) -> None:
        nonlocal show
        if show is None and fraction < 1 and monotonic() >= due and sys.stderr.isatty():
            from rich.progress import Progress

            bar = Progress(console=console(stderr=True), transient=True, redirect_stdout=False)
            task = cleanup.enter_context(bar).add_task(label, total=1)

            def show(fraction: float) -> None:
                bar.update(task, completed=fraction)

        if show is not None:
            show(fraction)

    with ExitStack() as cleanup:
        yield report
