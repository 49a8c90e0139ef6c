"""The engines that answer arrays of questions."""

from .rows_v_hands import RowsVHands
from .rows_v_range import RowsVRange

__all__ = ["RowsVHands", "RowsVRange"]
