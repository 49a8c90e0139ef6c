"""The ``Hand`` record: deal, play and settle a hand of any variant."""

from ._errors import ActionError, RecordError
from ._events import Event
from ._hand import Hand
from ._legal_actions import LegalAction
from ._player_stats import PlayerStats
from ._rules import Pot
from ._state import State

__all__ = [
    "ActionError",
    "Event",
    "Hand",
    "LegalAction",
    "PlayerStats",
    "Pot",
    "RecordError",
    "State",
]
