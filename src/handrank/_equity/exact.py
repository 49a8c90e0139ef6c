"""Chooses the quickest exact engine for a deal, from the size of the job alone."""

from math import comb, prod
from operator import attrgetter
from typing import Any

from handrank._core.equity import ComboTally, Deal, Tally
from handrank._core.equity.exact import ByRanks, EveryDeal, OmahaWalk, Preflop, Sweep
from handrank._errors import TooLargeError

from .jobs import Job, Progress, run_job
from .seating import Seating
from .workers import Workers

# Beyond this, a double no longer counts every deal.
_MAX_DEALS = 2**53
_TOO_QUICK_TO_COMPARE = 1e5


def combo_job(seating: Seating, deal: Deal) -> Job[ComboTally]:
    """An engine for two players that also gives each combo's figures."""
    situation = seating.situation
    nothing_known = not situation.board and not situation.dead
    return Preflop(deal) if nothing_known and situation.game == "holdem" else Sweep(deal)


class ExactPlan:
    """The quickest engine, as a job that an executor's worker can make again."""

    def __init__(self, seating: Seating, category_by_rank: bytes | None = None) -> None:
        self.seating, self.category_by_rank = seating, category_by_rank
        two_cards = seating.situation.hole_size == 2
        self.deal = deal = seating.deal_of_whole_combos() if two_cards else seating.deal()
        engines: list[Job[Any]] = [(ByRanks if two_cards else EveryDeal)(deal, category_by_rank)]
        if deal.game.two_must_play and deal.to_come and not any(seating.unknown):
            engines.append(OmahaWalk(deal, category_by_rank))
        if (
            two_cards
            and deal.players == 2
            and category_by_rank is None
            and engines[0].nanoseconds > _TOO_QUICK_TO_COMPARE
        ):
            engines.append(combo_job(seating, deal))
        self.engine = min(engines, key=attrgetter("nanoseconds"))
        self.size, self.nanoseconds = self.engine.size, self.engine.nanoseconds

    def __reduce__(self) -> tuple[Any, ...]:
        return ExactPlan, (self.seating, self.category_by_rank)

    def run(self, start: int, stop: int) -> Any:
        return self.engine.run(start, stop)

    def refuse_if_endless(self, workers: Workers) -> None:
        deals = _most_deals(self.seating)
        job, advice = f"an exact answer needs up to {deals:.2g} deals", "use the method 'sample'"
        workers.refuse_if_endless(self.nanoseconds, job, advice)
        if deals > _MAX_DEALS:
            raise TooLargeError(f"{job}, too many to count: {advice}")

    def tally(self, workers: Workers, progress: Progress) -> Tally:
        counts: Tally | ComboTally = run_job(self, workers, progress)
        return counts.overall(self.deal) if isinstance(counts, ComboTally) else counts


def _most_deals(seating: Seating) -> int:
    """An upper bound: it does not know how much the ranges block one another."""
    deals = prod(len(combos) for combos in seating.combos)
    left = 52 - seating.taken.bit_count()
    left -= sum(next(iter(seating.combos[p])).bit_count() for p in seating.ranged_players)
    for count in (*seating.unknown, seating.board_size - len(seating.situation.board)):
        deals *= comb(left, count)
        left -= count
    return deals
