"""Keeps a hand that is being played small enough to be finished and saved in every format."""

import re

from .._errors import ActionError
from .._rules import BET_OR_RAISE, COMMENT, MESSAGE, SHOW_OR_MUCK, Action
from .record import Record
from .validation import MAX_ACTIONS

# This many actions, however long, leave a hand far from full, so most are never measured.
ALWAYS_ROOM_FOR = 24
_MAX_MESSAGES_EACH = 250
_MAX_MESSAGE_BYTES_EACH = 20_000
# Escaping can triple the bytes and PHH can hold them twice, in a file of 2,000,000 characters.
FULL_AT_BYTES = 280_000
FULL_AT_ACTIONS = MAX_ACTIONS - 500  # Calling down and dealing out any hand takes fewer.
_MAX_PLAIN_BYTES = 48


def check_room(hand: Record, action: Action, text: str) -> None:
    """Raise ``ActionError`` if the hand cannot spare the room for one more action."""
    count = len(hand.actions)
    if count >= MAX_ACTIONS:
        raise ActionError("the hand has no room for more")
    if _brings_the_end_nearer(hand, action) and len(text.encode()) <= _MAX_PLAIN_BYTES:
        return
    if count >= FULL_AT_ACTIONS or len("".join(hand.actions).encode()) >= FULL_AT_BYTES:
        raise ActionError("the hand has no room for more than the plain actions that finish it")
    if action.verb in (COMMENT, MESSAGE):
        _check_messages(hand, action, text)


def _brings_the_end_nearer(hand: Record, action: Action) -> bool:
    if action.verb is SHOW_OR_MUCK:
        return action.seat in hand._play.pending
    return action.verb not in (COMMENT, MESSAGE, BET_OR_RAISE)


def _check_messages(hand: Record, action: Action, text: str) -> None:
    """Each player has a budget, so that none can silence the rest. Comments share one more."""
    start = r"\s*(#|$)" if action.verb is COMMENT else rf"(?i)\s*p{action.seat + 1}\s+m\s"
    said = list(filter(re.compile(start).match, hand.actions))
    if (
        len(said) >= _MAX_MESSAGES_EACH
        or len("".join([*said, text]).encode()) > _MAX_MESSAGE_BYTES_EACH
    ):
        what = "comments" if action.verb is COMMENT else f"messages from p{action.seat + 1}"
        raise ActionError(
            f"the hand has no room for more {what}: it takes {_MAX_MESSAGES_EACH}, "
            f"of {_MAX_MESSAGE_BYTES_EACH:,} bytes in all"
        )
