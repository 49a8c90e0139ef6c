"""How cards are written, for Python code that spells many of them. The core decides it."""

from .cards import Card

CARD_NAMES = tuple(str(Card(card)) for card in range(52))
"""Indexed by id, from ``2c`` to ``As``."""
RANK_LETTERS = "".join(name[0] for name in CARD_NAMES[::4])
SUIT_LETTERS = "".join(name[1] for name in CARD_NAMES[:4])
