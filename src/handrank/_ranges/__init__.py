"""Weighted ranges of starting hands: their storage, their notations, and how they hit a board."""

# mypy: implicit-reexport
# ruff: noqa: F401

from handrank._support import load_on_first_use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .combos import (
        ALL_COMBOS,
        CLASS_COMBOS,
        CLUBS,
        GRID,
        HandClass,
        Weights,
        cards_of,
        class_fractions,
        grid_of,
        mask_of,
    )
    from .generic import generic_hint
    from .hits import (
        HIT_HEADINGS,
        Condition,
        Hits,
        board_hits,
        check_flop_is_to_come,
        hint_at_flops,
        hit_tables,
        range_on_board,
        read_flops,
        texture_of,
    )
    from .html import html_grid
    from .range import Range, games_of, hands_holding, prepared_from, store_of
    from .reading import OMAHA_HINT, omaha_hand_size
    from .with_clause import Conditioned, split_condition
else:
    __getattr__ = load_on_first_use(
        globals(),
        combos=(
            "ALL_COMBOS",
            "CLASS_COMBOS",
            "CLUBS",
            "GRID",
            "HandClass",
            "Weights",
            "cards_of",
            "class_fractions",
            "grid_of",
            "mask_of",
        ),
        generic=("generic_hint",),
        hits=(
            "HIT_HEADINGS",
            "Condition",
            "Hits",
            "board_hits",
            "check_flop_is_to_come",
            "hint_at_flops",
            "hit_tables",
            "range_on_board",
            "read_flops",
            "texture_of",
        ),
        html=("html_grid",),
        range=("Range", "games_of", "hands_holding", "prepared_from", "store_of"),
        reading=("OMAHA_HINT", "omaha_hand_size"),
        with_clause=("Conditioned", "split_condition"),
    )
