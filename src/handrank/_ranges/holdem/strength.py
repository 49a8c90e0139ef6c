"""Slices of the classes, ordered by their equity against a random hand."""

from bisect import bisect
from functools import cache
from itertools import accumulate

from handrank._core import game_named
from handrank._core.equity import Deal
from handrank._core.equity.exact import Preflop

from ..combos import ALL_COMBOS, CLASS_COMBOS, HandClass


@cache
def _strongest_first() -> tuple[list[HandClass], list[float]]:
    """The classes, and where the middle of each falls, as a percentage of all combos."""
    one_of_each = [combos[0] for combos in CLASS_COMBOS.values()]
    holdings = [(dict.fromkeys(combos, 1.0), 0) for combos in (one_of_each, ALL_COMBOS)]
    job = Preflop(Deal(game_named("holdem"), holdings, (), (), 5))
    equity = dict(zip(ALL_COMBOS, job.run(0, job.size).by_combo()[0], strict=True))
    classes = sorted(CLASS_COMBOS, key=lambda hand_class: -equity[CLASS_COMBOS[hand_class][0]])
    sizes = [len(CLASS_COMBOS[hand_class]) for hand_class in classes]
    return classes, [
        100 * (end - size / 2) / len(ALL_COMBOS)
        for size, end in zip(sizes, accumulate(sizes), strict=True)
    ]


def slice_of_classes(from_percent: float, to_percent: float) -> list[HandClass]:
    """A class belongs to the slice that holds its middle, so that adjacent slices never overlap."""
    classes, middles = _strongest_first()
    return classes[bisect(middles, from_percent) : bisect(middles, to_percent)]
