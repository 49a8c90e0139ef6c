"""Finds and opens the files that hold histories."""

from .histories import Histories, PathLike
from .skipped import Skipped

__all__ = ["Histories", "PathLike", "Skipped"]
