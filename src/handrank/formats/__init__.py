"""Hand histories: JSON, PHH and PokerStars text, each read and written, and their statistics."""

from . import json, phh, pokerstars
from ._errors import FormatError
from ._reading import read
from ._stats import Stats, stats
from ._totals import PlayerTotals

__all__ = ["FormatError", "PlayerTotals", "Stats", "json", "phh", "pokerstars", "read", "stats"]
