"""Calls of the size that a calculator makes in its inner loop, where the entry's cost shows."""

import numpy as np

import handrank as hr
import native_ompeval
from contest import Contest, Run, check

RIVER, FLOP = "Ah7h2d9c3s", "Ah7h2d"
ROWS = 64


def _river() -> tuple[np.ndarray, np.ndarray]:
    """The 1,081 holes that a river leaves, alone and with the board beside them."""
    holes = hr.combinations(sorted(set(hr.Deck()) - set(hr.parse_cards(RIVER))), 2)
    return holes, np.hstack([holes, hr.card_ids([RIVER] * len(holes))])


def _beside_ompeval(title: str, ours: Run, rows: np.ndarray) -> Contest:
    check(np.array_equal(np.asarray(ours()), [*map(hr.evaluate, rows)]), "evaluate_many")
    rivals = native_ompeval.as_rival(rows)
    return Contest(title, ours, rivals, {native_ompeval.NAME: 2}, len(rows))


def one_river_of_rows() -> Contest:
    _, rows = _river()
    return _beside_ompeval("Seven-card batch of 1,081", lambda: hr.evaluate_many(rows), rows)


def one_river_of_holes() -> Contest:
    holes, rows = _river()
    title = "1,081 holes on a board given as text"
    return _beside_ompeval(title, lambda: hr.evaluate_many(holes, RIVER), rows)


def few_showdowns() -> Contest:
    hands = hr.deal_many(ROWS, 4, dead=RIVER, seed=1).reshape(ROWS, 2, 2)
    pairs = hands.tolist()
    shares = [[*map(float, hr.showdown(RIVER, pair).shares.values())] for pair in pairs]
    check(np.array_equal(hr.showdown_many(RIVER, hands), shares), "showdown_many")
    return Contest(f"{ROWS} showdowns", lambda: hr.showdown_many(RIVER, hands), items=ROWS)


def suit_classes_of_a_flop() -> Contest:
    holes, _ = _river()
    classes, hands = hr.SuitClasses(3), holes.tolist()
    expected = [classes.index(hand, FLOP) for hand in hands]
    check(np.array_equal(classes.index_many(holes, FLOP), expected), "index_many")
    title = "Suit classes of 1,081 holes on a flop"
    return Contest(title, lambda: classes.index_many(holes, FLOP), items=len(holes))


def deals_of_suit_classes() -> Contest:
    classes = hr.SuitClasses(5)
    numbers = np.random.default_rng(1).integers(len(classes), size=100_000)
    check(np.array_equal(classes.index_many(*classes.cards_many(numbers)), numbers), "cards_many")
    title = "A river deal for each of 100,000 suit classes"
    return Contest(title, lambda: classes.cards_many(numbers), items=len(numbers))


CONTESTS = [
    one_river_of_rows,
    one_river_of_holes,
    few_showdowns,
    suit_classes_of_a_flop,
    deals_of_suit_classes,
]
