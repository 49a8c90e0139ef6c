"""``equity_many`` and ``equity_histograms``: exact answers for arrays of situations."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from handrank._ranges import Range
from handrank._ranking.arrays import SharedOrMany
from handrank._support import Progress, ProgressCallback, public, whole_number

from ..engines import Workers
from .jobs import solve_rows
from .question import read_question

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MAX_BINS = 10_000


@public("handrank")
@dataclass(frozen=True, eq=False)
class Equities:
    """The result of ``equity_many``: arrays with one probability for each row.

    NaN marks a row whose cards block the whole opposing range, or on whose board no hand meets
    its condition.
    """

    equity: NDArray[np.float64]
    """The expected share of the pot."""
    win: NDArray[np.float64]
    """The chance of taking the whole pot alone."""
    tie: NDArray[np.float64]
    """The chance of taking part of the pot, but not all."""


@public("handrank")
def equity_many(
    hands: SharedOrMany,
    board: SharedOrMany | None = None,
    *,
    against: SharedOrMany | Range = "random",
    dead: SharedOrMany | None = None,
    game: str | None = None,
    syntax: str = "standard",
    threads: int | None = None,
    progress: ProgressCallback | None = None,
    executor: Executor | None = None,
) -> Equities:
    """Return the exact equity of each hand on its board.

    ``hands``, ``board``, ``against`` and ``dead`` are each an ``(n, k)`` array of card ids, or
    cards that all rows share. ``against`` may also be ``"random"``, a range, or an
    ``(n, opponents, k)`` array. Range text is read in ``syntax``, as in ``equity``. An error
    about cards names the first bad row.
    """
    workers, report = Workers(threads, executor), Progress(progress)
    question, rows = read_question(hands, board, against, dead, game, 0, syntax)
    return Equities(*solve_rows(question, rows, workers, report).T)


@public("handrank")
def equity_histograms(
    hands: SharedOrMany,
    board: SharedOrMany | None = None,
    *,
    against: str | Range = "random",
    dead: SharedOrMany | None = None,
    bins: int = 50,
    game: str | None = None,
    syntax: str = "standard",
    threads: int | None = None,
    progress: ProgressCallback | None = None,
    executor: Executor | None = None,
) -> NDArray[np.float32]:
    """Return an ``(n, bins)`` array: the chance that each hand's river equity is in each bin.

    Bin ``i`` runs from ``i / bins`` up to ``(i + 1) / bins``; the last includes 1. The opponent
    is a random hand or a range. The other arguments are those of ``equity_many``.
    """
    bins = whole_number(bins, "bins", 1, _MAX_BINS)
    workers, report = Workers(threads, executor), Progress(progress)
    question, rows = read_question(hands, board, against, dead, game, bins, syntax)
    return solve_rows(question, rows, workers, report)
