"""``equity``: reads the question, has an engine chosen and run, and builds the result."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from handrank._core import game_named
from handrank._core.equity.exact import shortcut
from handrank._ranking import Cards
from handrank._support import Progress, ProgressCallback, public, seed_bits

from .engines import ExactPlan, Method, SamplingPlan, is_too_wide_to_plan, should_count_exactly
from .equity_result import Equity
from .question import (
    LiveCombos,
    Player,
    Situation,
    find_live_combos,
    read_situation,
    two_card_range,
)
from .settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Executor


@public("handrank")
def equity(
    players: Iterable[Player],
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    game: str = "holdem",
    syntax: str = "standard",
    hole_cards: int | None = None,
    method: Method = "auto",
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
    executor: Executor | None = None,
) -> Equity:
    """Return each player's share of the pot. A player is a hand, a part-hand or a range.

    ``syntax="generic"`` reads range text in ProPokerTools' language. ``hole_cards`` gives the size
    of Omaha hands where no player shows it. For slices in an order of your own, pass a ``Range``
    made with ``ordering``.

    ``auto`` is exact when that takes about a second or less, and otherwise samples. Sampling
    stops at ``trials`` or at ``stderr`` (by default 0.0001), whichever comes first.
    ``progress`` is called with the fraction done. An ``executor`` does the work in place of
    threads, with the same result.

    Raises ``DealError`` for an impossible deal, ``RangeError`` for unreadable text, and
    ``TooLargeError`` for a job that would not finish.
    """
    settings = Settings(method, trials, stderr, seed, threads, executor)
    if method != "sample" and progress is None and syntax == "standard" and hole_cards is None:
        small = shortcut.answer(players, board, dead, game, two_card_range)
        if small is not None:
            tally, errors = small[0], (0.0,) * len(small[1])
            replay = Situation(game, *small[1:]), 0, settings.threads
            return Equity(*tally.figures(), errors, True, int(tally.deals), *replay)
    live = find_live_combos(read_situation(players, board, dead, game, syntax, hole_cards))
    return solve(live, settings, Progress(progress))


def solve(live: LiveCombos, settings: Settings, progress: Progress) -> Equity:
    """Answer a question that has been read and checked."""
    sampled = settings.method == "sample" or (
        settings.method == "auto" and is_too_wide_to_plan(live)
    )
    plan = None if sampled else ExactPlan(live)
    if plan and settings.method == "exact":
        plan.refuse_if_endless(settings.workers)
    elif plan and not should_count_exactly(settings.method, plan.nanoseconds):
        plan = None

    seed = 0 if plan else seed_bits(settings.seed)
    if plan:
        tally = plan.tally(settings.workers, progress)
        errors = (0.0,) * len(live.combos)
    else:
        tally = SamplingPlan(live).tally(
            seed, settings.trials, settings.stderr, settings.workers, progress
        )
        errors = tally.standard_errors()
    shares, win, tie = tally.figures()
    high, low = tally.halves() if game_named(live.situation.game).low_ranking else (None, None)
    exact, deals = plan is not None, int(tally.deals)
    replay = live.situation, seed, settings.threads
    return Equity(shares, win, tie, errors, exact, deals, *replay, high, low)
