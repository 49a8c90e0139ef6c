"""``--game``: the library's names, and those of players, which also fix the size of a hand."""

import argparse

from handrank._core import GAMES
from handrank._errors import ArgumentError, CardCountError, GameError, quote

PLAYERS_NAMES = {
    "plo": ("omaha", 4),
    "plo4": ("omaha", 4),
    "plo5": ("omaha", 5),
    "plo6": ("omaha", 6),
    "plo8": ("omaha-hilo", 4),
    "big-o": ("omaha-hilo", 5),
}
GAME_NAMES = ", ".join([*GAMES, *PLAYERS_NAMES])


def settle_game(arguments: argparse.Namespace) -> None:
    """Replace a player's name for a game with the library's, and set ``hole_cards``."""
    name = getattr(arguments, "game", None)
    if name is None or name in GAMES:
        return
    if name.lower() not in PLAYERS_NAMES:
        raise GameError(f"unknown game {quote(name)}: choose from {GAME_NAMES}")
    arguments.game, size = PLAYERS_NAMES[name.lower()]
    if arguments.hole_cards not in (None, size):
        raise ArgumentError(f"{name} has {size} hole cards, not {arguments.hole_cards}")
    arguments.hole_cards = size


def check_hand_size(count: int, hole_cards: int | None) -> None:
    if hole_cards not in (None, count):
        raise CardCountError(f"a hand of this game has {hole_cards} cards, not {count}")
