"""Hands as people talk of them: the best five, categories, names and showdowns."""

from .best_hands import BestHand, best_hand
from .card_names import CARD_IDS, CARD_NAMES, RANK_LETTERS, SUIT_LETTERS
from .card_types import Cards, PartlyKnownCards
from .categories import CLASS_COUNTS, Category, category, category_by_rank
from .showdown_sizes import sizes_at_showdown
from .showdowns import Showdown, ShowdownPlayer, showdown, showdown_of_shown_cards

__all__ = [
    "CARD_IDS",
    "CARD_NAMES",
    "CLASS_COUNTS",
    "RANK_LETTERS",
    "SUIT_LETTERS",
    "BestHand",
    "Cards",
    "Category",
    "PartlyKnownCards",
    "Showdown",
    "ShowdownPlayer",
    "best_hand",
    "category",
    "category_by_rank",
    "showdown",
    "showdown_of_shown_cards",
    "sizes_at_showdown",
]
