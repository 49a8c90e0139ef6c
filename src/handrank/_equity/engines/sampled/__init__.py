"""The engine that samples deals."""

# What these modules cimport from loads first, or two threads could deadlock in importing it.
import handrank._equity.deals
import handrank._ranges.hits
import handrank._ranges.store
import handrank._ranking.simd  # noqa: F401

from .hand_list import HandList, balancing_discounts
from .hand_stream import HandStream
from .redraw import MAX_NARROW_COMBOS, Redraw
from .sampler import MIN_TRIALS_TO_STOP, Sampler

__all__ = [
    "MAX_NARROW_COMBOS",
    "MIN_TRIALS_TO_STOP",
    "HandList",
    "HandStream",
    "Redraw",
    "Sampler",
    "balancing_discounts",
]
