"""``Board``: what a solver or a study asks of one board."""

from .board import Board

__all__ = ["Board"]
