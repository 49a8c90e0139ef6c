"""The Poker Hand History standard: one hand in TOML (``.phh``), or many (``.phhs``)."""

from collections.abc import Iterable

from handrank.table import Hand

from .._text import join_hands, lines_of, only_hand
from ._toml import split_phh, write_phh, write_phhs

__all__ = ["dumps", "loads"]


def loads(text: str) -> Hand:
    """Read exactly one hand, or raise ``FormatError``. For many, use ``formats.read``."""
    return only_hand(split_phh(lines_of(text)))


def dumps(hands: Hand | Iterable[Hand]) -> str:
    """Return the text of a ``.phh`` file for one hand, or of a ``.phhs`` file for an iterable.

    Raises ``FormatError`` for a hand that PHH cannot express, such as one that was run twice.
    """
    return write_phh(hands) if isinstance(hands, Hand) else join_hands(hands, write_phhs)
