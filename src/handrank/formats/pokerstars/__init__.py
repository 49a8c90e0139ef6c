"""PokerStars hand histories, read and written."""

from collections.abc import Iterable

from handrank.table import Hand

from .._text import join_hands
from ._checked_writing import write_pokerstars
from ._splitting import only_pokerstars_hand

__all__ = ["dumps", "loads"]


def loads(text: str) -> Hand:
    """Read exactly one hand of PokerStars, GGPoker or CoinPoker. For many, use ``formats.read``.

    Raises ``FormatError``, naming the line and the cause.
    """
    return only_pokerstars_hand(text)


def dumps(hands: Hand | Iterable[Hand]) -> str:
    """Return a complete hand, or each of many, as PokerStars text.

    Raises ``FormatError`` for a hand that would not read back the same.
    """
    return join_hands(hands, write_pokerstars)
