"""The notation of two-card ranges."""

from .plain import read_plain
from .spelling import by_weight, spell_holdem
from .terms import read_holdem, slice_of_classes

__all__ = ["by_weight", "read_holdem", "read_plain", "slice_of_classes", "spell_holdem"]
