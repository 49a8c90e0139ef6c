"""Ranks the rows of an array."""

from .ranks import Batch

__all__ = ["Batch"]
