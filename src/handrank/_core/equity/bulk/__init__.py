"""The engines that answer arrays of questions."""

from .omaha_rows_v_range import OmahaRowsVRange
from .rows_v_hands import RowsVHands
from .rows_v_range import RowsVRange

__all__ = ["OmahaRowsVRange", "RowsVHands", "RowsVRange"]
