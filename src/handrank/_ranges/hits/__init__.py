"""How a range hits a board: its made hands, draws, lows and blockers, and conditions on them."""

from .conditions import Condition, has_word_of_a_condition, range_on_board
from .flop_text import check_flop_is_to_come, hint_at_flops, read_flops
from .result import HIT_HEADINGS, Hits, hit_tables
from .sorter import texture_of
from .sorting import board_hits

__all__ = [
    "HIT_HEADINGS",
    "Condition",
    "Hits",
    "board_hits",
    "check_flop_is_to_come",
    "has_word_of_a_condition",
    "hint_at_flops",
    "hit_tables",
    "range_on_board",
    "read_flops",
    "texture_of",
]
