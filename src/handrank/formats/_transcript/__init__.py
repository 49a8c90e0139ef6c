"""Makes a hand of any room's transcript, and checks its result against the rules."""

from .amounts import settle_amounts
from .replay import replay_transcript
from .transcript import Header, Transcript

__all__ = ["Header", "Transcript", "replay_transcript", "settle_amounts"]
