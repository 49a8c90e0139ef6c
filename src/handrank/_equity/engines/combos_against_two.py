"""Scores each of the first player's two-card combos against two opponents."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from handrank._equity.deals import ComboTally, weight_bands
from handrank._equity.engines.exact import ThreeSweep
from handrank._ranges import ALL_COMBOS, Weights
from handrank._ranges.store import ComboStore

from ..question import LiveCombos

# The sweep multiplies two opposing weights, so its sums have a term for each two combos.
_TERMS = len(ALL_COMBOS) ** 2


class CombosAgainstTwo:
    """A job that gives the first player's ``ComboTally``.

    A combo may block all the heavy opposing ones, and the rounding left by subtracting those would
    swamp the light ones. So such combos get a sweep for each two bands of the opponents' weights.
    """

    def __init__(self, live: LiveCombos) -> None:
        whole = ThreeSweep(live.deal_of_whole_combos(), by_combo=True)
        self.sweeps = [(whole, 1.0)]
        if doubtful := whole.doubtful:
            self.sweeps = []
            if sound := [combo for combo in _whole_combos(live) if combo not in doubtful]:
                self.sweeps.append((_sweep(live, sound, *live.combos[1:]), 1.0))
            for (one, scale), (other, other_scale) in product(_bands(live, 1), _bands(live, 2)):
                self.sweeps.append((_sweep(live, doubtful, one, other), scale * other_scale))
        self.size = self.sweeps[0][0].size
        self.nanoseconds = sum(sweep.nanoseconds for sweep, _ in self.sweeps)

    def run(self, start: int, stop: int) -> ComboTally:
        tally = ComboTally()
        for sweep, scale in self.sweeps:
            tally.add(sweep.run(start, stop), scale)
        return tally


def _whole_combos(live: LiveCombos) -> Weights | ComboStore:
    """Return the first player's combos, with a part-hand completed in every way."""
    if not live.unknown[0]:
        return live.combos[0]
    (known,) = live.combos[0]
    return {combo: 1.0 for combo in ALL_COMBOS if combo & live.taken == known}


def _sweep(live: LiveCombos, own: Iterable[int], *opposing: Weights | ComboStore) -> ThreeSweep:
    combos = [dict.fromkeys(own, 1.0), *opposing]
    part = replace(live, combos=combos, unknown=[0, *live.unknown[1:]])
    return ThreeSweep(part.deal_of_whole_combos(), by_combo=True)


def _bands(live: LiveCombos, seat: int) -> list[tuple[Weights, float]]:
    """Divide a range into bands, each with its greatest weight as a share of the range's."""
    weights = live.relative_weights(seat)
    numbers, _ = weight_bands(array("d", weights.values()), _TERMS)
    bands: dict[int, dict[int, float]] = defaultdict(dict)
    for (combo, weight), number in zip(weights.items(), numbers, strict=True):
        bands[number][combo] = weight
    return [(band, max(band.values())) for band in bands.values()]
