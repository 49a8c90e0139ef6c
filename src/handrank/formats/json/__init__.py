"""A hand as one flat JSON object with camelCase names; many as JSON Lines or an array."""

from collections.abc import Iterable

from handrank.table import Hand

from .._text import join_hands, lines_of, only_hand
from ._reader import split_json
from ._writer import write_json

__all__ = ["dumps", "loads"]


def loads(text: str) -> Hand:
    """Read exactly one hand, or raise ``FormatError``. For many, use ``formats.read``."""
    return only_hand(split_json(lines_of(text)))


def dumps(hands: Hand | Iterable[Hand]) -> str:
    """Return a hand, or each of many, as one line of JSON.

    Raises ``FormatError`` for a hand whose ``extras`` JSON cannot hold.
    """
    return join_hands(hands, write_json)
