"""phevaluator's dealer of random cards."""

from ._compiled import sample_cards

__all__ = ["sample_cards"]
