"""Answers the questions with side pots, a second board or folded ranges, exactly or by sampling."""

from typing import Any, NamedTuple, Self, TypeAlias

from handrank._equity.deals import Pots, Tally
from handrank._equity.engines.exact import EveryDeal
from handrank._support import Progress

from ..question import LiveCombos
from .choice import pot_engine
from .exact_plan import refuse_endless_count
from .jobs import run_job
from .sampling_plan import SamplingPlan
from .workers import Workers

MAX_OUTCOMES = 100_000

Tiers: TypeAlias = list[tuple[list[int], float]]
"""From the deepest: the players who put in the same amount, and the last pot that they contest."""


class PotQuestion(NamedTuple):
    """A deal and its pots. Without ``tiers`` there is one pot, and its outcomes are not kept."""

    live: LiveCombos
    tiers: Tiers | None = None
    category_by_rank: bytes | None = None

    def pots(self) -> Pots:
        situation = self.live.situation
        tiers = self.tiers or [(list(range(len(situation.holdings))), 1.0)]
        return Pots(tiers, situation.second_board, self.tiers is not None)


class PotCounts:
    """Each player's share of all the pots, and the weight of each outcome unless there are many."""

    def __init__(self, tally: Tally, outcomes: dict[bytes, float]) -> None:
        self.tally = tally
        self.outcomes = outcomes if len(outcomes) <= MAX_OUTCOMES else None

    def add(self, other: Self, scale: float = 1, copies: int = 1) -> None:
        self.tally.add(other.tally, scale, copies)
        if self.outcomes is not None and other.outcomes is not None:
            for payouts, weight in other.outcomes.items():
                self.outcomes[payouts] = self.outcomes.get(payouts, 0.0) + weight * scale
            if len(self.outcomes) <= MAX_OUTCOMES:
                return
        self.outcomes = None


class ExactPotPlan:
    """Counts every deal, as a job that an executor's worker can make again."""

    def __init__(self, question: PotQuestion) -> None:
        self.question = question
        self.engine = pot_engine(question.live, question.category_by_rank, question.pots())
        self.size, self.nanoseconds = self.engine.size, self.engine.nanoseconds

    def __reduce__(self) -> tuple[Any, ...]:
        return ExactPotPlan, (self.question,)

    def run(self, start: int, stop: int) -> PotCounts:
        return PotCounts(*self.engine.run_pots(start, stop))

    def refuse_if_endless(self, workers: Workers) -> None:
        deals = EveryDeal(self.question.live.deal(), None, self.question.pots()).size
        refuse_endless_count(deals, self.nanoseconds, workers)

    def counts(self, workers: Workers, progress: Progress) -> PotCounts:
        return run_job(self, workers, progress)


class SampledPotPlan(SamplingPlan):
    """Samples deals, as a job that an executor's worker can make again."""

    def __init__(self, question: PotQuestion) -> None:
        self.question = question
        super().__init__(question.live, question.category_by_rank, question.pots())

    def __reduce__(self) -> tuple[Any, ...]:
        return SampledPotPlan, (self.question,), self.__getstate__()

    def counts(
        self,
        seed: int,
        trials: int | None,
        stderr: float | None,
        workers: Workers,
        progress: Progress,
    ) -> PotCounts:
        total = PotCounts(Tally(len(self.live.situation.holdings)), {})
        self.sample_into(total.tally, total.add, seed, trials, stderr, workers, progress)
        return total

    def run(self, seed: int, chunk: int, trials: int, earlier: int, stderr: float = 0) -> PotCounts:
        return PotCounts(*self.sampler.run_pots(seed, chunk, trials, earlier, stderr))
