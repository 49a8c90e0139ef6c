"""The engine that samples deals."""

from .range_draw import RangeDraw
from .redraw import MAX_COMBOS_REDRAWN, Redraw
from .sampler import Sampler

__all__ = ["MAX_COMBOS_REDRAWN", "RangeDraw", "Redraw", "Sampler"]
