"""The compiled core. This holds cards and games; each subpackage has an interface of its own."""

from .cards import Card, parse_cards, salvage_cards
from .games import GAMES, NO_LOW, Game, game_named

# The modules deck and embedded are not loaded until someone imports them.
__all__ = [
    "GAMES",
    "NO_LOW",
    "Card",
    "Game",
    "deck",
    "embedded",
    "game_named",
    "parse_cards",
    "salvage_cards",
]
