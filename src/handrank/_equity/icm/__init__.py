"""Tournaments: what stacks are worth in prize money, by the Independent Chip Model."""

from .prize_money import icm, icm_after_all_in

__all__ = ["icm", "icm_after_all_in"]
