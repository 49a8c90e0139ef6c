"""Reads an equity question, and removes the combos that its known cards block."""

from .live_combos import LiveCombos, unblocked_combos
from .reader import (
    Given,
    check_enough_cards,
    check_syntax,
    fitted,
    game_played,
    read_player,
    read_situation,
)
from .situation import Player, Situation, seat_name

__all__ = [
    "Given",
    "LiveCombos",
    "Player",
    "Situation",
    "check_enough_cards",
    "check_syntax",
    "fitted",
    "game_played",
    "read_player",
    "read_situation",
    "seat_name",
    "unblocked_combos",
]
