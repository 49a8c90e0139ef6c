"""Finds the hands that hold a pattern of cards."""

from .hand_set import HandSet

__all__ = ["HandSet"]
