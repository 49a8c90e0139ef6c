"""Scores each of the first player's two-card combos against two opponents."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from math import log

from handrank._core.equity import LEAST_RELATIVE_WEIGHT, ComboTally
from handrank._core.equity.exact import ThreeSweep
from handrank._core.ranges import ComboStore
from handrank._ranges import Weights

from ..question import LiveCombos

# The weights within a band differ by less than this factor.
_BAND_WIDTH = 128


class CombosAgainstTwo:
    """A job that sweeps once for each two bands of the opponents' weights.

    A combo may block all the heavy opposing ones. In a single sweep, the rounding left by
    subtracting those would swamp the light ones.
    """

    def __init__(self, live: LiveCombos) -> None:
        own, *opposing = live.combos
        self.sweeps: list[tuple[ThreeSweep, float]] = []
        for (one, scale), (other, other_scale) in product(*map(_bands, opposing)):
            deal = replace(live, combos=[own, one, other]).deal_of_whole_combos()
            self.sweeps.append((ThreeSweep(deal, by_combo=True), scale * other_scale))
        self.size = self.sweeps[0][0].size
        self.nanoseconds = sum(sweep.nanoseconds for sweep, _ in self.sweeps)

    def run(self, start: int, stop: int) -> ComboTally:
        tally = ComboTally()
        for sweep, scale in self.sweeps:
            tally.add(sweep.run(start, stop), scale)
        return tally


def _bands(weights: Weights | ComboStore) -> list[tuple[Weights, float]]:
    """Divide a range into bands, each with its greatest weight as a share of the range's."""
    heaviest = max(weights.values())
    bands: dict[int, dict[int, float]] = defaultdict(dict)
    for combo, weight in zip(weights, weights.values(), strict=True):
        relative = max(weight / heaviest, LEAST_RELATIVE_WEIGHT)
        bands[int(-log(relative, _BAND_WIDTH))][combo] = relative
    return [(band, max(band.values())) for band in bands.values()]
