"""Sorts hands by what they make, draw to and block on a board."""

# What these modules cimport from loads first, or two threads could deadlock in importing it.
import handrank._core.ranges  # noqa: F401

from .sorter import HOLDEM_CLASSES, OMAHA_CLASSES, HandSorter

__all__ = ["HOLDEM_CLASSES", "OMAHA_CLASSES", "HandSorter"]
