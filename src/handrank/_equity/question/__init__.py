"""Reads an equity question, and checks that it can be dealt."""

from .live_combos import LiveCombos, check_enough_cards, find_live_combos
from .situation import (
    Given,
    Player,
    Situation,
    check_syntax,
    fitted,
    read_player,
    read_situation,
    two_card_range,
)

__all__ = [
    "Given",
    "LiveCombos",
    "Player",
    "Situation",
    "check_enough_cards",
    "check_syntax",
    "find_live_combos",
    "fitted",
    "read_player",
    "read_situation",
    "two_card_range",
]
