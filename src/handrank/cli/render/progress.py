"""A progress bar that appears only on a terminal, and only once the work has proved long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from .output import console

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 0.3


@contextmanager
def progress_bar(label: str | Callable[[], str]) -> Iterator[Callable[[float], None]]:
    """A label that changes is given as a function."""
    due = monotonic() + _DELAY_SECONDS
    shown: list[Progress] = []

    def report(fraction: float) -> None:
        if not shown and fraction < 1 and monotonic() >= due and sys.stderr.isatty():
            from rich.progress import Progress

            bar = Progress(console=console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task("", total=1)
            shown.append(cleanup.enter_context(bar))
        for bar in shown:
            text = label if isinstance(label, str) else label()
            bar.update(bar.task_ids[0], completed=fraction, description=text)

    with ExitStack() as cleanup:
        yield report
