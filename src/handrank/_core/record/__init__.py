"""Shortcuts for the ordinary work on a hand's record. Each declines whatever is odd or wrong."""

from .action_text import plain_action_reader
from .deck_order import sorted_by_keys
from .plain_fields import normalise_if_plain, quick_init
from .plain_view import plain_view

__all__ = [
    "normalise_if_plain",
    "plain_action_reader",
    "plain_view",
    "quick_init",
    "sorted_by_keys",
]
