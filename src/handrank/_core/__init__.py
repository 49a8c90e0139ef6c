"""The compiled core. This holds cards and games; each subpackage has an interface of its own."""

from .cards import Card, parse_cards, salvage_cards
from .games import GAMES, NO_LOW, Game, game_named

# These modules are part of the interface, but are not loaded until someone imports them.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import deck, embedded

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
