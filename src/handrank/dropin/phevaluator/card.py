"""phevaluator's ``Card``, and its numbers for the letters of ranks and suits."""

from handrank._cards import RANK_LETTERS, SUIT_LETTERS

from ._compiled import PhevaluatorCard as Card

__all__ = ["Card", "rank_map", "rank_reverse_map", "suit_map", "suit_reverse_map"]

rank_reverse_map = dict(enumerate(RANK_LETTERS))
suit_reverse_map = dict(enumerate(SUIT_LETTERS))
rank_map = {letter: rank for rank, letter in enumerate(RANK_LETTERS)}
suit_map = {letter: place % 4 for place, letter in enumerate(SUIT_LETTERS.upper() + SUIT_LETTERS)}
