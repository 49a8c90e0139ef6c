"""best_cards_many and category_many, against the calls for one hand."""

from functools import cache

import numpy as np
import pytest

import handrank as hr
from handrank import reference
from support import flush_patterns, names, random_hands, rank_patterns

SHAPES = [
    *[("holdem", hole, board, False) for hole, board in ((5, 0), (2, 4), (2, 5), (8, 0), (4, 5))],
    *[("omaha", hole, board, False) for hole, board in ((4, 3), (5, 4), (4, 5), (6, 5))],
    *[("omaha-hilo", 4, 3, True), ("omaha-hilo", 4, 5, True), ("omaha-hilo", 6, 5, True)],
    *[("short-deck", 2, 5, False), ("short-deck", 9, 0, False), ("short-deck-trips", 2, 5, False)],
    *[("stud", 6, 1, False), ("stud-hilo", 7, 0, True), ("razz", 7, 0, False)],
    *[(game, 5, 0, False) for game in ("razz", "five-card-draw", "deuce-to-seven")],
    ("badugi", 4, 0, False),
]
WORST_RANKS = {"holdem": 7462, "short-deck": 1404, "short-deck-trips": 1404, "razz": 6175}
WORST_RANKS |= {"deuce-to-seven": 7462, "badugi": 1092, "omaha-hilo": 7462}


def one_by_one(rows, hole, game="holdem", low=False):
    found = np.full((len(rows), 4 if game == "badugi" else 5), 255, np.uint8)
    for row, cards in zip(found, rows.tolist(), strict=True):
        if best := hr.best_hand(cards[:hole], cards[hole:], game=game, low=low):
            row[: len(best.cards)] = [card.id for card in best.cards]
    return found


@cache
def cases(game, hole, board, low):
    """Hands from the whole deck, and from parts of it that are rich in ties, wheels and flushes."""
    deck = range(16 * game.startswith("short"), 52)
    wheel = [*deck[:20], *deck[-4:]]
    decks = [deck, wheel, deck[-12:], deck[::2], wheel[1::2], [*deck[3::4], *deck[-8:-5]]]
    rows = np.vstack([random_hands(250, hole + board, 1, part) for part in decks])
    return rows, one_by_one(rows, hole, game, low)


@pytest.mark.parametrize(("game", "hole", "board", "low"), SHAPES)
def test_the_cards_are_those_of_best_hand(kernel, game, hole, board, low):
    rows, expected = cases(game, hole, board, low)
    found = hr.best_cards_many(rows[:, :hole], rows[:, hole:], game=game, low=low)
    assert found.dtype == np.uint8
    assert np.array_equal(found, expected)


def test_every_class_of_five_cards():
    rows = np.array(rank_patterns(5) + flush_patterns(5))
    assert np.array_equal(hr.best_cards_many(rows), one_by_one(rows, 5))


def test_the_cards_have_the_rank_that_the_reference_gives():
    rows = cases("holdem", 2, 5, False)[0][::15]
    for row, best in zip(rows, hr.best_cards_many(rows), strict=True):
        assert reference.evaluate(names(best)) == reference.evaluate(names(row))


def test_every_tail_length(kernel):
    rows, expected = cases("holdem", 2, 5, False)
    ranks = hr.evaluate_many(rows)
    categories = [hr.category(rank) for rank in ranks[:260]]
    for count in range(260):
        assert np.array_equal(hr.best_cards_many(rows[:count].copy()), expected[:count])
        assert hr.category_many(ranks[:count].copy()).tolist() == categories[:count]


def test_text_shared_boards_and_threads():
    best = hr.best_cards_many(["5h 4h", "KsKd"], "Ah2c3dKc9s")
    assert [" ".join(names(row)) for row in best] == ["5h 4h 3d 2c Ah", "Ks Kd Kc Ah 9s"]
    assert hr.best_cards_many([]).shape == (0, 5)
    rows, expected = (np.tile(array, (200, 1)) for array in cases("holdem", 2, 5, False))
    assert np.array_equal(hr.best_cards_many(rows, threads=3), expected)
    rows[[140_000, 280_000], 0] = 52
    with pytest.raises(hr.CardError, match="row 140000"):
        hr.best_cards_many(rows, threads=3)


def test_bad_hands(kernel):
    with pytest.raises(hr.DuplicateCardError, match="row 1"):
        hr.best_cards_many(["AsKs", "2c2d"], "2c3c4c")
    with pytest.raises(hr.CardCountError, match="not 12"):
        hr.best_cards_many(random_hands(3, 12))
    with pytest.raises(hr.GameError, match="no low"):
        hr.best_cards_many(["AsKsQsJsTs"], low=True)


@pytest.mark.parametrize(("game", "worst"), WORST_RANKS.items())
def test_the_category_of_every_rank(kernel, game, worst):
    ranks = range(1, worst + 1)
    assert hr.category_many(ranks, game=game).tolist() == [hr.category(r, game=game) for r in ranks]
    with pytest.raises(hr.ArgumentError, match=f"row {worst}: rank must be from 1 to {worst:,}"):
        hr.category_many(np.arange(1, worst + 2, dtype=np.uint16), game=game)


@pytest.mark.parametrize("dtype", ["u2", ">u2", "i2", "i4", "u8", ">i8"])
def test_ranks_of_any_type_and_layout(dtype):
    ranks = np.tile(np.array([1, 11, 1600, 7462], dtype), (50_000, 1))
    expected = np.tile([8, 7, 4, 0], (50_000, 1))
    assert np.array_equal(hr.category_many(ranks), expected)
    assert np.array_equal(hr.category_many(ranks.T[::-1]), expected.T[::-1])
    ranks[40_000, 2] = 0
    with pytest.raises(hr.ArgumentError, match="row 40000"):
        hr.category_many(ranks)


@pytest.mark.parametrize(
    ("ranks", "error", "message"),
    [
        ([1, 65537], hr.ArgumentError, "row 1: rank must be"),
        ([1, -65535], hr.ArgumentError, "row 1: rank must be"),
        (np.array([1, -1], np.int8), hr.ArgumentError, "row 1: rank must be"),
        ([1, hr.NO_LOW], hr.ArgumentError, "row 1: NO_LOW"),
        ([1, float("nan")], hr.ArgumentError, "row 1: the rank is missing"),
        (np.ma.array([1, 2], mask=[0, 1]), hr.ArgumentError, "masked"),
        ([1.0], TypeError, "integers"),
        ([True], TypeError, "integers"),
        (7, TypeError, "takes one rank"),
    ],
)
def test_bad_ranks(ranks, error, message):
    with pytest.raises(error, match=message):
        hr.category_many(ranks)
