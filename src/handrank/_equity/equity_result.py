"""``Equity``: the answer that ``equity`` gives."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from handrank._cards import Card, game_named
from handrank._ranges import Range, hands_holding
from handrank._ranking import CLASS_COUNTS, Category, category_by_rank
from handrank._support import Progress, ProgressCallback, public

from .engines import SamplingPlan, Workers, chance_of_conditions, find_live_combos, plan_to_count
from .question import Situation

if TYPE_CHECKING:
    from .analyses import ComboEquity


@public("handrank")
@dataclass(frozen=True, init=False, repr=False)
class Equity:
    """How the players share the pot, as ``equity`` returns it.

    Each tuple has one figure for each player, in the order given.
    """

    equity: tuple[float, ...]
    """The expected share of the pot."""
    win: tuple[float, ...]
    """The chance of taking the whole pot alone."""
    tie: tuple[float, ...]
    """The chance of taking part of the pot, but not all."""
    stderr: tuple[float, ...]
    """The standard error of ``equity``; 0 when exact."""
    exact: bool
    """Whether every deal was counted. If not, the figures come from a sample."""
    deals: int
    """How many different deals there are, or how many were sampled."""
    _situation: Situation = field(repr=False, compare=False)
    _seed: int = field(repr=False, compare=False)
    _threads: int | None = field(default=None, repr=False, compare=False)
    high: tuple[float, ...] | None = None
    """In a split game, the expected share of the high half."""
    low: tuple[float, ...] | None = None
    """In a split game, the expected share of the low half; nobody's when there is no low."""

    def __init__(
        self,
        equity: tuple[float, ...],
        win: tuple[float, ...],
        tie: tuple[float, ...],
        stderr: tuple[float, ...],
        exact: bool,
        deals: int,
        _situation: Situation,
        _seed: int,
        _threads: int | None = None,
        high: tuple[float, ...] | None = None,
        low: tuple[float, ...] | None = None,
    ) -> None:
        # A frozen dataclass's own way to set these takes a third of a small question's time.
        own = self.__dict__
        own["equity"], own["win"], own["tie"] = equity, win, tie
        own["stderr"], own["exact"], own["deals"] = stderr, exact, deals
        own["_situation"], own["_seed"], own["_threads"] = _situation, _seed, _threads
        own["high"], own["low"] = high, low

    @property
    def scoop(self) -> tuple[float, ...]:
        """The chance of taking the whole pot alone: the name that split games give to ``win``."""
        return self.win

    def __repr__(self) -> str:
        shown = ((f.name, getattr(self, f.name)) for f in fields(self) if f.repr)
        return (
            f"Equity({', '.join(f'{name}={value}' for name, value in shown if value is not None)})"
        )

    @property
    def categories(self) -> tuple[dict[Category, float], ...]:
        """For each player, the chance of ending with each category of (high) hand.

        It is worked out on first use, by a second pass over the same deals. With two boards,
        it is the mean of the two.
        """
        return tuple(dict(chances) for chances in count_categories(self, None))

    @property
    def chance(self) -> float:
        """How often the conditions hold, among the deals without them; 1 if there are none.

        It is worked out on first use: exactly if that is quick, and otherwise from a sample.
        """
        if "_chance" not in vars(self):
            vars(self)["_chance"] = chance_of_conditions(self._situation, self._seed)
        chance: float = vars(self)["_chance"]
        return chance

    def by_combo(
        self, player: int, *, stderr: float = 0.002, progress: ProgressCallback | None = None
    ) -> ComboEquity:
        """Return the equity of each combo that a player may hold. The first player is 0.

        It is exact when that takes about a second or less, and otherwise each combo is sampled to
        a standard error of ``stderr``. A result gives the same answer every time.
        """
        from .analyses import combos_of_result

        return combos_of_result(self, player, stderr, progress)

    def __getstate__(self) -> dict[str, Any]:
        """Give the situation as a plain tuple, so that a pickle names no private class."""
        return vars(self) | {"_situation": self._situation.stored()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if isinstance(state["_situation"], tuple):  # Pickles from 0.2.0 hold a Situation.
            vars(self)["_situation"] = Situation.from_stored(state["_situation"])


def has_unknown_cards(result: Equity) -> bool:
    """Say whether any player was given as a range, a part-hand or a random hand."""
    asked = result._situation
    return any(isinstance(held, Range) or len(held) < asked.hole_size for held in asked.holdings)


def omaha_ranges(result: Equity) -> list[Range | None]:
    """Return each Omaha player as the range that was read, or None for one whole hand."""
    asked = result._situation

    def as_range(cards: tuple[Card, ...]) -> Range | None:
        is_whole = len(cards) == asked.hole_size
        return None if is_whole else hands_holding(cards, asked.game, asked.hole_size)

    return [held if isinstance(held, Range) else as_range(held) for held in asked.holdings]


def count_categories(
    result: Equity, progress: ProgressCallback | None
) -> list[dict[Category, float]]:
    """Work out ``result.categories``, reporting progress, and keep them on the result."""
    if "_categories" not in vars(result):
        vars(result)["_categories"] = _second_pass(result, Progress(progress))
    counted: list[dict[Category, float]] = vars(result)["_categories"]
    return counted


def _second_pass(result: Equity, progress: Progress) -> list[dict[Category, float]]:
    ranking = game_named(result._situation.game).ranking
    live, table = find_live_combos(result._situation), category_by_rank(ranking)
    workers = Workers(result._threads)
    if result.exact:
        counts = plan_to_count(live, table).counts(workers, progress)
    else:
        plan = SamplingPlan(live, table)
        counts = plan.counts(result._seed, result.deals, None, workers, progress)
    chances = [counts.tally.categories(player) for player in range(len(result.equity))]
    return [{kind: each[kind] for kind in CLASS_COUNTS[ranking]} for each in chances]
