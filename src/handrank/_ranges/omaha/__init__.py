"""The notation of Omaha ranges."""

from .spelling import spell_omaha
from .terms import MIN_CARDS, omaha_size, read_omaha

__all__ = ["MIN_CARDS", "omaha_size", "read_omaha", "spell_omaha"]
