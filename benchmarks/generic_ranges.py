"""Contests in building ranges from the generic syntax, against listing the hands in Python."""

from functools import partial
from itertools import combinations

import handrank as hr
from contest import Contest, check


def _list_hands_with_an_ace() -> dict[int, float]:
    cards = [1 << card for card in range(52)]
    return {
        ace + sum(rest): 1.0
        for below, ace in enumerate(cards[48:], start=48)
        for rest in combinations(cards[:below], 3)
    }


def _building(text: str, hole_cards: int, hands: int) -> Contest:
    ours = partial(hr.Range, text, game="omaha", syntax="generic", hole_cards=hole_cards)
    check(len(ours()) == hands, "the known count")
    title = f"Building {text} with {hole_cards} cards"
    return Contest(title, ours, {"a dict of A*** in Python": _list_hands_with_an_ace})


def a_four_card_expression() -> Contest:
    return _building("AA:xxyy,JJ!JJJ,KK", 4, 14_545)


def six_cards_without_a_pair() -> Contest:
    return _building("$np", 6, 1716 * 4**6)


CONTESTS = [a_four_card_expression, six_cards_without_a_pair]
