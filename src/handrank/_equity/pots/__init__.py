"""All-ins for unequal amounts: the side pots, and what each player can expect from them."""

from .all_ins import AllIn, all_in

__all__ = ["AllIn", "all_in"]
