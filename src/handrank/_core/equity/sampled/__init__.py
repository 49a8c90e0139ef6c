"""The engine that samples deals."""

from .range_draw import RangeDraw
from .sampler import Sampler

__all__ = ["RangeDraw", "Sampler"]
