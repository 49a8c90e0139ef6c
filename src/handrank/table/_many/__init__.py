"""``Tables``: many hands stepped at once, with arrays in and out. It loads NumPy."""

from .tables import Tables

__all__ = ["Tables"]
