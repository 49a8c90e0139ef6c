"""A slow evaluator, written to be checked by eye. The tests hold the compiled core to it.

It shares no code and no table with the core. Cards are clean text: ``"AsKd"`` or ``["As", "Kd"]``.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement

from ._errors import CardCountError, CardError, DuplicateCardError, GameError

__all__ = ["evaluate"]

_VALUES = dict(zip("23456789TJQKA", range(2, 15), strict=True))
_SUITS = "cdhs"

_NO_LOW = 65535

# Worst to best.
_HIGH_ORDER = (
    *("high card", "pair", "two pair", "three of a kind", "straight"),
    *("flush", "full house", "four of a kind", "straight flush"),
)
_SHORT_DECK_ORDERS = {
    "short-deck": (
        *("high card", "pair", "two pair", "three of a kind", "straight"),
        *("full house", "flush", "four of a kind", "straight flush"),
    ),
    "short-deck-trips": (
        *("high card", "pair", "two pair", "straight", "three of a kind"),
        *("full house", "flush", "four of a kind", "straight flush"),
    ),
}

# For each game: how hands are ordered, and how many cards can be ranked.
_GAMES = {
    "holdem": ("high", range(5, 10)),
    "omaha": ("high", range(7, 12)),
    "omaha-hilo": ("high", range(7, 12)),
    "short-deck": ("short-deck", range(5, 10)),
    "short-deck-trips": ("short-deck-trips", range(5, 10)),
    "stud": ("high", range(5, 8)),
    "stud-hilo": ("high", range(5, 8)),
    "razz": ("ace-to-five", range(5, 8)),
    "five-card-draw": ("high", range(5, 6)),
    "deuce-to-seven": ("deuce-to-seven", range(5, 6)),
    "badugi": ("badugi", range(4, 5)),
}

_Card = tuple[int, str]
_Values = tuple[int, ...]
_Strength = tuple[int, _Values]


def evaluate(
    cards: Iterable[str], board: Iterable[str] = "", *, game: str = "holdem", low: bool = False
) -> int:
    """Return the same rank as ``handrank.evaluate``, worked out slowly from the rules.

    The rank is one more than the number of classes of hand that beat the best hand here.
    """
    if game not in _GAMES or (low and not game.endswith("hilo")):
        raise GameError(f"there is no {'low half of ' if low else 'game '}{game!r}")
    order, sizes = _GAMES[game]
    held = "".join(cards)
    hole, everything = _read(held), _read(held + "".join(board))
    shared = everything[len(hole) :]
    if len(everything) not in sizes:
        raise CardCountError(f"{game} cannot rank {len(everything)} cards")
    if order in _SHORT_DECK_ORDERS and min(everything)[0] < 6:
        raise CardError("the short deck starts at six")
    if order == "badugi":
        return _badugi_rank(everything)

    fives: Iterable[tuple[_Card, ...]] = combinations(everything, 5)
    if game.startswith("omaha"):
        if not (4 <= len(hole) <= 6 and 3 <= len(shared) <= 5):
            raise CardCountError("Omaha takes 4 to 6 hole cards and a board of 3 to 5")
        fives = [two + three for two in combinations(hole, 2) for three in combinations(shared, 3)]
    if low:
        qualifying = [five for five in fives if _is_eight_or_better(five)]
        return min((_rank_of_five(five, "ace-to-five") for five in qualifying), default=_NO_LOW)
    return min(_rank_of_five(five, order) for five in fives)


def _read(cards: str) -> list[_Card]:
    text = "".join(cards.split())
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


def _ace_low(values: Iterable[int], ace: int = 1) -> _Values:
    return tuple(sorted(ace if value == 14 else value for value in values))


def _is_eight_or_better(five: tuple[_Card, ...]) -> bool:
    values = _ace_low(value for value, _ in five)
    return len(set(values)) == 5 and max(values) <= 8


def _badugi_rank(hand: list[_Card]) -> int:
    return min(
        _badugi_ranks()[_ace_low(value for value, _ in cards)]
        for size in (1, 2, 3, 4)
        for cards in combinations(hand, size)
        if len({value for value, _ in cards}) == len({suit for _, suit in cards}) == size
    )


@cache
def _badugi_ranks() -> dict[_Values, int]:
    """More cards are better; then the lower top card, and so on down."""
    hands = [values for size in (1, 2, 3, 4) for values in combinations(range(1, 14), size)]
    best_first = sorted(hands, key=lambda values: (-len(values), values[::-1]))
    return {values: place for place, values in enumerate(best_first, start=1)}


def _rank_of_five(five: tuple[_Card, ...], order: str) -> int:
    values = tuple(sorted(value for value, _ in five))
    one_suit = len({suit for _, suit in five}) == 1
    return _ranks(order)[values, one_suit]


@cache
def _ranks(order: str) -> dict[tuple[_Values, bool], int]:
    """Every five-card hand that differs by more than suit names, numbered from the best."""
    strengths = {}
    for values in combinations_with_replacement(range(6 if "short" in order else 2, 15), 5):
        if len(set(values)) > 1:
            strengths[values, False] = _strength(values, False, order)
        if len(set(values)) == 5:
            strengths[values, True] = _strength(values, True, order)
    weakest_wins = order in ("ace-to-five", "deuce-to-seven")
    best_first = sorted(set(strengths.values()), reverse=not weakest_wins)
    rank = {strength: place for place, strength in enumerate(best_first, start=1)}
    return {hand: rank[strength] for hand, strength in strengths.items()}


def _strength(values: _Values, one_suit: bool, order: str) -> _Strength:
    if order == "ace-to-five":  # Straights and flushes do not count.
        name, tiebreak = _classify_by_pairing(_ace_low(values))
    else:
        # What the ace stands for at the bottom of a straight. In deuce-to-seven it is only high.
        low_ace = {"high": 1, "deuce-to-seven": 14}.get(order, 5)
        name, tiebreak = _classify(values, one_suit, low_ace)
    return _SHORT_DECK_ORDERS.get(order, _HIGH_ORDER).index(name), tiebreak


def _classify(values: _Values, one_suit: bool, low_ace: int) -> tuple[str, _Values]:
    """Name a hand, sorted low to high, by tests that each rule out what the next would confuse."""
    if top := _ace_high_straight(values) or _straight(_ace_low(values, low_ace)):
        return "straight flush" if one_suit else "straight", (top,)
    if one_suit:
        return "flush", values[::-1]
    return _classify_by_pairing(values)


def _classify_by_pairing(values: _Values) -> tuple[str, _Values]:
    counts = sorted((values.count(value) for value in set(values)), reverse=True)
    most_telling_first = tuple(
        sorted(values, key=lambda value: (values.count(value), value), reverse=True)
    )
    if counts[0] == 4:
        return "four of a kind", most_telling_first
    if counts[0] == 3:
        return "full house" if counts[1] == 2 else "three of a kind", most_telling_first
    if counts[0] == 2:
        return "two pair" if counts[1] == 2 else "pair", most_telling_first
    return "high card", most_telling_first


def _ace_high_straight(values: _Values) -> int | None:
    return 14 if values == (10, 11, 12, 13, 14) else None


def _straight(values: _Values) -> int | None:
    return values[4] if values == tuple(range(values[0], values[0] + 5)) else None
