"""Counts a question that has conditions on the flop, by asking it on each flop that qualifies."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from math import prod
from typing import Any

from handrank._equity.deals import LEAST_RELATIVE_WEIGHT, Tally
from handrank._equity.engines.exact import count_if_small
from handrank._errors import DealError
from handrank._ranges import store_of
from handrank._support import Progress, part_of

from ..question import NO_DEAL_MEETS, LiveCombos, alike_in_suits, estimate_groups, on_flop
from .choice import CHUNK_NANOSECONDS
from .exact_plan import ExactPlan, refuse_endless_count
from .fitting import find_live_combos
from .jobs import run_job
from .pot_counts import PotCounts, Tiers
from .prices import nanoseconds_for
from .workers import Workers

# The estimate comes from this many flops, out of about this many that are tried.
_FLOPS_ESTIMATED, _FLOPS_TRIED = 3, 12
# A flop that takes this many chunks is itself shared among the workers, so that Ctrl-C is seen.
_CHUNKS_OF_A_LONG_FLOP = 10


class FlopByFlop:
    """A job whose steps are the flops, up to suits that play alike."""

    def __init__(
        self, live: LiveCombos, category_by_rank: bytes | None = None, tiers: Tiers | None = None
    ) -> None:
        self.live, self.category_by_rank, self.tiers = live, category_by_rank, tiers
        assert live.flops is not None
        self._flops, self._twins = live.flops, live.twin_suits()
        # Known hold'em hands are counted sooner than an engine could be chosen for them.
        self._is_small = (live.is_plain and not (tiers or category_by_rank)) and all(
            isinstance(held, tuple) and len(held) == live.situation.hole_size == 2
            for held in live.situation.holdings
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return FlopByFlop, (self.live, self.category_by_rank, self.tiers)

    @cached_property
    def groups(self) -> list[list[int]]:
        """The flops, with those that play alike together."""
        return alike_in_suits(self._flops, self._twins)

    @property
    def size(self) -> int:
        return len(self.groups)

    @cached_property
    def nanoseconds(self) -> float:
        some = islice(self._plans_on(self._flops.thinned(_FLOPS_TRIED)), _FLOPS_ESTIMATED)
        each = max((plan.nanoseconds for plan in some), default=0)
        judged = sum(len(self.live.combos[seat]) for seat in self.live.conditions)
        kind = "flops_of_known_hands" if self._is_small else "flops"
        each += nanoseconds_for("flop_by_flop", judged_hands=judged, **{kind: 1})
        return each * estimate_groups(self._flops, self._twins)

    def refuse_if_endless(self, workers: Workers) -> None:
        deals = len(self._flops) * prod(map(len, self.live.combos))
        refuse_endless_count(deals, self.nanoseconds, workers)

    def counts(self, workers: Workers, progress: Progress) -> PotCounts:
        if self.nanoseconds < self.size * _CHUNKS_OF_A_LONG_FLOP * CHUNK_NANOSECONDS:
            total = run_job(self, workers, progress)
        else:
            total = self.run(0, 0)
            for step in range(self.size):
                self._add_step(total, step, workers, part_of(progress, step, self.size))
        if not total.tally.deals:
            raise DealError(NO_DEAL_MEETS)
        return total

    def run(self, start: int, stop: int) -> PotCounts:
        total = PotCounts(Tally(len(self.live.situation.holdings)), {})
        alone, silent = Workers(1), Progress(None)
        for step in range(start, stop):
            self._add_step(total, step, alone, silent)
        return total

    def _add_step(self, total: PotCounts, step: int, workers: Workers, progress: Progress) -> None:
        flops = self.groups[step]
        if self._is_small:
            tally = count_if_small(on_flop(self.live, flops[0]), store_of)
            assert tally is not None
            total.tally.add(tally, len(flops), len(flops))
            return
        for plan in self._plans_on(flops[:1]):
            weight = len(flops) * self._unit_of(plan.live)
            total.add(plan.counts(workers, progress), weight, len(flops))

    def _plans_on(self, flops: Iterable[int]) -> Iterator[ExactPlan]:
        """Plan the count on each of these flops, unless the players cannot be dealt with it."""
        for flop in flops:
            try:
                live = find_live_combos(on_flop(self.live, flop))
            except DealError:
                continue
            yield ExactPlan(live, self.category_by_rank, self.tiers)

    def _unit_of(self, live: LiveCombos) -> float:
        """Return what a weight of 1 is worth on one flop, where each heaviest combo weighs 1."""
        return prod(
            max(live.heaviest(seat) / heaviest, LEAST_RELATIVE_WEIGHT)
            for seat, heaviest in self._heaviest.items()
        )

    @cached_property
    def _heaviest(self) -> dict[int, float]:
        return {seat: self.live.heaviest(seat) for seat in self.live.ranged_players}


def plan_to_count(
    live: LiveCombos, category_by_rank: bytes | None = None, tiers: Tiers | None = None
) -> ExactPlan | FlopByFlop:
    """Return the plan that counts every deal."""
    plan = ExactPlan if live.flops is None else FlopByFlop
    return plan(live, category_by_rank, tiers)
