"""The engine that samples deals."""

# What these modules cimport from loads first, or two threads could deadlock in importing it.
import handrank._core.equity
import handrank._core.evaluate.simd
import handrank._core.ranges  # noqa: F401

from .range_draw import RangeDraw
from .redraw import MAX_COMBOS_REDRAWN, Redraw
from .sampler import Sampler

__all__ = ["MAX_COMBOS_REDRAWN", "RangeDraw", "Redraw", "Sampler"]
