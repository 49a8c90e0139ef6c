"""MonkerSolver's hands: cards in one bracket share a suit, and any other has a suit of its own."""

from handrank._errors import RangeError
from handrank._ranges.store import hands_like
from handrank._support import lazy_pattern

from ..letters import RANK, RANK_OF

_BRACKET = rf"\({RANK}{{1,9}}\)"
# For lower-case text. Without a bracket, ranks are a pattern in any suits.
MONKER_TERM = rf"{RANK}{{0,9}}{_BRACKET}(?:{RANK}|{_BRACKET}){{0,9}}"
_SUIT = lazy_pattern(rf"{RANK}|{_BRACKET}")
_HAND = lazy_pattern(rf"(?:{_SUIT.pattern}){{1,9}}")
_RANK = lazy_pattern(RANK)


def monker_hand(text: str, size: int | None = None) -> int:
    """Return one hand of the class, which must have ``size`` cards if that is given."""
    text = text.lower()
    if not _HAND.fullmatch(text):
        raise RangeError("it is not a hand in MonkerSolver's spelling, such as AA(2A) or (AK)(QJ)")
    suits = [_RANK.findall(suit) for suit in _SUIT.findall(text)]
    cards = sum(map(len, suits))
    if not 4 <= cards <= 6:
        raise RangeError(f"an Omaha hand has 4 to 6 cards, not {cards}")
    if size and cards != size:
        raise RangeError(f"it has {cards} cards, but the other hands have {size}")
    if len(suits) > 4:
        raise RangeError(f"it needs {len(suits)} suits: put the cards of one suit in brackets")
    ids = {4 * RANK_OF[rank] + suit for suit, ranks in enumerate(suits) for rank in ranks}
    if len(ids) < cards:
        raise RangeError("the cards in a bracket share a suit, so their ranks must differ")
    return sum(1 << card for card in ids)


def monker_combos(text: str, size: int) -> list[int]:
    """Return every hand of the class."""
    return hands_like(monker_hand(text, size))


def is_monker_hand(text: str) -> bool:
    """Say whether text is only ranks and brackets, and has cards enough for a hand."""
    text = text.lower()
    return bool(_HAND.fullmatch(text)) and len(_RANK.findall(text)) >= 4
