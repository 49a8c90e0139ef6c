"""The notation of Omaha ranges."""

from .slices import Ordering, slice_bits
from .spelling import spell_omaha
from .terms import MIN_CARDS, omaha_size, read_omaha

__all__ = ["MIN_CARDS", "Ordering", "omaha_size", "read_omaha", "slice_bits", "spell_omaha"]
