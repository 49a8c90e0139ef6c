"""Spreads an array call's rows over threads, and reports its progress."""

from collections.abc import Callable

from handrank._support import Progress, ProgressCallback, run_chunks, thread_count

# A chunk is long enough to repay a thread, and short enough not to delay Ctrl-C.
_CHUNK_ROWS = 1 << 17


class RowChunks:
    """Checks ``threads`` and ``progress`` at once, before any cards are read."""

    def __init__(self, threads: int | None, progress: ProgressCallback | None) -> None:
        self.threads, self.progress = thread_count(threads), Progress(progress)

    def run(self, work: Callable[[int, int], int], rows: int) -> int:
        """Call ``work(start, stop)``, which returns the row that it reached, until one stops short.

        Return the first row that was not reached, which is ``rows`` if all were.
        """
        reached = 0

        def work_on(chunk: int) -> tuple[int, int]:
            stop = min((chunk + 1) * _CHUNK_ROWS, rows)
            return work(chunk * _CHUNK_ROWS, stop), stop

        def collect(result: tuple[int, int]) -> bool:
            nonlocal reached
            reached, stop = result
            self.progress.report(reached / rows)
            return reached == stop

        self.progress.report(0.0 if rows else 1.0)
        run_chunks(work_on, -(-rows // _CHUNK_ROWS), self.threads, collect)
        return reached
