"""The engine that samples deals."""

from .range_draw import RangeDraw
from .redraw import Redraw
from .sampler import Sampler

__all__ = ["RangeDraw", "Redraw", "Sampler"]
