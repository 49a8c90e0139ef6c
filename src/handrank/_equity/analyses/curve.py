"""Points on a range's equity curve."""

from .combo_result import ComboEquity


def curve_points(result: ComboEquity, steps: int) -> list[float]:
    """Return the equity at even steps through a range, from its best combo to its worst."""
    import numpy as np

    equities, chances = result.combos, result.chances
    equities, chances = equities[chances > 0], chances[chances > 0]
    order = equities.argsort()[::-1]
    places = chances[order].cumsum()[:-1].searchsorted(np.arange(steps) / steps)
    return [*equities[order][places].tolist(), float(equities.min())]
