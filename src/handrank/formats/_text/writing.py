"""Many hands as one text."""

from collections.abc import Callable, Iterable

from handrank._errors import quote
from handrank.table import Hand


def join_hands(hands: Hand | Iterable[Hand], write: Callable[[Hand, int], str]) -> str:
    """Join the hands' texts. ``write`` gives that of a hand with this many before it."""
    texts = []
    for index, hand in enumerate([hands] if isinstance(hands, Hand) else hands):
        if not isinstance(hand, Hand):
            raise TypeError(f"only a Hand can be written, not {quote(hand)}")
        texts.append(write(hand, index))
    return "".join(texts)
