"""Hand histories: JSON, PHH and PokerStars text, each read and written, and their statistics."""

from handrank._stats import GroupTotals, PlayerTotals

from . import json, phh, pokerstars
from ._columns import columns
from ._errors import FormatError
from ._reading import read
from ._totalling import Stats, stats

__all__ = [
    "FormatError",
    "GroupTotals",
    "PlayerTotals",
    "Stats",
    "columns",
    "json",
    "phh",
    "pokerstars",
    "read",
    "stats",
]
