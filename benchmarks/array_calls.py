"""The array calls, a row at a time, beside a row of the seven-card batch."""

import numpy as np

import handrank as hr
from contest import Contest, Run, check
from hands import random_hands

ROWS, CHECKED = 1_000_000, 300
BATCH = "seven-card batch"


def _beside_the_batch(title: str, ours: Run, most_times: float | None = None) -> Contest:
    hands, out = random_hands(ROWS, 7), np.empty(ROWS, np.uint16)
    rivals: dict[str, Run] = {BATCH: lambda: hr.evaluate_many(hands, out=out, threads=1)}
    return Contest(title, ours, rivals, {BATCH: 1 / most_times} if most_times else {}, ROWS)


def deal_seven_cards() -> Contest:
    deals = hr.deal_many(ROWS, 7, seed=1)
    pairs = np.mean(hr.category_many(hr.evaluate_many(deals)) == hr.Category.ONE_PAIR)
    check(abs(pairs - 58_627_800 / 133_784_560) < 0.002, "deal_many")
    return _beside_the_batch("Deal 7 cards", lambda: hr.deal_many(ROWS, 7, seed=1, threads=1), 10)


def _six_way(game: str, hole: int, most_times: float | None = None) -> Contest:
    deals = hr.deal_many(ROWS, 5 + 6 * hole, seed=1)
    boards, hands = deals[:, :5], deals[:, 5:].reshape(ROWS, 6, hole)
    shares = hr.showdown_many(boards, hands, game=game)
    for row in range(CHECKED):
        expected = hr.showdown(boards[row], hands[row], game=game).shares.values()
        check(np.allclose(shares[row], [*map(float, expected)]), "showdown_many")
    return _beside_the_batch(
        f"Six-way showdown, {game}",
        lambda: hr.showdown_many(boards, hands, game=game, threads=1),
        most_times,
    )


def holdem_showdowns() -> Contest:
    return _six_way("holdem", 2, 25)


def omaha_showdowns() -> Contest:
    return _six_way("omaha", 4)


def omaha_hilo_showdowns() -> Contest:
    return _six_way("omaha-hilo", 4)


def _best_cards(game: str, hole: int) -> Contest:
    deals = hr.deal_many(ROWS, hole + 5, seed=1)
    hands, boards = deals[:, :hole], deals[:, hole:]
    best = hr.best_cards_many(hands, boards, game=game)
    for row in range(CHECKED):
        expected = hr.best_hand(hands[row], boards[row], game=game).cards
        check(hr.parse_cards(best[row]) == expected, "best_cards_many")
    return _beside_the_batch(
        f"Best cards, {game}", lambda: hr.best_cards_many(hands, boards, game=game, threads=1)
    )


def holdem_best_cards() -> Contest:
    return _best_cards("holdem", 2)


def omaha_best_cards() -> Contest:
    return _best_cards("omaha", 4)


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
