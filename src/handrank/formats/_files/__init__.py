"""Finds and opens the files that hold histories."""

from .histories import Histories, PathLike

__all__ = ["Histories", "PathLike"]
