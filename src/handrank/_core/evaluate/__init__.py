"""Ranks one hand."""

from .single import choose_cards, evaluate

__all__ = ["choose_cards", "evaluate"]
