"""The array calls, timed a row at a time."""

from functools import partial

import numpy as np

import handrank as hr
from contest import Contest, Run, check

ROWS, CHECKED = 1_000_000, 300


def deal_seven_cards() -> Contest:
    deals = hr.deal_many(ROWS, 7, seed=1)
    pairs = np.mean(hr.category_many(hr.evaluate_many(deals)) == hr.Category.ONE_PAIR)
    check(abs(pairs - 58_627_800 / 133_784_560) < 0.002, "deal_many")
    return Contest("Deal 7 cards", partial(hr.deal_many, ROWS, 7, seed=1, threads=1), items=ROWS)


def _six_way(title: str, game: str, hole: int) -> Contest:
    deals = hr.deal_many(ROWS, 5 + 6 * hole, seed=1)
    boards, hands = deals[:, :5], deals[:, 5:].reshape(ROWS, 6, hole)
    shares = hr.showdown_many(boards, hands, game=game)
    for row in range(CHECKED):
        expected = hr.showdown(boards[row], hands[row], game=game).shares.values()
        check(np.allclose(shares[row], [*map(float, expected)]), "showdown_many")
    ours = partial(hr.showdown_many, boards, hands, game=game, threads=1)
    return Contest(f"Six-way showdown, {title}", ours, items=ROWS)


def holdem_showdowns() -> Contest:
    return _six_way("hold'em", "holdem", 2)


def omaha_showdowns() -> Contest:
    return _six_way("Omaha", "omaha", 4)


def omaha_hilo_showdowns() -> Contest:
    return _six_way("Omaha hi-lo", "omaha-hilo", 4)


def _best_cards(title: str, game: str, hole: int) -> Contest:
    deals = hr.deal_many(ROWS, hole + 5, seed=1)
    hands, boards = deals[:, :hole], deals[:, hole:]
    best = hr.best_cards_many(hands, boards, game=game)
    for row in range(CHECKED):
        expected = hr.best_hand(hands[row], boards[row], game=game).cards
        check(hr.parse_cards(best[row]) == expected, "best_cards_many")
    ours = partial(hr.best_cards_many, hands, boards, game=game, threads=1)
    return Contest(f"Best cards, {title}", ours, items=ROWS)


def holdem_best_cards() -> Contest:
    return _best_cards("hold'em", "holdem", 2)


def omaha_best_cards() -> Contest:
    return _best_cards("Omaha", "omaha", 4)


def categories() -> Contest:
    ranks = hr.evaluate_many(hr.deal_many(ROWS, 7, seed=1))
    table = np.array([0, *map(hr.category, range(1, 7463))], np.uint8)
    check(np.array_equal(hr.category_many(ranks), table[ranks]), "category_many")
    rivals: dict[str, Run] = {"NumPy's take": lambda: table.take(ranks)}
    return Contest("Categories", lambda: hr.category_many(ranks), rivals, {}, ROWS)


CONTESTS = [
    deal_seven_cards,
    holdem_showdowns,
    omaha_showdowns,
    omaha_hilo_showdowns,
    holdem_best_cards,
    omaha_best_cards,
    categories,
]
