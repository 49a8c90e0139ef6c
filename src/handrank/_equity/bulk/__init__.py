"""Equity for arrays of questions. Importing it loads NumPy."""

from .by_flop import FlopEquities, equity_by_flop, flops
from .equities import Equities, equity_histograms, equity_many
from .potential import Potentials, hand_potential
from .textures import texture_groups

__all__ = [
    "Equities",
    "FlopEquities",
    "Potentials",
    "equity_by_flop",
    "equity_histograms",
    "equity_many",
    "flops",
    "hand_potential",
    "texture_groups",
]
