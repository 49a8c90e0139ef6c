"""Sets of hands with weights, held as one bit for each possible hand."""

from .store import ComboStore

__all__ = ["ComboStore"]
