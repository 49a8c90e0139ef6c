"""What the formats share: limits, the text of one hand, and the lines of errors."""

from .foreign import foreign_cause, markup_kind, misplaced_cause
from .format import Format
from .hand_texts import HandText, HandTexts, hand_or_error, only_hand
from .limits import LINE_TOO_LONG, MAX_HAND_LENGTH, TOO_DEEP, TOO_LONG, Line, Lines, lines_of
from .places import placed
from .writing import join_hands

__all__ = [
    "LINE_TOO_LONG",
    "MAX_HAND_LENGTH",
    "TOO_DEEP",
    "TOO_LONG",
    "Format",
    "HandText",
    "HandTexts",
    "Line",
    "Lines",
    "foreign_cause",
    "hand_or_error",
    "join_hands",
    "lines_of",
    "markup_kind",
    "misplaced_cause",
    "only_hand",
    "placed",
]
