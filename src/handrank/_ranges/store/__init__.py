"""Sets of hands with weights, held as one bit for each possible hand."""

from .draft import (
    Draft,
    from_every_weight,
    from_two_card_weights,
    put_plain_terms,
    times_two_card_factors,
    write_rows,
    write_weights,
)
from .hand_classes import add_up_places, class_count, class_number, hands_between, hands_like
from .patterns import SHAPES, Pattern, cover
from .store import ComboStore, pack, unpack

__all__ = [
    "SHAPES",
    "ComboStore",
    "Draft",
    "Pattern",
    "add_up_places",
    "class_count",
    "class_number",
    "cover",
    "from_every_weight",
    "from_two_card_weights",
    "hands_between",
    "hands_like",
    "pack",
    "put_plain_terms",
    "times_two_card_factors",
    "unpack",
    "write_rows",
    "write_weights",
]
