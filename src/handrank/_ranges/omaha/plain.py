"""A shortcut for long lists of whole Omaha hands. It declines any other text, and any fault."""

import re
from functools import cache
from itertools import permutations

from handrank._ranking import CARD_NAMES

from ..notation import MAX_TEXT_LENGTH

_WEIGHT = re.compile(r"1(?:\.0+)?|0(?:\.[0-9]+)?")
# A shorter text is read in full sooner than the table can be made.
_MIN_LENGTH = 200
_SHORTEST_HAND = len("AsAhKsKh")


def read_whole_hands(text: str) -> tuple[dict[int, float], int] | None:
    """Return the weights and the size of hand, for text such as ``AsAhKsKh, QsJsTd9d:0.5``."""
    if not _MIN_LENGTH <= len(text) <= MAX_TEXT_LENGTH or not text.isascii():
        return None
    words, masks = text.replace(",", " ").split(), _masks()
    length, weights = len(words[0].partition(":")[0]) if words else 0, {}
    if length < _SHORTEST_HAND:
        return None
    for word in words:
        hand, colon, weight = word.partition(":")
        combo = masks.get(hand[:4], 0) | masks.get(hand[4:8], 0) | masks.get(hand[8:], 0)
        if not len(hand) == length == 2 * combo.bit_count():
            return None
        if colon and not _WEIGHT.fullmatch(weight):
            return None
        weights[combo] = float(weight or 1)
    held = {combo: weight for combo, weight in weights.items() if weight}
    return (held, length // 2) if held else None


@cache
def _masks() -> dict[str, int]:
    """The bits of each card, and of each two, by their text."""
    cards = {name: 1 << card for card, name in enumerate(CARD_NAMES)}
    return cards | {a + b: cards[a] | cards[b] for a, b in permutations(cards, 2)}
