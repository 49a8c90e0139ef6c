"""ProPokerTools' generic syntax, which serves every game."""

from .matcher import generic_hint, read_generic

__all__ = ["generic_hint", "read_generic"]
