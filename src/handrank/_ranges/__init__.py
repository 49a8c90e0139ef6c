"""Weighted ranges of starting hands, and their notation."""

from .combos import (
    ALL_COMBOS,
    CLASS_COMBOS,
    GRID,
    HandClass,
    Weights,
    cards_of,
    class_fractions,
    mask_of,
)
from .html import html_grid
from .notation import LONGEST_TEXT
from .range import Range

__all__ = [
    "ALL_COMBOS",
    "CLASS_COMBOS",
    "GRID",
    "LONGEST_TEXT",
    "HandClass",
    "Range",
    "Weights",
    "cards_of",
    "class_fractions",
    "html_grid",
    "mask_of",
]
