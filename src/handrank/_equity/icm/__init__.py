"""Tournaments: what stacks are worth in prize money, by the Independent Chip Model."""

from .amounts import Amounts, Floats
from .prize_money import icm, icm_after_all_in

__all__ = ["Amounts", "Floats", "icm", "icm_after_all_in"]
