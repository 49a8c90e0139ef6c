"""The compiled core. This holds cards and games; each subpackage has an interface of its own."""

from .cards import Card, parse_cards, salvage_cards
from .games import GAMES, NO_LOW, Game, game_named

__all__ = ["GAMES", "NO_LOW", "Card", "Game", "game_named", "parse_cards", "salvage_cards"]
