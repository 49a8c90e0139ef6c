"""Sums what a range hits over a class of flops.

Each pair of a hand and a flop that share no card counts by the hand's weight. Where the range and
the flops treat two suits alike, one flop stands for its twins. If there are still too many pairs,
every flop is given the same number of hands, drawn at random by weight.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import combinations, product
from math import ceil, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from handrank._cards import Game
from handrank._errors import DealError, TooLargeError
from handrank._ranges.store import ComboStore, write_weights
from handrank._support import Progress, run_chunks

from ..arrays import rows_of, store_from_rows
from ..combos import CLUBS
from .sorter import FlopWalker, write_masks
from .words import Steps

Masks: TypeAlias = NDArray[np.uint64]
Numbers: TypeAlias = NDArray[np.float64]
Swaps: TypeAlias = dict[tuple[int, int], NDArray[np.intp]]
"""For two suits that are treated alike, the place that each mask has once they are swapped."""

# Work is counted in pairs of a hand and a flop, each of which takes about 10 ns.
_MAX_QUICK_PAIRS = 100_000_000
_MAX_PAIRS = 50_000_000_000
_PAIRS_PER_CHUNK = 1 << 20
_PAIRS_PER_FLOP = 200  # to prepare it, in Omaha
_PAIRS_PER_DRAW = 8
_HANDS_PER_CHUNK = 1 << 16
_SUIT_ORDERS = 24
_MAX_EXTRA_DRAWS = 64  # A rare condition multiplies the draws by no more than this.
_SUMS = 65  # one for each class, and the last for all hands


class Shares(NamedTuple):
    by_class: tuple[float, ...]
    stderr: float
    """No share has a greater standard error. It is 0 if they are exact."""


class FlopSums:
    """A range on some flops, where only the hands that meet ``required`` count."""

    def __init__(
        self, rules: Game, hands: ComboStore, flops: ComboStore, required: Steps, threads: int
    ) -> None:
        self.rules, self.store, self.required, self.threads = rules, hands, required, threads
        self.hands, self.flops = _masks_of(hands), _masks_of(flops)

    @cached_property
    def weights(self) -> Numbers:
        weights = np.empty(len(self.hands))
        write_weights(self.store, weights, False)
        return weights

    def shares(self, stderr: float, progress: Progress, asked: Steps = ()) -> Shares:
        """Return each class's share; or, as the first, the share that meets ``asked``."""
        walker = FlopWalker(self.rules, self.required, asked)
        # A toss of a coin has the greatest variance, which is a quarter.
        needed = 0.25 / stderr**2
        draws = needed
        if not self._is_quicker_to_count(draws):
            pilot = self._sample(walker, _PAIRS_PER_CHUNK / 16, Progress(None), most_flops=1024)
            draws *= 1.05 / max(pilot[1], 1 / _MAX_EXTRA_DRAWS)
        is_exact = self._is_quicker_to_count(draws)
        sums = (
            self._count(walker, progress) if is_exact else self._sample(walker, draws, progress)[0]
        )
        if not sums[-1]:
            raise DealError(
                "no hand of the range can be held on such a flop"
                + " and meet its condition" * bool(self.required)
                + ("" if is_exact else f", in {draws:,.0f} tries")
            )
        error = 0.0 if is_exact else 0.5 / sqrt(sums[-1])
        return Shares(tuple((sums[:-1] / sums[-1]).tolist()), error)

    def hitting(self, asked: Steps) -> ComboStore:
        """Return the hands, each weight multiplied by the hand's chance of meeting ``asked``."""
        walker, sums = FlopWalker(self.rules, self.required, asked), np.zeros((len(self.hands), 2))
        flops, counts = self._distinct_flops

        def work(some_flops: slice, some_hands: slice) -> Numbers:
            hands = self.hands[some_hands]
            found = np.zeros((len(hands), 2))
            walker.add_by_hand(flops[some_flops], counts[some_flops], hands, found)
            return found

        def add(found: Numbers, some_hands: slice) -> None:
            sums[some_hands] += found

        self._run(work, add, len(flops), len(self.hands), Progress(None))
        # This adds up over every order of the suits that are alike, each once.
        for suit in range(1, 4):
            sums = sum((sums[to] for (_, high), to in self._swaps.items() if high == suit), sums)
        chances = sums[:, 0] / np.maximum(sums[:, 1], 1)
        return store_from_rows(rows_of(self.store)[0], self.weights * chances, self.rules)

    def _is_quicker_to_count(self, draws: float) -> bool:
        limit = max(_MAX_QUICK_PAIRS, draws * _PAIRS_PER_DRAW) / len(self.hands)
        return len(self.flops) <= limit or (
            len(self.flops) <= limit * _SUIT_ORDERS and len(self._distinct_flops[0]) <= limit
        )

    @cached_property
    def _swaps(self) -> Swaps:
        """Those of the hands, for the suits that the flops also treat alike."""
        swaps = {}
        for suits in self._swaps_of_flops:
            places = _places_once_swapped(self.hands, *suits)
            if places is not None and np.array_equal(self.weights[places], self.weights):
                swaps[suits] = places
        return swaps

    @cached_property
    def _swaps_of_flops(self) -> Swaps:
        if len(self.flops) <= _SUIT_ORDERS:  # It would cost more than it could save.
            return {}
        found = {
            pair: _places_once_swapped(self.flops, *pair) for pair in combinations(range(4), 2)
        }
        return {suits: places for suits, places in found.items() if places is not None}

    @cached_property
    def _distinct_flops(self) -> tuple[Masks, Numbers]:
        """The flops that stand for the others, and how many each stands for."""
        first_twin = np.arange(len(self.flops))
        for suits in [*self._swaps] * 3:  # Three swaps reach any order of four suits.
            first_twin = np.minimum(first_twin, first_twin[self._swaps_of_flops[suits]])
        counts = np.bincount(first_twin, minlength=len(self.flops))
        return self.flops[counts > 0], counts[counts > 0].astype(float)

    def _count(self, walker: FlopWalker, progress: Progress) -> Numbers:
        (flops, counts), weights = self._distinct_flops, self.weights

        def work(some_flops: slice, some_hands: slice) -> Numbers:
            hands = self.hands[None, some_hands]
            sums = walker.totals(flops[some_flops], counts[some_flops], hands, weights[some_hands])
            return np.array(sums)

        return self._total(work, len(flops), len(self.hands), progress)

    def _sample(
        self, walker: FlopWalker, draws: float, progress: Progress, most_flops: int | None = None
    ) -> tuple[Numbers, float]:
        """Return the sums, and the share of the draws that counted. They repeat exactly."""
        flops = self.flops
        if most_flops and len(flops) > most_flops:
            flops = np.random.default_rng(0).choice(flops, most_flops, replace=False)
        each = ceil(draws / len(flops))
        running = None if self.store.uniform_weight else self.weights.cumsum()

        def work(some_flops: slice, some_draws: slice) -> Numbers:
            random = np.random.default_rng([each, some_flops.start, some_draws.start])
            shape = len(flops[some_flops]), len(range(each)[some_draws])
            if running is None:
                places = random.integers(len(self.hands), size=shape)
            else:
                places = running[:-1].searchsorted(random.random(shape) * running[-1], "right")
            counts, weights = map(np.ones, shape)
            return np.array(walker.totals(flops[some_flops], counts, self.hands[places], weights))

        sums = self._total(work, len(flops), each, progress)
        return sums, sums[-1] / (each * len(flops))

    def _total(
        self, work: Callable[[slice, slice], Numbers], flops: int, hands: int, progress: Progress
    ) -> Numbers:
        total = np.zeros(_SUMS)
        self._run(work, lambda sums, _: np.add(total, sums, out=total), flops, hands, progress)
        return total

    def _run(
        self,
        work: Callable[[slice, slice], Numbers],
        add: Callable[[Numbers, slice], object],
        flops: int,
        hands: int,
        progress: Progress,
    ) -> None:
        """Do the work on blocks of flops and hands, and add up the results in one order."""
        if flops * hands > _MAX_PAIRS:
            raise TooLargeError(
                f"{hands:,} hands on each of {flops:,} flops are too many: narrow one of them"
            )
        step = _PAIRS_PER_CHUNK // (min(hands, _HANDS_PER_CHUNK) + _PAIRS_PER_FLOP)
        blocks = list(product(_blocks(flops, step), _blocks(hands, _HANDS_PER_CHUNK)))

        def collect(done: tuple[int, Numbers]) -> bool:
            chunk, sums = done
            add(sums, blocks[chunk][1])
            progress.report((chunk + 1) / len(blocks))
            return True

        progress.report(0)
        run_chunks(lambda chunk: (chunk, work(*blocks[chunk])), len(blocks), self.threads, collect)


def _blocks(count: int, step: int) -> list[slice]:
    return [slice(start, start + step) for start in range(0, count, step)]


def _masks_of(store: ComboStore) -> Masks:
    masks = np.empty(len(store), np.uint64)
    write_masks(store, masks)
    return masks


def _places_once_swapped(masks: Masks, low: int, high: int) -> NDArray[np.intp] | None:
    """Return where each of some rising masks is after two suits swap; None if any is missing."""
    apart = np.uint64(high - low)
    differing = (masks ^ masks >> apart) & np.uint64(CLUBS << low)
    swapped = masks ^ differing ^ differing << apart
    places = masks[:-1].searchsorted(swapped)
    return places if np.array_equal(masks[places], swapped) else None
