"""How a range hits a board: its made hands, draws, lows and blockers, and conditions on them."""

from .conditions import Condition, words_of_conditions
from .flop_text import read_flops
from .sorter import texture_of
from .sorting import Hits, board_hits

__all__ = ["Condition", "Hits", "board_hits", "read_flops", "texture_of", "words_of_conditions"]
