"""``flops`` and ``equity_by_flop``: the flops up to suits, and two players' equity on each."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrank._cards import Cards, game_named
from handrank._equity.engines.exact import ByFlop
from handrank._errors import ArgumentError, DealError, GameError
from handrank._support import Progress, ProgressCallback, public

from ..engines import FlopByFlop, Workers, find_live_combos, run_job
from ..question import (
    ALL_TWINS,
    NO_DEAL_MEETS,
    LiveCombos,
    Player,
    Twins,
    read_situation,
    suit_kinds,
)
from .textures import TextureRow, texture_groups


@public("handrank")
@dataclass(frozen=True, eq=False)
class FlopEquities:
    """Two players' equity on each flop that can come. The arrays have a row for each flop."""

    flops: NDArray[np.uint8]
    """Three card ids, from the highest down."""
    chances: NDArray[np.float64]
    """The chance of the flop, or of any that it stands for, given the players' cards."""
    equity: NDArray[np.float64]
    """Each player's expected share of the pot."""
    _game: str = field(default="holdem", repr=False)

    def by_texture(self) -> dict[str, TextureRow]:
        """Return the ``"chance"`` of each texture that can come, and the ``"equity"`` on it.

        The textures divide the flops four times: by suits, pairs, straights and highest card.
        """
        return {name: row for group in texture_groups(self) for name, row in group.items()}


@public("handrank")
def flops() -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Return the 1,755 flops that differ by more than suits, and how many each stands for.

    The first array has shape ``(1755, 3)``: each flop's card ids from the highest down, with the
    highest flops first. The counts in the second add up to 22,100.
    """
    classes = _flop_classes(ALL_TWINS)
    return _every_flop()[classes.examples], classes.sizes.copy()


@public("handrank")
def equity_by_flop(
    players: Iterable[Player],
    dead: Cards | None = "",
    *,
    game: str | None = None,
    syntax: str = "standard",
    flop: str | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
) -> FlopEquities:
    """Return the exact equity of two hands or ranges on every flop, in hold'em or short deck.

    If the players and the dead cards treat all suits alike, the rows are those of ``flops``.
    Otherwise each flop has its own row. A flop that cannot come is left out, as is any that is not
    of the class ``flop`` or on which a player's condition cannot be met.
    """
    workers, report = Workers(threads), Progress(progress)
    situation = read_situation(players, "", dead, game, syntax, flop=flop)
    rules = game_named(situation.game)
    if rules.hole_cards != 2 or not rules.board_cards:
        raise GameError(f"equity by flop is for hold'em and short deck, not {rules.name}")
    if len(situation.holdings) != 2:
        raise ArgumentError(f"equity by flop takes 2 players, not {len(situation.holdings)}")
    live = find_live_combos(situation)
    twins = live.twin_suits()
    classes = _flop_classes(twins)
    won, dealt = _sums_by_class(live, classes, workers, report).T
    if not dealt.any():
        raise DealError(NO_DEAL_MEETS)

    if twins == ALL_TWINS:
        rows = classes.examples
    else:
        rows = np.arange(len(classes.of_flop))[::-1]
        won, dealt = won / classes.sizes, dealt / classes.sizes
    rows = rows[dealt[classes.of_flop[rows]] > 0]
    won, dealt = won[classes.of_flop[rows]], dealt[classes.of_flop[rows]]
    first = np.minimum(won / dealt, 1)
    equity = np.stack([first, 1 - first], 1)
    return FlopEquities(_every_flop()[rows], dealt / dealt.sum(), equity, rules.name)


def _sums_by_class(
    live: LiveCombos, classes: _FlopClasses, workers: Workers, progress: Progress
) -> NDArray[np.float64]:
    """Return the first player's pots, and the weight of the deals, on each class of flops."""
    engine = ByFlop(live.deal_of_whole_combos(), classes.of_flop, len(classes.sizes))
    if live.flops is None:
        return run_job(_Job(engine), workers, progress).by_class
    in_turn = FlopByFlop(live)
    masks = (np.uint64(1) << _every_flop().astype(np.uint64)).sum(axis=1)
    if live.conditions or in_turn.nanoseconds < engine.nanoseconds:
        kinds = classes.of_flop[np.searchsorted(masks, [flops[0] for flops in in_turn.groups])]
        job = _FlopsInTurn(in_turn, kinds.tolist(), len(classes.sizes))
        return run_job(job, workers, progress).by_class
    is_wanted = np.isin(masks[classes.examples], np.fromiter(live.flops, np.uint64))
    return run_job(_Job(engine), workers, progress).by_class * is_wanted[:, None]


@dataclass
class _Sums:
    by_class: NDArray[np.float64]

    def add(self, other: _Sums) -> None:
        self.by_class += other.by_class


class _Job:
    """The engine, with results that ``run_job`` can add up."""

    def __init__(self, engine: ByFlop) -> None:
        self.engine, self.size, self.nanoseconds = engine, engine.size, engine.nanoseconds

    def run(self, start: int, stop: int) -> _Sums:
        return _Sums(np.frombuffer(self.engine.run(start, stop)).reshape(-1, 2))


class _FlopsInTurn:
    """A job with the same results, which asks the question on one flop of each class."""

    def __init__(self, plan: FlopByFlop, kinds: list[int], classes: int) -> None:
        self.plan, self.kinds, self.classes = plan, kinds, classes
        self.size, self.nanoseconds = plan.size, plan.nanoseconds

    def run(self, start: int, stop: int) -> _Sums:
        sums = np.zeros((self.classes, 2))
        for step in range(start, stop):
            if (tally := self.plan.run(step, step + 1).tally).weight:
                sums[self.kinds[step]] = tally.figures()[0][0] * tally.weight, tally.weight
        return _Sums(sums)


class _FlopClasses(NamedTuple):
    of_flop: NDArray[np.uint16]
    examples: NDArray[np.intp]
    """The place of each class's highest flop. The highest class comes first."""
    sizes: NDArray[np.int64]


@cache
def _every_flop() -> NDArray[np.uint8]:
    """List the 22,100 flops in colexicographic order."""
    high, middle, low = np.ogrid[:52, :52, :52]
    return np.argwhere((high > middle) & (middle > low)).astype(np.uint8)


@cache
def _flop_classes(twins: Twins) -> _FlopClasses:
    """Group the flops that swapping twin suits turns into one another."""
    ranks, suits = np.divmod(_every_flop().astype(np.int64), 4)
    by_suit = np.stack([((suits == suit) << ranks).sum(axis=1) for suit in range(4)], 1)
    # Sorting forgets the suits' names, but for the set of twins that each belongs to.
    codes = np.sort(np.array(suit_kinds(twins)) << 13 | by_suit, axis=1)
    keys = (codes << np.arange(0, 60, 15)).sum(axis=1)
    _, from_end, of_flop, sizes = np.unique(keys[::-1], True, True, True)
    # By ranks first, so that the flops of the same ranks are neighbours.
    examples = len(keys) - 1 - from_end
    order = np.lexsort((examples, *ranks[examples].T[::-1]))[::-1]
    numbers = np.argsort(order).astype(np.uint16)
    return _FlopClasses(numbers[of_flop[::-1]], examples[order], sizes[order].astype(np.int64))
