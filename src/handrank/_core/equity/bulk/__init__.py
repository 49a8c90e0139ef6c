"""The engines that answer arrays of questions."""

from .by_flop import ByFlop
from .omaha_rows_v_range import OmahaRowsVRange
from .potential import RowPotentials
from .rows_v_hands import RowsVHands
from .rows_v_range import RowsVRange

__all__ = ["ByFlop", "OmahaRowsVRange", "RowPotentials", "RowsVHands", "RowsVRange"]
