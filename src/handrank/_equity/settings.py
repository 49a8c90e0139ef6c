"""Checks the options that say how an equity is to be computed."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING

from handrank._errors import ArgumentError, quote
from handrank._support import seed_bits, whole_number

from .engines import MAX_TRIALS, Method, Workers

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MIN_STDERR = 1e-6


@dataclass
class Settings:
    """How to compute, checked once."""

    method: Method
    trials: int | None
    stderr: float | None
    seed: int | None
    threads: int | None
    executor: Executor | None = None
    favours_exact: bool = False
    """Whether ``auto`` counts exactly even where ``stderr`` could be had far sooner."""

    def __post_init__(self) -> None:
        if self.method not in ("auto", "exact", "sample"):
            raise ArgumentError(f"method must be auto, exact or sample, not {quote(self.method)}")
        if isinstance(self.trials, float) and self.trials.is_integer():  # as in 1e6
            self.trials = int(self.trials)
        if self.trials is not None:
            self.trials = whole_number(self.trials, "trials", 1, MAX_TRIALS)
        if self.stderr is not None:
            if not isinstance(self.stderr, Real) or isinstance(self.stderr, bool):
                raise TypeError(f"stderr must be a number, not {quote(self.stderr)}")
            if not _MIN_STDERR <= self.stderr < 1:
                raise ArgumentError(
                    f"stderr must be from {_MIN_STDERR} to under 1, not {quote(self.stderr)}"
                )
        if self.seed is not None:
            self.seed = seed_bits(self.seed)
        self.workers = Workers(self.threads, self.executor)
