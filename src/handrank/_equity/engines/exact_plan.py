"""Counts every deal with the chosen engine, and refuses a count that would never end."""

from math import comb, prod
from typing import Any

from handrank._equity.deals import ComboTally, Tally
from handrank._equity.engines.exact import EveryDeal
from handrank._errors import TooLargeError
from handrank._support import Progress

from ..question import LiveCombos
from .choice import exact_engine, pot_engine, suits_omaha_sweep
from .jobs import run_job
from .pot_counts import PotCounts, Tiers, pots_to_pay
from .workers import Workers

# Beyond this, a double no longer counts every deal.
_MAX_DEALS = 2**53
# Listing a range takes 24 bytes a combo.
_MAX_WIDE_DEALS = 3_000_000
# With more ranges than this, and more ways to deal them, every engine takes far over a second.
_MANY_RANGES, _MAX_WAYS = 4, 10**10


class ExactPlan:
    """The quickest engine, as a job that an executor's worker can make again."""

    def __init__(
        self, live: LiveCombos, category_by_rank: bytes | None = None, tiers: Tiers | None = None
    ) -> None:
        self.live, self.category_by_rank, self.tiers = live, category_by_rank, tiers
        self.pots = pots_to_pay(live, tiers)
        self.engine: Any
        if self.pots is None:
            self.engine, self.deal = exact_engine(live, category_by_rank)
        else:
            self.engine = pot_engine(live, category_by_rank, self.pots)
        self.size, self.nanoseconds = self.engine.size, self.engine.nanoseconds

    def __reduce__(self) -> tuple[Any, ...]:
        return ExactPlan, (self.live, self.category_by_rank, self.tiers)

    def run(self, start: int, stop: int) -> Any:
        if self.pots is None:
            return self.engine.run(start, stop)
        return PotCounts(*self.engine.run_pots(start, stop))

    def refuse_if_endless(self, workers: Workers) -> None:
        live, pots = self.live, self.pots
        deals = _max_deals(live) if pots is None else EveryDeal(live.deal(), None, pots).size
        refuse_endless_count(deals, self.nanoseconds, workers)

    def counts(self, workers: Workers, progress: Progress) -> PotCounts:
        total: PotCounts | Tally | ComboTally = run_job(self, workers, progress)
        if isinstance(total, ComboTally):
            assert self.deal is not None
            total = total.overall(self.deal)
        return PotCounts(total, {}) if isinstance(total, Tally) else total


def refuse_endless_count(deals: int, nanoseconds: float, workers: Workers) -> None:
    job, advice = f"an exact answer needs up to {deals:.2g} deals", "use the method 'sample'"
    workers.refuse_if_endless(nanoseconds, job, advice)
    if deals > _MAX_DEALS:
        raise TooLargeError(f"{job}, too many to count: {advice}")


def is_too_wide_to_plan(live: LiveCombos) -> bool:
    """Say whether ``auto`` should sample at once, rather than list the ranges for an estimate."""
    if len(live.ranged_players) > _MANY_RANGES and prod(map(len, live.combos)) > _MAX_WAYS:
        return True
    if not live.wide or (not live.to_come and suits_omaha_sweep(live)):
        return False
    one_hand_v_range = (
        live.is_plain
        and len(live.combos) == 2
        and len(live.ranged_players) == 1
        and not any(live.unknown)
    )
    return not (one_hand_v_range and live.situation.board) and _max_deals(live) > _MAX_WIDE_DEALS


def _max_deals(live: LiveCombos) -> int:
    """Return an upper bound on the deals, ignoring how much the ranges block one another."""
    deals = prod(len(combos) for combos in live.combos)
    left = 52 - live.taken.bit_count()
    left -= sum(next(iter(live.combos[p])).bit_count() for p in live.ranged_players)
    for count in (*live.unknown, live.board_size - len(live.situation.board)):
        deals *= comb(left, count)
        left -= count
    return deals
