"""eval7's values of hands, and the names of their categories."""

from handrank._errors import ArgumentError, quote

from ._compiled import evaluate

__all__ = ["evaluate", "handtype"]

_CATEGORY_SHIFT = 24
_NAMES = (
    *("High Card", "Pair", "Two Pair", "Trips", "Straight", "Flush", "Full House", "Quads"),
    "Straight Flush",
)


def handtype(value: int) -> str:
    """Return the category of a value that ``evaluate`` gave, such as ``"Trips"``."""
    category = value >> _CATEGORY_SHIFT
    if not 0 <= category < len(_NAMES):
        raise ArgumentError(f"{quote(value)} is not the value of a hand")
    return _NAMES[category]
