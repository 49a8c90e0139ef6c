"""Chooses the quickest exact engine for a deal, from the size of the job alone."""

from math import comb, prod

from .._core.by_ranks import ByRanks
from .._core.deal import Deal
from .._core.every_deal import EveryDeal
from .._core.omaha_walk import OmahaWalk
from .._core.preflop import Preflop
from .._core.sweep import Sweep
from .._core.tally import ComboTally, Tally
from .._errors import TooLargeError
from .jobs import Job, Progress, run_job
from .seating import Seating

_LONGEST_JOB_NANOSECONDS = 24 * 3600e9
# Beyond this, a double no longer counts every deal.
_MOST_DEALS = 2**53
_TOO_QUICK_TO_COMPARE = 1e5


def combo_job(seating: Seating, deal: Deal) -> Job[ComboTally]:
    """An engine for two players that also gives each combo's figures."""
    situation = seating.situation
    nothing_known = not situation.board and not situation.dead
    return Preflop(deal) if nothing_known and situation.game == "holdem" else Sweep(deal)


class ExactPlan:
    def __init__(self, seating: Seating, category_by_rank: bytes | None = None) -> None:
        self.seating = seating
        two_cards = seating.situation.hole_size == 2
        self.deal = deal = seating.deal_of_whole_combos() if two_cards else seating.deal()
        self.general: Job[Tally] = (ByRanks if two_cards else EveryDeal)(deal, category_by_rank)
        if deal.game.two_must_play and deal.to_come and not any(seating.unknown):
            walk = OmahaWalk(deal, category_by_rank)
            self.general = min(self.general, walk, key=lambda job: job.nanoseconds)
        self.heads_up: Job[ComboTally] | None = None
        self.nanoseconds = self.general.nanoseconds
        if (
            two_cards
            and deal.players == 2
            and category_by_rank is None
            and self.nanoseconds > _TOO_QUICK_TO_COMPARE
        ):
            job = combo_job(seating, self.deal)
            if job.nanoseconds < self.nanoseconds:
                self.heads_up, self.nanoseconds = job, job.nanoseconds

    def refuse_if_endless(self) -> None:
        deals = _most_deals(self.seating)
        if self.nanoseconds > _LONGEST_JOB_NANOSECONDS or deals > _MOST_DEALS:
            raise TooLargeError(
                f"an exact answer needs up to {deals:.2g} deals, about "
                f"{self.nanoseconds / 3600e9:.2g} hours on one core: use the method 'sample'"
            )

    def run(self, threads: int, progress: Progress) -> Tally:
        if self.heads_up is not None:
            return run_job(self.heads_up, threads, progress).overall(self.deal)
        return run_job(self.general, threads, progress)


def _most_deals(seating: Seating) -> int:
    """An upper bound: it does not know how much the ranges block one another."""
    deals = prod(len(combos) for combos in seating.combos)
    left = 52 - seating.taken.bit_count()
    left -= sum(next(iter(seating.combos[p])).bit_count() for p in seating.ranged_players)
    for count in (*seating.unknown, seating.board_size - len(seating.situation.board)):
        deals *= comb(left, count)
        left -= count
    return deals
