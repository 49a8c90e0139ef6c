"""treys's ``Deck``."""

from ._compiled import TreysDeck as Deck

__all__ = ["Deck"]
