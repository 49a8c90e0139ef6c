"""``equity`` and its result."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import TYPE_CHECKING, Literal, TypeAlias

from handrank._core import game_named
from handrank._core.equity.exact import shortcut
from handrank._errors import ArgumentError, quote
from handrank._ranking import CLASS_COUNTS, Cards, Category, category_by_rank
from handrank._support import seed_bits, whole_number

from .exact import ExactPlan
from .jobs import Progress, ProgressCallback
from .sampling import MAX_TRIALS, SamplingPlan
from .seating import Seating, seat_players
from .situation import Player, Situation, read_situation, two_card_range
from .workers import Workers

if TYPE_CHECKING:
    from concurrent.futures import Executor

Method: TypeAlias = Literal["auto", "exact", "sample"]

_AUTO_EXACT_NANOSECONDS = 1e9
_LEAST_STDERR = 1e-6


@dataclass(frozen=True, repr=False)
class Equity:
    """Each of the first four fields has one probability a player, in the order given."""

    equity: tuple[float, ...]
    """The expected share of the pot."""
    win: tuple[float, ...]
    """The chance of taking the whole pot alone."""
    tie: tuple[float, ...]
    """The chance of taking part of it."""
    stderr: tuple[float, ...]
    """The standard error of ``equity``; 0 when exact."""
    exact: bool
    deals: int
    """How many different deals there are, or how many were sampled."""
    _situation: Situation = field(repr=False, compare=False)
    _seed: int = field(repr=False, compare=False)
    _threads: int | None = field(default=None, repr=False, compare=False)
    high: tuple[float, ...] | None = None
    """In a split game, the expected share of the high half."""
    low: tuple[float, ...] | None = None
    """In a split game, the expected share of the low half; nobody's when there is no low."""

    @property
    def scoop(self) -> tuple[float, ...]:
        """What split games call ``win``."""
        return self.win

    def __repr__(self) -> str:
        shown = ((f.name, getattr(self, f.name)) for f in fields(self) if f.repr)
        return (
            f"Equity({', '.join(f'{name}={value}' for name, value in shown if value is not None)})"
        )

    @property
    def categories(self) -> tuple[dict[Category, float], ...]:
        """For each player, the chance of ending with each category of (high) hand.

        It is worked out on first use, by a second pass over the same deals.
        """
        return tuple(dict(chances) for chances in self._count_categories(None))

    def _count_categories(self, progress: ProgressCallback | None) -> list[dict[Category, float]]:
        if "_categories" not in vars(self):
            vars(self)["_categories"] = self._second_pass(Progress(progress))
        counted: list[dict[Category, float]] = vars(self)["_categories"]
        return counted

    def _second_pass(self, progress: Progress) -> list[dict[Category, float]]:
        ranking = game_named(self._situation.game).ranking
        seating, table = seat_players(self._situation), category_by_rank(ranking)
        workers = Workers(self._threads)
        if self.exact:
            tally = ExactPlan(seating, table).tally(workers, progress)
        else:
            tally = SamplingPlan(seating, table).tally(
                self._seed, self.deals, None, workers, progress
            )
        chances = [tally.categories(player) for player in range(len(self.equity))]
        return [{kind: each[kind] for kind in CLASS_COUNTS[ranking]} for each in chances]


@dataclass
class Settings:
    """How to compute, checked once."""

    method: Method
    trials: int | None
    stderr: float | None
    seed: int | None
    threads: int | None
    executor: Executor | None = None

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
            if not _LEAST_STDERR <= self.stderr < 1:
                raise ArgumentError(
                    f"stderr must be from {_LEAST_STDERR} to under 1, not {quote(self.stderr)}"
                )
        if self.seed is not None:
            self.seed = seed_bits(self.seed)
        self.workers = Workers(self.threads, self.executor)


def equity(
    players: Iterable[Player],
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    game: str = "holdem",
    method: Method = "auto",
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
    executor: Executor | None = None,
) -> Equity:
    """Return each player's share of the pot. A player is a hand, a part-hand or a range.

    ``auto`` is exact when that takes about a second or less, and otherwise samples. Sampling
    stops at ``trials`` or at ``stderr`` (by default 0.0001), whichever comes first.
    ``progress`` is called with the fraction done. An ``executor`` does the work in place of
    threads, with the same result.

    Raises ``DealError`` for an impossible deal, ``RangeError`` for unreadable text, and
    ``TooLargeError`` for a job that would not finish.
    """
    settings = Settings(method, trials, stderr, seed, threads, executor)
    if method != "sample" and progress is None:
        small = shortcut.answer(players, board, dead, game, two_card_range)
        if small is not None:
            tally, errors = small[0], (0.0,) * len(small[1])
            replay = Situation(game, *small[1:]), 0, settings.threads
            return Equity(*tally.figures(), errors, True, int(tally.deals), *replay)
    seating = seat_players(read_situation(players, board, dead, game))
    return solve(seating, settings, Progress(progress))


def solve(seating: Seating, settings: Settings, progress: Progress) -> Equity:
    plan = None if settings.method == "sample" else ExactPlan(seating)
    if plan and settings.method == "exact":
        plan.refuse_if_endless(settings.workers)
    elif plan and plan.nanoseconds > _AUTO_EXACT_NANOSECONDS:
        plan = None

    seed = 0 if plan else seed_bits(settings.seed)
    if plan:
        tally = plan.tally(settings.workers, progress)
        errors = (0.0,) * len(seating.combos)
    else:
        tally = SamplingPlan(seating).tally(
            seed, settings.trials, settings.stderr, settings.workers, progress
        )
        errors = tally.standard_errors()
    shares, win, tie = tally.figures()
    high, low = tally.halves() if game_named(seating.situation.game).low_ranking else (None, None)
    exact, deals = plan is not None, int(tally.deals)
    replay = seating.situation, seed, settings.threads
    return Equity(shares, win, tie, errors, exact, deals, *replay, high, low)
