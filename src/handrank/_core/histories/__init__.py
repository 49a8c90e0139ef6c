"""The work that is done for every action of a recorded hand: replaying, counting and naming it."""

from .decisions import DecisionCounter
from .entries import play_entries
from .identity import identifying_text

__all__ = ["DecisionCounter", "identifying_text", "play_entries"]
