"""eval7's ``Card`` and ``Deck``, and the letters of ranks and suits."""

from handrank._cards import RANK_LETTERS, SUIT_LETTERS

from ._compiled import Eval7Card as Card
from ._compiled import Eval7Deck as Deck

__all__ = ["Card", "Deck", "ranks", "suits"]

ranks = tuple(RANK_LETTERS)
suits = tuple(SUIT_LETTERS)
