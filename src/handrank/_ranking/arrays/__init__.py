"""Ranking for NumPy arrays. Importing it loads NumPy."""

from .card_arrays import SharedOrMany, checked_rows, read_columns
from .ranks import evaluate_many
from .suit_classes import SuitClasses

__all__ = ["SharedOrMany", "SuitClasses", "checked_rows", "evaluate_many", "read_columns"]
