"""``all_in``: what each player expects back from an all-in, and the chance of each outcome."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from math import fsum
from typing import TYPE_CHECKING

from handrank._cards import Cards, game_named
from handrank._equity.deals import PARTS_PER_CHIP
from handrank._errors import ArgumentError, TooLargeError
from handrank._support import Progress, ProgressCallback, public

from ..calculator import count_or_sample, solve
from ..engines import MAX_OUTCOMES, Method, chance_of_conditions, find_live_combos
from ..question import Player, read_situation
from ..settings import Settings
from .stakes import Amount, Stakes

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..icm import Amounts, Floats


@public("handrank")
@dataclass(frozen=True)
class AllIn:
    """How an all-in ends. Each tuple has one figure a player, in the order given."""

    chips: tuple[float, ...]
    """What each player expects to get back, with any chips that nobody called."""
    stderr: tuple[float, ...]
    """The standard error of ``chips``; 0 when exact."""
    exact: bool
    """Whether every deal was counted. If not, the figures come from a sample."""
    deals: int
    """How many different deals there are, or how many were sampled."""
    _outcomes: dict[tuple[float, ...], float] | None = field(repr=False, compare=False)
    _invested: tuple[float, ...] = field(default=(), repr=False, compare=False)
    chance: float = field(default=1.0, repr=False)
    """How often the conditions hold, among the deals without them; 1 if there are none."""

    @property
    def outcomes(self) -> dict[tuple[float, ...], float]:
        """The chance of each list of payouts, the likeliest first.

        Raises ``TooLargeError`` if there are more than 100,000 of them.
        """
        if self._outcomes is None:
            raise TooLargeError(
                f"this all-in has more than {MAX_OUTCOMES:,} outcomes, too many to list: "
                "ask for no more trials than that, or use chips"
            )
        return dict(self._outcomes)

    def icm(
        self,
        behind: Amounts,
        prizes: Amounts,
        others: Amounts = (),
        *,
        threads: int | None = None,
        progress: ProgressCallback | None = None,
    ) -> Floats:
        """Return the prize money that each player expects, and then that of each of the others.

        ``behind`` is what each player has left, and ``others`` are the stacks not in the hand.
        Players who bust together are placed by the chips that they began with, and equals share
        their prizes. The errors are those of ``icm`` and of ``outcomes``.
        """
        from ..icm import icm_after_all_in  # This loads NumPy, which all_in does without.

        if not self._invested:
            raise ArgumentError("this result does not record what was invested: call all_in again")
        return icm_after_all_in(
            self.outcomes, self._invested, behind, prizes, others, threads, progress
        )


@public("handrank")
def all_in(
    players: Iterable[Player],
    invested: Iterable[Amount],
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    pot: Amount = 0,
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
) -> AllIn:
    """Return the chips that each player expects to get back from an all-in.

    ``invested`` lists what each player has put in. Unequal amounts make side pots, and ``pot`` is
    dead money in the main pot. The other options and the errors are those of ``equity``, except
    that ``stderr`` is a share of the contested chips.
    """
    settings = Settings(method, trials, stderr, seed, threads, executor)
    asked = read_situation(
        players, board, dead, game, syntax, hole_cards, folded, second_board, flop
    )
    stakes = Stakes(invested, pot, len(asked.holdings))
    live = find_live_combos(asked)
    weights: dict[tuple[float, ...], float] | None = None
    if len(asked.holdings) == 2 and live.is_plain and not game_named(asked.game).low_ranking:
        # A win, a loss and a tie are the only outcomes, so the quicker engines of equity serve.
        result = solve(live, settings, Progress(progress))
        shares, errors, exact, deals = result.equity, result.stderr, result.exact, result.deals
        all_parts = stakes.tiers[0][1] * PARTS_PER_CHIP
        endings = (all_parts, 0.0), (0.0, all_parts), (all_parts / 2, all_parts / 2)
        weights = dict(zip(endings, (*result.win, result.tie[0]), strict=True))
    else:
        counts, used = count_or_sample(live, stakes.tiers, settings, Progress(progress))
        shares, exact, deals = counts.tally.figures()[0], used is None, int(counts.tally.deals)
        errors = (0.0,) * len(shares) if exact else counts.tally.standard_errors()
        if counts.outcomes is not None:
            weights = {tuple(array("d", key)): weight for key, weight in counts.outcomes.items()}
    return AllIn(
        tuple(stakes.chips_back(player, share) for player, share in enumerate(shares)),
        tuple(error * stakes.contested for error in errors),
        exact,
        deals,
        None if weights is None else _chances(weights, stakes),
        _invested=stakes.invested,
        chance=chance_of_conditions(live.situation, settings.seed or 0),
    )


def _chances(
    weights: dict[tuple[float, ...], float], stakes: Stakes
) -> dict[tuple[float, ...], float]:
    """Turn the engines' outcomes into chips and chances."""
    payout, total = cache(stakes.payout), fsum(weights.values())
    chances: dict[tuple[float, ...], float] = defaultdict(float)
    for parts, weight in weights.items():
        if weight:
            chances[tuple(map(payout, range(len(parts)), parts))] += weight / total
    return dict(sorted(chances.items(), key=lambda outcome: (-outcome[1], outcome[0])))
