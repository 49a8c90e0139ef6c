import pickle
from itertools import permutations
from math import comb
from pathlib import Path

import numpy as np
import pytest

import handrank as hr
from support import random_hands

RENAMINGS = np.array(list(permutations(range(4))), np.uint8)
STORED = Path(__file__).parents[1] / "stored/suit-classes.txt"


def deal_counts(board):
    return comb(52, 2) * comb(50, board)


def renamed(cards, suits):
    return cards & 0b111100 | suits[cards & 3]


def spellings(hands, boards):
    """For each renaming of the suits, each deal as one number."""
    weights = 64 ** np.arange(2 + boards.shape[1], dtype=np.int64)
    return np.array(
        [
            np.hstack([np.sort(renamed(hands, suits)), np.sort(renamed(boards, suits))]) @ weights
            for suits in RENAMINGS
        ]
    )


def test_the_published_counts():
    counts = [len(hr.SuitClasses(board)) for board in (0, 3, 4, 5)]
    assert counts == [169, 1_286_792, 13_960_050, 123_156_254]


@pytest.mark.parametrize("board", [0, 1, 2, pytest.param(3, marks=pytest.mark.exhaustive)])
def test_every_class_comes_back_and_together_they_hold_every_deal(board):
    classes = hr.SuitClasses(board)
    assert np.array_equal(classes.index_many(*classes.cards_many()), np.arange(len(classes)))
    assert classes.sizes().sum() == deal_counts(board)


@pytest.mark.parametrize("board", [4, 5])
def test_classes_all_through_the_later_streets_come_back(board):
    classes = hr.SuitClasses(board)
    numbers = range(len(classes) - 1, -1, -(len(classes) // 300_000))
    assert np.array_equal(classes.index_many(*classes.cards_many(numbers)), numbers)


@pytest.mark.parametrize("board", range(6))
def test_a_class_is_exactly_the_renamings_of_a_deal(board):
    classes = hr.SuitClasses(board)
    few_ranks = random_hands(2000, 2 + board, deck=range(36, 52))  # often symmetrical
    cards = np.vstack([random_hands(2000, 2 + board), few_ranks])
    hands, boards = cards[:, :2], cards[:, 2:]
    numbers, spelt = classes.index_many(hands, boards), spellings(hands, boards)
    for suits in RENAMINGS:
        again = classes.index_many(renamed(hands, suits)[:, ::-1], renamed(boards, suits)[:, ::-1])
        assert np.array_equal(again, numbers)
    assert np.array_equal(spellings(*classes.cards_many(numbers)).min(axis=0), spelt.min(axis=0))
    assert classes.sizes(numbers).tolist() == [len(set(deal)) for deal in spelt.T.tolist()]


def test_one_deal_at_a_time():
    flops = hr.SuitClasses(3)
    number = flops.index("Kd Ad", "2c 7d 7h")
    assert number == flops.index_many(["AhKh"], "7h7s2d")[0] != flops.index("AhKh", "7c7s2h")
    hand, board = flops.cards(number)
    assert (hand, [card.rank for card in board]) == (hr.parse_cards("AsKs"), [7, 7, 2])
    assert pickle.loads(pickle.dumps(flops)) == flops
    assert flops.index_many([]).shape == flops.sizes([]).shape == (0,)


def test_stored_numbers_keep_their_meaning():
    """The file stands for users' tables: never write it again."""
    for line in STORED.read_text().splitlines():
        number, hand, *board = line.split()
        assert hr.SuitClasses(len(board)).index(hand, board) == int(number)


@pytest.mark.parametrize(
    ("method", "arguments", "error", "message"),
    [
        ("index", ("AsKs", "As2c3d"), hr.DuplicateCardError, "As"),
        ("index", ("AsKs",), hr.CardCountError, "board of 3, not 2 and 0"),
        ("index", ("AsKsQs", "2c3d"), hr.CardCountError, "not 3 and 2"),
        ("index_many", (["AsKs", "2cKs"], "2c3d4h"), hr.DuplicateCardError, "row 1"),
        ("index_many", (["AsKs"], "2c3d4h5s"), hr.CardCountError, "not 2 and 4"),
        ("cards", (1_286_792,), hr.ArgumentError, "0 to 1,286,791"),
        ("cards", (1.0,), TypeError, "integer"),
        ("cards_many", ([0, -1],), hr.ArgumentError, "row 1"),
        ("cards_many", (range(10**30),), hr.ArgumentError, "index"),
        ("cards_many", ([[0]],), hr.ArgumentError, "one dimension"),
        ("sizes", (np.array([2**63], np.uint64),), hr.ArgumentError, "row 0"),
        ("sizes", ([True],), TypeError, "integers"),
    ],
)
def test_bad_input(method, arguments, error, message):
    with pytest.raises(error, match=message):
        getattr(hr.SuitClasses(3), method)(*arguments)


def test_a_board_has_at_most_five_cards():
    with pytest.raises(hr.ArgumentError, match="board_cards"):
        hr.SuitClasses(6)


def test_the_published_counts_with_streets_and_for_omaha():
    assert [len(hr.SuitClasses(streets)) for streets in [(3,), (3, 1), (3, 1, 1)]] == [
        1_286_792,
        55_190_538,
        2_428_287_420,
    ]
    assert [len(hr.SuitClasses(0, hole_cards=n)) for n in (4, 5, 6)] == [16_432, 134_459, 962_988]


@pytest.mark.parametrize("hole", [3, 4, 5])
def test_starting_hands_all_come_back_and_hold_every_hand(hole):
    classes = hr.SuitClasses(0, hole_cards=hole)
    assert (classes.index_many(*classes.cards_many()) == np.arange(len(classes))).all()
    assert classes.sizes().sum() == comb(52, hole)


@pytest.mark.parametrize("hole", [2, 4, 6])
@pytest.mark.parametrize("streets", [(5,), (3, 1), (3, 1, 1)])
def test_a_class_with_streets_is_exactly_the_renamings_of_a_deal(hole, streets):
    classes, ends = hr.SuitClasses(streets, hole_cards=hole), np.cumsum([hole, *streets])

    def groups(deal):
        return tuple(frozenset(group.tolist()) for group in np.split(deal, ends[:-1]))

    for deal in random_hands(10, ends[-1]).astype(int):
        alike = np.array([deal // 4 * 4 + np.take(way, deal % 4) for way in permutations(range(4))])
        (number,) = set(classes.index_many(alike[:, :hole], alike[:, hole:]).tolist())
        assert number == classes.index(deal[:hole], deal[hole:])
        distinct = set(map(groups, alike))
        assert groups(np.hstack(classes.cards_many([number]))[0]) in distinct
        assert classes.sizes([number]) == len(distinct)
    numbers = np.linspace(0, len(classes) - 1, 20_000).astype(np.int64)
    assert (classes.index_many(*classes.cards_many(numbers)) == numbers).all()


def test_streets_are_kept_apart():
    turns = hr.SuitClasses((3, 1))
    assert turns.index("AsKs", "2c7d9hQs") == turns.index("KhAh", "9s2d7cQh")
    assert turns.index("AsKs", "2c7d9hQs") != turns.index("AsKs", "2c7dQs9h")
    assert pickle.loads(pickle.dumps(turns)) == hr.SuitClasses([3, 1]) != hr.SuitClasses(4)


def test_bad_streets_hands_and_sizes():
    with pytest.raises(hr.ArgumentError, match=r"must be \(3, 1\) or \(3, 1, 1\)"):
        hr.SuitClasses((2, 3, 1))
    with pytest.raises(hr.ArgumentError, match="hole_cards"):
        hr.SuitClasses(0, hole_cards=7)
    with pytest.raises(hr.CardCountError, match="4 hole cards and a board of 0, not 2 and 0"):
        hr.SuitClasses(0, hole_cards=4).index("AsKs")
    with pytest.raises(TypeError, match="a set has no streets"):
        hr.SuitClasses((3, 1)).index("AsKs", {"2c", "7d", "9h", "Qs"})
    with pytest.raises(hr.TooLargeError, match="in slices"):
        hr.SuitClasses((3, 1, 1)).cards_many()


def test_stored_numbers_with_streets_or_more_hole_cards_keep_their_meaning():
    lines = (Path(__file__).parents[1] / "stored/suit-classes-streets.txt").read_text().splitlines()
    assert lines
    for number, streets, hand, board in map(str.split, lines):
        classes = hr.SuitClasses(tuple(map(int, streets.split(","))), hole_cards=len(hand) // 2)
        assert classes.index(hand, board.strip("-")) == int(number)
