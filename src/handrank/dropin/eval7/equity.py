"""eval7's equity functions. All three count every deal, and use the weights of the range."""

from collections.abc import Iterable
from math import isnan

import handrank
from handrank._errors import CardCountError

from .._errors import BlockedRangeError
from ._compiled import ids_of, weights_of
from .cards import Card
from .rangestring import WeightedHand


def py_hand_vs_range_exact(
    py_hand: Iterable[Card], py_villain: Iterable[WeightedHand], py_board: Iterable[Card]
) -> float:
    """Return a hand's share of the pot against a range, over every way to finish the board."""
    hand, board = list(py_hand), list(py_board)
    if len(hand) != 2:
        raise CardCountError(f"a hand has 2 cards, not {len(hand)}")
    weights = weights_of(py_villain, hand + board)
    if weights is None:
        raise BlockedRangeError("the hand and the board leave the range no hand")
    players = ids_of(hand), handrank.Range.from_weights(weights)
    return handrank.equity(players, ids_of(board), method="exact", threads=1).equity[0]


def py_hand_vs_range_monte_carlo(
    py_hand: Iterable[Card],
    py_villain: Iterable[WeightedHand],
    py_board: Iterable[Card],
    py_iterations: int,
) -> float:
    """Return what ``py_hand_vs_range_exact`` does, which no number of iterations can better."""
    return py_hand_vs_range_exact(py_hand, py_villain, py_board)


def py_all_hands_vs_range(
    py_hero: Iterable[WeightedHand],
    py_villain: Iterable[WeightedHand],
    py_board: Iterable[Card],
    py_iterations: int,
) -> dict[tuple[Card, Card], float]:
    """Return the exact equity of each of the hero's hands that can be dealt."""
    hands, board = [hand for hand, _ in py_hero], list(py_board)
    hero = weights_of(((hand, 1) for hand in hands), board)
    villain = weights_of(py_villain, board)
    if hero is None or villain is None:
        return {}
    ranges = handrank.Range.from_weights(hero), handrank.Range.from_weights(villain)
    try:
        result = handrank.combo_equity(*ranges, ids_of(board), threads=1)
    except handrank.DealError:
        return {}
    equities = {hand: result[ids_of(hand)] for hand in hands}
    return {hand: equity for hand, equity in equities.items() if not isnan(equity)}
