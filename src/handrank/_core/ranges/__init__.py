"""Sets of hands with weights, held as one bit for each possible hand."""

from .draft import Draft
from .packing import from_two_card_weights, pack, unpack, write_rows, write_weights
from .patterns import SHAPES, Pattern, cover
from .store import ComboStore

__all__ = [
    "SHAPES",
    "ComboStore",
    "Draft",
    "Pattern",
    "cover",
    "from_two_card_weights",
    "pack",
    "unpack",
    "write_rows",
    "write_weights",
]
