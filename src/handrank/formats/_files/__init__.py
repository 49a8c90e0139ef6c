"""Finds and opens the files that hold histories."""

from .histories import Histories, PathLike
from .passages import PASSAGE_SIZE, Passage, Piece
from .skipped import OnSkip, PassedOver, Skip, Skipped

__all__ = [
    "PASSAGE_SIZE",
    "Histories",
    "OnSkip",
    "Passage",
    "PassedOver",
    "PathLike",
    "Piece",
    "Skip",
    "Skipped",
]
