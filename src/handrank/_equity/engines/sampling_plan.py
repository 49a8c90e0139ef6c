"""Samples deals until there are enough, in chunks that depend only on the question and the seed."""

from functools import partial
from math import ceil, comb, sqrt
from typing import Any

from handrank._cards import game_named
from handrank._equity.deals import Tally
from handrank._equity.engines.sampled import MIN_TRIALS_TO_STOP, Sampler
from handrank._support import Progress

from ..question import LiveCombos
from .choice import CHUNK_NANOSECONDS, DEFAULT_NANOSECONDS, DEFAULT_STDERR, MAX_VARIANCE
from .pot_counts import PotCounts, Tiers, pots_to_pay
from .prices import nanoseconds_for
from .stream_plan import StreamPlan
from .workers import Workers

MAX_TRIALS = 10**13

_MAX_TRIALS_PER_CHUNK, _MAX_OMAHA_TRIALS_PER_CHUNK = 1 << 16, 1 << 14
# The first chunk needs no preparation, and stops as soon as it may. Later ones double in size.
_OPENING_TRIALS, _TRIALS_PER_PLANE = 8192, 256
# About how much more a share varies with the run-out than with the hands, by cards to come.
_RUN_OUT_VARIANCE = 0, 0.5, 1, 3, 6, 10
_MAX_RUN_OUTS = 32
# Redrawing makes about this many trials for the price of one deal from the stream.
_TRIALS_PER_FRESH_DEAL = 48
# About how many spacings of the stream a chunk throws away, and the most trials in a block.
_SPACINGS_PER_CHUNK, _TRIALS_PER_BLOCK = 15, 1 << 15
# About how many smaller blocks a run begins with. Each throws a spacing away.
_SMALL_BLOCKS = 200
# The ranges fit together rarely if dealing them takes longer than this.
_LABORIOUS_NANOSECONDS = 1000


class _Chunks:
    """Cuts a run into chunks, in the same places whatever its length, so that it replays."""

    def __init__(self, trials: int, opening: int, largest: int) -> None:
        self.trials, self.largest = trials, largest
        self.early_starts = [0, opening]
        while self.early_starts[-1] < min(largest, trials):
            self.early_starts.append(2 * self.early_starts[-1])

    def __len__(self) -> int:
        rest = max(0, self.trials - self.early_starts[-1])
        return len(self.early_starts) - 1 + -(-rest // self.largest)

    def start_of(self, chunk: int) -> int:
        early = min(chunk, len(self.early_starts) - 1)
        return min(self.trials, self.early_starts[early] + (chunk - early) * self.largest)


class SamplingPlan:
    """A sampler for the players' ranges, as a job that an executor's worker can make again."""

    def __init__(
        self, live: LiveCombos, category_by_rank: bytes | None = None, tiers: Tiers | None = None
    ) -> None:
        self.live, self.category_by_rank, self.tiers = live, category_by_rank, tiers
        self.pots = pots = pots_to_pay(live, tiers)
        self.ranges = ranges = StreamPlan(live)
        self.deal = live.deal_in_outline()
        self._showdown_nanoseconds = _showdown_nanoseconds(live, pots is not None)
        to_come = live.to_come - (0 if live.flops is None else live.flops.hand_size)
        variance = _RUN_OUT_VARIANCE[min(to_come + sum(live.unknown), 5)]
        best = sqrt(variance * ranges.nanoseconds / self._showdown_nanoseconds)
        self._run_outs = min(max(1, round(best)), _MAX_RUN_OUTS)
        self.sampler = Sampler(
            self.deal, ranges.stream, ranges.seats, self._run_outs, category_by_rank, pots
        )
        self._is_redrawn: bool | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return SamplingPlan, (self.live, self.category_by_rank, self.tiers), self.__getstate__()

    def __getstate__(self) -> dict[str, bool]:
        return {"is_long": self._is_redrawn is not None}

    def __setstate__(self, state: dict[str, bool]) -> None:
        if state["is_long"]:
            self._prepare_long_run()

    @property
    def is_laborious(self) -> bool:
        """Whether the ranges fit together so rarely that sampling is slow."""
        return self.ranges.nanoseconds > _LABORIOUS_NANOSECONDS

    def deals(self, seed: int, chunk: int, count: int) -> bytes:
        """Return ``count`` rows of 64-bit card masks: each seat's hand, the flop, and the rest.

        Chunks are independent of each other, but the rows of one chunk need not be.
        """
        return self.sampler.deals(seed, chunk, count)

    def counts(
        self,
        seed: int,
        trials: int | None,
        stderr: float | None,
        workers: Workers,
        progress: Progress,
    ) -> PotCounts:
        """Add up chunks until there are ``trials`` deals, or every error is within ``stderr``."""
        max_trials = MAX_TRIALS if trials is None else trials
        if stderr is not None and self.ranges.stream.spacing == self._run_outs == 1:
            enough = _enough_for(stderr)
            max_trials = min(max_trials, enough) if enough <= MIN_TRIALS_TO_STOP else max_trials
        if trials is None and stderr is None:
            self._prepare_long_run()
            stderr, max_trials = DEFAULT_STDERR, self._affordable_trials()
        opening = MIN_TRIALS_TO_STOP if self.is_laborious else _OPENING_TRIALS
        chunks = _Chunks(max_trials, opening, self._trials_per_chunk())
        total, done = PotCounts(Tally(len(self.live.situation.holdings)), {}), 0.0

        def collect(counts: PotCounts) -> bool:
            nonlocal done
            total.add(counts)
            done = total.tally.deals / max_trials
            if stderr is not None:
                done = max(done, (stderr / max(total.tally.standard_errors())) ** 2)
            progress.report(done)
            return done < 1

        progress.report(0)
        workers.run(partial(self._sample, seed, chunks, stderr or 0, 0), 1, collect)
        if done < 1:
            self._prepare_long_run()
            workers.run(partial(self._sample, seed, chunks, 0, 1), len(chunks) - 1, collect)
        return total

    def _sample(
        self, seed: int, chunks: _Chunks, stderr: float, first: int, number: int
    ) -> PotCounts:
        chunk = first + number
        earlier = chunks.start_of(chunk)
        trials = chunks.start_of(chunk + 1) - earlier
        if self.pots is None:
            return PotCounts(self.sampler.run(seed, chunk, trials, earlier, stderr), {})
        return PotCounts(*self.sampler.run_pots(seed, chunk, trials, earlier, stderr))

    def _prepare_long_run(self) -> None:
        """Prepare what only the chunks after the opening use."""
        if self._is_redrawn is not None:
            return
        self.sampler.lay_cycles()
        redraws = self.ranges.redraws()
        self._is_redrawn = bool(redraws) and self.sampler.use_redraws(redraws)

    def _affordable_trials(self) -> int:
        """Return the most trials that a default run makes."""
        each = self._showdown_nanoseconds
        if self._is_redrawn:
            cards = len(self.ranges.seats) * self.live.situation.hole_size
            each += nanoseconds_for("sampler", pairs_of_redrawn_cards=cards**2)
            each += self.ranges.nanoseconds / _TRIALS_PER_FRESH_DEAL
        else:
            each += self.ranges.nanoseconds / self._run_outs
        spacing = self.ranges.stream.spacing * self.ranges.nanoseconds
        each += spacing * (_SPACINGS_PER_CHUNK / self._trials_per_chunk() + 1 / _TRIALS_PER_BLOCK)
        return max(_OPENING_TRIALS, int((DEFAULT_NANOSECONDS - _SMALL_BLOCKS * spacing) / each))

    def _trials_per_chunk(self) -> int:
        """Return a chunk's size, which a replay needs to be the same for a run of any length."""
        omaha = self.deal.game.two_must_play
        most = _MAX_OMAHA_TRIALS_PER_CHUNK if omaha else _MAX_TRIALS_PER_CHUNK
        planes = CHUNK_NANOSECONDS / _TRIALS_PER_PLANE / max(self.ranges.nanoseconds, 1)
        trials_per_plane = self._run_outs * _TRIALS_PER_PLANE
        # A chunk uses at least as many of the stream's deals as it throws away.
        least = ceil(_SPACINGS_PER_CHUNK * self.ranges.stream.spacing / _TRIALS_PER_PLANE)
        return max(min(most, int(planes) * trials_per_plane), least * trials_per_plane)


def _showdown_nanoseconds(live: LiveCombos, has_pots: bool) -> float:
    """Estimate the time to deal the rest of one trial and to find its winners."""
    asked = live.situation
    boards = 1 if asked.second_board is None else 2
    hands = len(asked.holdings) * boards
    omaha = game_named(asked.game).two_must_play
    return nanoseconds_for(
        "sampler",
        ranked_hands=hands,
        ranked_omaha_pairs=hands * comb(asked.hole_size, 2) * omaha,
        dealt_cards=len(live.combos) * asked.hole_size + live.to_come * boards,
        paid_hands=hands * has_pots,
    )


def _enough_for(stderr: float) -> int:
    """Return a number of independent trials that cannot report a larger error than this."""
    # A reported error allows for one more surprise than was seen.
    trials = MAX_VARIANCE / stderr**2 + 1 / MAX_VARIANCE
    return (int(trials) // _TRIALS_PER_PLANE + 1) * _TRIALS_PER_PLANE
