"""The ``Hand`` record: deal, play and settle a hand of any variant."""

from ._errors import ActionError, RecordError
from ._hand import Hand
from ._pots import Pot
from ._state import LegalAction, State
from ._stats import PlayerStats

__all__ = ["ActionError", "Hand", "LegalAction", "PlayerStats", "Pot", "RecordError", "State"]
