"""Weighted ranges of starting hands: their storage, their notations, and how they hit a board."""

# mypy: implicit-reexport
# ruff: noqa: F401

from handrank._support import load_on_first_use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .combos import (
        ALL_COMBOS,
        CLASS_COMBOS,
        GRID,
        HandClass,
        Weights,
        cards_of,
        class_fractions,
        grid_of,
        mask_of,
    )
    from .generic import generic_hint
    from .hits import Condition, Hits, board_hits, read_flops, texture_of
    from .html import html_grid
    from .range import Range, games_of, hands_holding, prepared_from, store_of
    from .reading import OMAHA_HINT, omaha_hand_size
    from .with_clause import split_condition
else:
    __getattr__ = load_on_first_use(
        globals(),
        combos=(
            "ALL_COMBOS",
            "CLASS_COMBOS",
            "GRID",
            "HandClass",
            "Weights",
            "cards_of",
            "class_fractions",
            "grid_of",
            "mask_of",
        ),
        generic=("generic_hint",),
        hits=("Condition", "Hits", "board_hits", "read_flops", "texture_of"),
        html=("html_grid",),
        range=("Range", "games_of", "hands_holding", "prepared_from", "store_of"),
        reading=("OMAHA_HINT", "omaha_hand_size"),
        with_clause=("split_condition",),
    )
