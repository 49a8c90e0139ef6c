"""Makes a hand of any room's transcript, and checks its result against the rules."""

from .amounts import settle_amounts
from .replay import replay_transcript
from .transcript import Entry, Header, Seat, Transcript, bracketed

__all__ = [
    "Entry",
    "Header",
    "Seat",
    "Transcript",
    "bracketed",
    "replay_transcript",
    "settle_amounts",
]
