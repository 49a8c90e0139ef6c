"""Slices of the classes, ordered by their equity against a random hand."""

from functools import cache

from .._core.deal import Deal
from .._core.games import game_named
from .._core.preflop import Preflop
from .combos import ALL_COMBOS, CLASS_COMBOS, HandClass


@cache
def _strongest_first() -> list[HandClass]:
    one_of_each = [combos[0] for combos in CLASS_COMBOS.values()]
    holdings = [(dict.fromkeys(combos, 1.0), 0) for combos in (one_of_each, ALL_COMBOS)]
    job = Preflop(Deal(game_named("holdem"), holdings, (), (), 5))
    equity = dict(zip(ALL_COMBOS, job.run(0, job.size).by_combo()[0], strict=True))
    return sorted(CLASS_COMBOS, key=lambda hand_class: -equity[CLASS_COMBOS[hand_class][0]])


def slice_of_classes(from_percent: float, to_percent: float) -> list[HandClass]:
    """A class belongs to the slice that holds its middle, so that adjacent slices never overlap."""
    chosen = []
    stronger = 0
    for hand_class in _strongest_first():
        size = len(CLASS_COMBOS[hand_class])
        if from_percent < 100 * (stronger + size / 2) / len(ALL_COMBOS) <= to_percent:
            chosen.append(hand_class)
        stronger += size
    return chosen
