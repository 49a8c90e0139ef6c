"""A slow evaluator, written to be checked by eye. The tests hold the compiled core to it.

It shares no code and no table with the core. Cards are clean text: ``"AsKd"`` or ``["As", "Kd"]``.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement

from ._errors import CardCountError, CardError, DuplicateCardError

__all__ = ["evaluate"]

_VALUES = dict(zip("23456789TJQKA", range(2, 15), strict=True))
_SUITS = "cdhs"

# Worst to best.
_HIGH_ORDER = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)

_Card = tuple[int, str]
_Strength = tuple[int, tuple[int, ...]]


def evaluate(cards: Iterable[str]) -> int:
    """The rank of the best five of five to nine cards: one more than the classes that beat it."""
    hand = _read(cards)
    if not 5 <= len(hand) <= 9:
        raise CardCountError(f"a hand has 5 to 9 cards, not {len(hand)}")
    return min(_rank_of_five(five) for five in combinations(sorted(hand), 5))


def _read(cards: Iterable[str]) -> list[_Card]:
    text = "".join("".join(cards).split())
    hand = []
    for start in range(0, len(text), 2):
        word = text[start : start + 2]
        if len(word) != 2 or word[0] not in _VALUES or word[1] not in _SUITS:
            raise CardError(f"{word!r} is not a card")
        card = _VALUES[word[0]], word[1]
        if card in hand:
            raise DuplicateCardError(f"{word} appears twice")
        hand.append(card)
    return hand


def _rank_of_five(five: tuple[_Card, ...]) -> int:
    values = tuple(value for value, _ in five)
    one_suit = len({suit for _, suit in five}) == 1
    return _ranks()[values, one_suit]


@cache
def _ranks() -> dict[tuple[tuple[int, ...], bool], int]:
    """Every five-card hand that differs by more than suit names, numbered from the best."""
    strengths = {}
    for values in combinations_with_replacement(_VALUES.values(), 5):
        if len(set(values)) > 1:
            strengths[values, False] = _strength(values, one_suit=False)
        if len(set(values)) == 5:
            strengths[values, True] = _strength(values, one_suit=True)
    best_first = sorted(set(strengths.values()), reverse=True)
    rank = {strength: place for place, strength in enumerate(best_first, start=1)}
    return {hand: rank[strength] for hand, strength in strengths.items()}


def _strength(values: tuple[int, ...], one_suit: bool) -> _Strength:
    name, tiebreak = _classify(values, one_suit)
    return _HIGH_ORDER.index(name), tiebreak


def _classify(values: tuple[int, ...], one_suit: bool) -> tuple[str, tuple[int, ...]]:
    """Name a hand, sorted low to high, by tests that each rule out what the next would confuse."""
    counts = sorted((values.count(value) for value in set(values)), reverse=True)
    most_telling_first = tuple(
        sorted(values, key=lambda value: (values.count(value), value), reverse=True)
    )

    if top := _ace_high_straight(values) or _straight_with_ace_low(values):
        return "straight flush" if one_suit else "straight", (top,)
    if one_suit:
        return "flush", most_telling_first
    if counts[0] == 4:
        return "four of a kind", most_telling_first
    if counts[0] == 3:
        return "full house" if counts[1] == 2 else "three of a kind", most_telling_first
    if counts[0] == 2:
        return "two pair" if counts[1] == 2 else "pair", most_telling_first
    return "high card", most_telling_first


def _ace_high_straight(values: tuple[int, ...]) -> int | None:
    return 14 if values == (10, 11, 12, 13, 14) else None


def _straight_with_ace_low(values: tuple[int, ...]) -> int | None:
    run = sorted(1 if value == 14 else value for value in values)
    return run[4] if run == list(range(run[0], run[0] + 5)) else None
