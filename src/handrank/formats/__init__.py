"""Hand histories: JSON, PHH and PokerStars text, each read and written, and their statistics."""

from handrank._stats import GroupTotals, PlayerTotals

from . import json, phh, pokerstars
from ._errors import FormatError
from ._reading import read
from ._totalling import Stats, stats

__all__ = [
    "FormatError",
    "GroupTotals",
    "PlayerTotals",
    "Stats",
    "json",
    "phh",
    "pokerstars",
    "read",
    "stats",
]
