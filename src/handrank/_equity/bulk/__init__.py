"""Equity for arrays of questions. Importing it loads NumPy."""

from .equities import Equities, equity_histograms, equity_many

__all__ = ["Equities", "equity_histograms", "equity_many"]
