"""Sorts hands by what they make, draw to and block on a board."""

from .sorter import HOLDEM_CLASSES, OMAHA_CLASSES, HandSorter

__all__ = ["HOLDEM_CLASSES", "OMAHA_CLASSES", "HandSorter"]
