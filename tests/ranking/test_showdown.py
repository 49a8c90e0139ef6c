import itertools
from fractions import Fraction

import pytest

import handrank as hr

BOARD = "Ah7h2d9c3s"


@pytest.mark.parametrize(
    ("board", "first", "second", "rank", "reason"),
    [
        ("6cQcAd6sAc", "TdJs", "3s3d", 2546, "the board plays"),
        ("3d6dTdJdAd", "2d4c", "5sTc", 627, "the board plays"),
        ("9cKhKd9sAh", "Qc5h", "5dJd", 2633, "the board plays"),
        ("9c8hKd2s3h", "KcKs", "KhAc", None, "three of a kind beats a pair"),
        (BOARD, "AsKd", "AcQd", None, "king kicker"),
        ("AhKhQd2c3s", "As9d", "Ac8d", None, "nine kicker"),
        (BOARD, "KsKd", "QcQd", None, "kings beat queens"),
        (BOARD, "As9d", "Ac7d", None, "nines beat sevens as the second pair"),
        ("AhAdAc5s2d", "KsKd", "QcQd", None, "full of kings beats full of queens"),
        ("9h8d7c2s2d", "JsTd", "Tc6d", None, "jack high beats ten high"),
        ("Ah9h4h2s3d", "Kh2h", "QhJh", None, "king beats queen as the second card of the flush"),
        ("Ah9h8h7s3d", "Kh2h", "JcTc", None, "a flush beats a straight"),
    ],
)
def test_the_reason_says_what_decided(board, first, second, rank, reason):
    result = hr.showdown(board, [first, second])
    assert result.reason == reason
    assert result.winners == ((0, 1) if rank else (0,))
    if rank:
        assert [row.hand.rank for row in result.players] == [rank, rank]


def test_places_are_shared_and_rows_keep_their_order():
    result = hr.showdown(BOARD, {"cy": "KsQs", "al": "AsKd", "bo": "AcKc", "di": "7s6s"})
    assert [(row.id, row.place) for row in result.players] == [
        ("cy", 4), ("al", 1), ("bo", 1), ("di", 3)
    ]  # fmt: skip
    assert result.shares == {"cy": 0, "al": Fraction(1, 2), "bo": Fraction(1, 2), "di": 0}
    assert (result.complete, result.board_complete, result.duplicated) == (True, True, False)
    assert result.reason == "the cards that play are of equal rank"


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        (None, "no known cards"),
        ("????", "no known cards"),
        (["Kd", None], "1 known card"),
        ("KdQdJd", "3 cards"),
        ("KdQd????", "4 cards"),
        ("KdXx", "'Xx'"),
        ("Kd Qd junk", "'junk'"),
        ([1.5, 99], "1.5"),
        (7, "7"),
    ],
)
def test_one_unknown_hand_means_no_winner(cards, said):
    result = hr.showdown(BOARD, {"al": "AsKs", "bo": cards})
    assert (result.complete, result.winners, result.unknown) == (False, (), ("bo",))
    assert [row.place for row in result.players] == [1, None]
    assert result.shares == {}
    assert said in result.reason
    assert "'bo'" in result.reason


@pytest.mark.parametrize("board", [None, "", "Ah7h2d", BOARD + "4s", "Ah7h2d9cZz"])
def test_an_incomplete_board_ranks_nobody(board):
    result = hr.showdown(board, ["AsKs", "QcQd"])
    assert (result.board_complete, result.winners, result.unknown) == (False, (), (0, 1))
    assert result.reason.startswith("the board")


@pytest.mark.parametrize(("cards", "card"), [("AsQd", "As"), ("AhQd", "Ah"), ("QdQd", "Qd")])
def test_duplicates_are_reported(cards, card):
    result = hr.showdown(BOARD, ["AsKs", cards])
    assert (result.duplicated, result.complete, result.winners) == (True, False, ())
    assert result.reason == f"{card} appears more than once"


def test_no_players_one_player_and_too_many():
    assert not hr.showdown(BOARD, []).complete
    assert hr.showdown(BOARD, ["AsKs"]).winners == (0,)
    with pytest.raises(hr.ArgumentError, match="1,000"):
        hr.showdown(BOARD, itertools.repeat("AsKs"))
    with pytest.raises(TypeError, match="players"):
        hr.showdown(BOARD, "AsKs")
