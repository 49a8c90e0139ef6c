"""Shortcuts for the ordinary work on a hand's record. Each declines whatever is odd or wrong."""

# What these modules cimport from loads first, or two threads could deadlock in importing it.
import handrank._core.rules  # noqa: F401

from .action_text import plain_action_reader
from .asking import (
    StateBase,
    quick_actor,
    quick_legal_actions,
    quick_on_whole_chips,
    quick_raise_to,
    quick_state,
)
from .common_start import common_start
from .deck_order import sorted_by_keys
from .plain_fields import normalise_if_plain, quick_init
from .plain_view import quick_personalize
from .playing import quick_advance, quick_apply_action, quick_is_complete, quick_replay
from .seating import quick_setup

__all__ = [
    "StateBase",
    "common_start",
    "normalise_if_plain",
    "plain_action_reader",
    "quick_actor",
    "quick_advance",
    "quick_apply_action",
    "quick_init",
    "quick_is_complete",
    "quick_legal_actions",
    "quick_on_whole_chips",
    "quick_personalize",
    "quick_raise_to",
    "quick_replay",
    "quick_setup",
    "quick_state",
    "sorted_by_keys",
]
