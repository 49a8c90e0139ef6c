"""``equity``: reads the question, has an engine chosen and run, and builds the result."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from handrank._cards import Cards, game_named
from handrank._equity.engines.exact import count_if_small
from handrank._ranges import store_of
from handrank._support import Progress, ProgressCallback, public, seed_bits

from .engines import (
    MAX_AUTO_EXACT_NANOSECONDS,
    ExactPlan,
    FlopByFlop,
    Method,
    PotCounts,
    SamplingPlan,
    Tiers,
    find_live_combos,
    is_far_slower_than_sampling,
    is_too_wide_to_plan,
    plan_to_count,
)
from .equity_result import Equity
from .question import LiveCombos, Player, Situation, read_situation
from .settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Executor


@public("handrank")
def equity(
    players: Iterable[Player],
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    game: str | None = None,
    syntax: str = "standard",
    hole_cards: int | None = None,
    folded: Iterable[Player] = (),
    second_board: Cards | None = None,
    flop: str | None = None,
    method: Method = "auto",
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
    executor: Executor | None = None,
) -> Equity:
    """Return each player's expected share of the pot.

    >>> round(equity(["AsKs", "QhQd"]).equity[0], 3)
    0.462

    Each of ``players`` is a hand, part of a hand, or a range. ``board`` holds the shared cards so
    far, and ``dead`` the cards that are out of play.

    - ``method`` is ``"exact"``, ``"sample"`` or ``"auto"``. The last is exact when that takes about
      a second or less, and otherwise samples. It also samples if ``trials`` or ``stderr`` asks for
      far less work, and for two Omaha ranges on a flop if that is twice as quick.
    - Sampling stops after ``trials`` deals or at a standard error of ``stderr``, whichever comes
      first. With neither, it stops at an error of 0.0001 or after about a second of one core's
      estimated work. A ``seed`` makes it repeatable.
    - ``game`` is by default that of any ``Range`` among the players, or else hold'em.
    - ``syntax="generic"`` reads range text in ProPokerTools' language. For slices in an order of
      your own, pass a ``Range`` made with ``ordering``.
    - ``hole_cards`` gives the size of Omaha hands where no player shows it.
    - ``folded`` lists hands or ranges that hold cards but cannot win.
    - A player may end in a condition, as in ``"30% with set or nut flush draw"``. With no board, it
      is judged on the flop that is dealt. ``flop`` limits that to a class, such as ``"A**"``.
    - With a ``second_board``, each board is for half the pot. Give its known cards, or ``""``. To
      run it twice, give the cards of ``board`` again.
    - ``progress`` is called with the fraction done. An ``executor`` does the work in place of
      ``threads``, with the same result.

    Raises ``DealError`` for an impossible deal, ``RangeError`` for unreadable text, and
    ``TooLargeError`` for a job that would not finish.
    """
    settings = Settings(method, trials, stderr, seed, threads, executor)
    asked = read_situation(
        players, board, dead, game, syntax, hole_cards, folded, second_board, flop
    )
    counted = solve_if_small(asked, settings)
    if counted is None:
        return solve(find_live_combos(asked), settings, Progress(progress))
    if progress is not None:
        Progress(progress).report(1)
    return counted


def solve_if_small(asked: Situation, settings: Settings) -> Equity | None:
    """Answer a question that is counted sooner than an engine could be chosen for it."""
    tally = None if settings.method == "sample" else count_if_small(asked, store_of)
    if tally is None:
        return None
    errors = (0.0,) * len(asked.holdings)
    return Equity(*tally.figures(), errors, True, int(tally.deals), asked, 0, settings.threads)


def solve(live: LiveCombos, settings: Settings, progress: Progress) -> Equity:
    """Answer a question that has been read and checked."""
    counts, seed = count_or_sample(live, None, settings, progress)
    tally = counts.tally
    shares, win, tie = tally.figures()
    errors = (0.0,) * len(shares) if seed is None else tally.standard_errors()
    high, low = tally.halves() if game_named(live.situation.game).low_ranking else (None, None)
    replay = live.situation, seed or 0, settings.threads
    return Equity(shares, win, tie, errors, seed is None, int(tally.deals), *replay, high, low)


def count_or_sample(
    live: LiveCombos, tiers: Tiers | None, settings: Settings, progress: Progress
) -> tuple[PotCounts, int | None]:
    """Return the counts, and the seed if they were sampled."""
    plan = _plan(live, tiers, settings)
    if not isinstance(plan, SamplingPlan):
        return plan.counts(settings.workers, progress), None
    seed, limits = seed_bits(settings.seed), (settings.trials, settings.stderr)
    return plan.counts(seed, *limits, settings.workers, progress), seed


def _plan(
    live: LiveCombos, tiers: Tiers | None, settings: Settings
) -> ExactPlan | FlopByFlop | SamplingPlan:
    """Return the plan that counts every deal, or the one that samples."""
    if settings.method == "sample" or (settings.method == "auto" and is_too_wide_to_plan(live)):
        return SamplingPlan(live, tiers=tiers)
    exact = plan_to_count(live, tiers=tiers)
    if settings.method == "exact":
        exact.refuse_if_endless(settings.workers)
        return exact
    if exact.nanoseconds > MAX_AUTO_EXACT_NANOSECONDS:
        return SamplingPlan(live, tiers=tiers)
    is_slow = is_far_slower_than_sampling(exact.nanoseconds, live, settings.trials, settings.stderr)
    if settings.favours_exact or not is_slow:
        return exact
    sampled = SamplingPlan(live, tiers=tiers)
    return exact if sampled.is_laborious else sampled
