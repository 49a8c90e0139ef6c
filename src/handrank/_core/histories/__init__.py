"""The work that is done for every action of a recorded hand: reading, replaying and counting it."""

from .cutting import is_summary, take_plain_lines
from .decisions import DecisionCounter
from .entries import play_entries
from .identity import identifying_text
from .opening import forced_bet_fields, raises_count_from_the_bet, seating_fields
from .plain_lines import PlainLines

__all__ = [
    "DecisionCounter",
    "PlainLines",
    "forced_bet_fields",
    "identifying_text",
    "is_summary",
    "play_entries",
    "raises_count_from_the_bet",
    "seating_fields",
    "take_plain_lines",
]
