"""Combos and the 169 classes. A combo is a bit mask of card ids; a rank runs from 0 to 12."""

from collections.abc import Iterable
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

from handrank._cards import RANK_LETTERS, Card

Weights: TypeAlias = dict[int, float]

ACE = 12
CLUBS = 0x1111111111111
"""Shifted by a suit, it is the mask of that suit."""
_CARDS = [Card(number) for number in range(52)]
_SUITS = 3, 2, 1, 0
_SUIT_PAIRS = {
    "": list(combinations(_SUITS, 2)),
    "s": [(suit, suit) for suit in _SUITS],
    "o": list(permutations(_SUITS, 2)),
}

# The masks rise, which is PioSOLVER's order: 2d2c, 2h2c, 2h2d, 2s2c, ...
ALL_COMBOS = [1 << high | 1 << low for high in range(52) for low in range(high)]


class HandClass(NamedTuple):
    high: int
    low: int
    suits: str
    """``s``, ``o``, or empty for a pair."""

    def __str__(self) -> str:
        return f"{RANK_LETTERS[self.high]}{RANK_LETTERS[self.low]}{self.suits}"


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card.id
    return mask


def cards_of(combo: int) -> tuple[Card, ...]:
    """Return a combo's cards, highest first."""
    cards = []
    while combo:
        top = combo.bit_length() - 1
        cards.append(_CARDS[top])
        combo ^= 1 << top
    return tuple(cards)


def combo_text(combo: int) -> str:
    return "".join(map(str, cards_of(combo)))


def _combos_in(high: int, low: int, suits: str) -> tuple[int, ...]:
    return tuple([1 << high * 4 + one | 1 << low * 4 + other for one, other in _SUIT_PAIRS[suits]])


def _cell(row: int, column: int) -> HandClass:
    suits = "" if row == column else "s" if row > column else "o"
    return HandClass(max(row, column), min(row, column), suits)


# The usual chart: aces top left, suited hands above the diagonal.
GRID = [[_cell(row, column) for column in range(ACE, -1, -1)] for row in range(ACE, -1, -1)]
CLASS_COMBOS = {hand_class: _combos_in(*hand_class) for row in GRID for hand_class in row}


def class_fractions(weights: Weights) -> dict[HandClass, float]:
    """How much of each class a range holds, from 0 to 1."""
    return {
        hand_class: sum(weights.get(combo, 0) for combo in combos) / len(combos)
        for hand_class, combos in CLASS_COMBOS.items()
    }


def grid_of(lowest_id: int) -> list[list[HandClass]]:
    """Return the part of the grid that a deck can make, given the id of its lowest card."""
    ranks = len(GRID) - lowest_id // 4
    return [row[:ranks] for row in GRID[:ranks]]
