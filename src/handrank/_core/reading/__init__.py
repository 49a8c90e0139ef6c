"""Reads cards from text, Python objects and arrays."""

from .rows import valid_rows

__all__ = ["valid_rows"]
