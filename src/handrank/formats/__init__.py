"""Hand histories: JSON, PHH and PokerStars text, each read and written."""

from . import json, phh, pokerstars
from ._errors import FormatError
from ._reading import read

__all__ = ["FormatError", "json", "phh", "pokerstars", "read"]
