"""Equity: reading the question, choosing an engine, and the analyses built on them."""

from .by_combo import ComboEquity, combo_equity, equity_colour
from .hits import Hits, board_hits
from .next_card import NextCards, next_card_equity
from .result import Equity, equity

__all__ = [
    "ComboEquity",
    "Equity",
    "Hits",
    "NextCards",
    "board_hits",
    "combo_equity",
    "equity",
    "equity_colour",
    "next_card_equity",
]
