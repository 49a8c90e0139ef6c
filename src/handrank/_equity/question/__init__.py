"""Reads an equity question, and removes the combos that its known cards block."""

from .flops_to_come import NO_DEAL_MEETS, on_flop, stores_on_flop, without_conditions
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
from .suits import ALL_TWINS, Twins, alike_in_suits, estimate_groups, suit_kinds

__all__ = [
    "ALL_TWINS",
    "NO_DEAL_MEETS",
    "Given",
    "LiveCombos",
    "Player",
    "Situation",
    "Twins",
    "alike_in_suits",
    "check_enough_cards",
    "check_syntax",
    "estimate_groups",
    "fitted",
    "game_played",
    "on_flop",
    "read_player",
    "read_situation",
    "seat_name",
    "stores_on_flop",
    "suit_kinds",
    "unblocked_combos",
    "without_conditions",
]
