"""How a range hits a board: its made hands, draws, lows and blockers."""

from .sorting import Hits, board_hits

__all__ = ["Hits", "board_hits"]
