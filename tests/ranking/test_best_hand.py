from itertools import pairwise

import pytest

import handrank as hr
from handrank import Category
from support import flush_patterns, rank_patterns


@pytest.mark.parametrize(
    ("cards", "best", "tiebreak", "phrase"),
    [
        ("TsJsQsKsAs", "AsKsQsJsTs", (14,), "a royal flush"),
        ("Ah2h3h4h5h6c", "5h4h3h2hAh", (5,), "a straight flush, five high"),
        ("2c2d2h2sKcKdAs", "2c2d2h2sAs", (2, 14), "four of a kind, twos"),
        ("AcAd6c6d6h", "6c6d6hAcAd", (6, 14), "a full house, sixes full of aces"),
        ("JdAcAd7dQd4dTd", "AdQdJdTd7d", (14, 12, 11, 10, 7), "a flush, ace high"),
        ("Ac2d3h4s5c", "5c4s3h2dAc", (5,), "a straight, five high"),
        ("9c3d3h3sKc", "3d3h3sKc9c", (3, 13, 9), "three of a kind, threes"),
        ("8c8dAhAs2c", "AhAs8c8d2c", (14, 8, 2), "two pair, aces and eights"),
        ("2d6s6c3dTc", "6s6cTc3d2d", (6, 10, 3, 2), "a pair of sixes"),
        ("2c4d7hJsKc", "KcJs7h4d2c", (13, 11, 7, 4, 2), "king high"),
    ],
)
def test_reading_a_hand_aloud(cards, best, tiebreak, phrase):
    description = phrase.removeprefix("a ").capitalize()
    hand = hr.best_hand(cards)
    assert hand.cards == hr.parse_cards(best)
    assert (hand.tiebreak, hand.description, hand.phrase) == (tiebreak, description, phrase)
    assert description in repr(hand)


@pytest.mark.parametrize(
    ("game", "hole", "board", "best", "tiebreak", "own"),
    [
        ("holdem", "Ac3h", "2d4s5cKd", "5c4s3h2dAc", (5,), "3hAc"),
        ("holdem", "Ac6h", "7d8s9c", "Ac9c8s7d6h", (14, 9, 8, 7, 6), "Ac6h"),
        ("short-deck", "Ac6h", "7d8s9c", "9c8s7d6hAc", (9,), "6hAc"),
        ("deuce-to-seven", "2d3hAc4s5c", "", "Ac5c4s3h2d", (14, 5, 4, 3, 2), "Ac5c4s3h2d"),
        ("razz", "Ac2dAd2h9s", "", "2d2hAcAd9s", (2, 1, 9), "2d2hAcAd9s"),
        ("badugi", "Ac7d3hKc", "", "7d3hAc", (7, 3, 1), "7d3hAc"),
    ],
)
def test_where_the_ace_goes(game, hole, board, best, tiebreak, own):
    hand = hr.best_hand(hole, board, game=game)
    assert (hand.cards, hand.hole_cards) == (hr.parse_cards(best), hr.parse_cards(own))
    assert hand.tiebreak == tiebreak


@pytest.mark.parametrize(
    ("cards", "rank"),
    [
        ("7h5s 4d8s4h7d8c", 3102),
        ("6s6h3s3hAs", 3238),
        ("7h7s2h2sAc", 3205),
        ("Ac2d3h4s5c", 1609),
        ("9cThJhQhKh2h3h", 821),
        ("JdAcAd7dQd4dTd", 489),
        ("2d 6s 6c 3d 10c", 5270),
        ("AsKsQsJsTs2c3d", 1),
    ],
)
def test_hands_that_other_libraries_got_wrong(cards, rank):
    assert hr.evaluate(cards) == hr.best_hand(cards).rank == rank


def test_category_and_tiebreak_order_every_class_as_ranks_do():
    hands = sorted(map(hr.best_hand, rank_patterns(5) + flush_patterns(5)))
    assert [hand.rank for hand in hands] == list(range(7462, 0, -1))
    for worse, better in pairwise(hands):
        assert (worse.category, worse.tiebreak) < (better.category, better.tiebreak)


def test_hands_that_tie_are_equal():
    first, second = hr.best_hand("AsKd9h5c2c"), hr.best_hand("AhKc9d5s2s")
    assert first == second
    assert first <= second <= first
    assert len({first, second}) == 1
    with pytest.raises(TypeError):
        assert first < 3


def test_category_boundaries():
    last_ranks = [7462, 6185, 3325, 2467, 1609, 1599, 322, 166, 10]
    assert [hr.category(rank) for rank in last_ranks] == list(range(9))
    assert [hr.category(rank + 1) for rank in last_ranks[1:]] == list(range(8))
    assert f"{Category.THREE_OF_A_KIND}, {Category.ONE_PAIR:d}" == "Three of a kind, 1"
    for rank in (0, 7463):
        with pytest.raises(hr.ArgumentError, match=str(rank)):
            hr.category(rank)
    with pytest.raises(TypeError):
        hr.category(True)
