"""The work that is done for every action of a recorded hand: reading, replaying and counting it."""

from .cutting import is_summary, take_plain_lines
from .decisions import DecisionCounter
from .entries import play_entries
from .identity import identifying_text
from .plain_lines import PlainLines

__all__ = [
    "DecisionCounter",
    "PlainLines",
    "identifying_text",
    "is_summary",
    "play_entries",
    "take_plain_lines",
]
