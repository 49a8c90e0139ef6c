"""``with`` in each call that takes a player and a board, and the reading of ``flop=``."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import handrank as hr
from handrank._equity.question import Situation, read_situation

BOARD = "Ks7h2h"
TEXT = "22+,AJs+ with set or nfd"
SPELT = hr.Range("KK,77,22,AhKh,AhQh,AhJh")


@pytest.mark.parametrize(
    ("text", "options", "board", "spelt"),
    [
        (TEXT, {}, BOARD, SPELT),
        ("Sets", {}, BOARD, "KK,77,22"),
        ("with set", {}, BOARD, "KK,77,22"),
        ("random WITH set", {}, f"{BOARD}9c", "KK,99,77,22"),
        ("Kd with two pair", {}, BOARD, "Kd7s,Kd7d,Kd7c,Kd2s,Kd2d,Kd2c"),
        ("Kd?? with set", {}, BOARD, "KdKh,KdKc"),
        ("KdQd with tp", {}, BOARD, "KdQd"),
        ("RR!KK with set", {"syntax": "generic"}, BOARD, "77,22"),
        ("set", {"game": "short-deck"}, "Ks7h6h", "KK,77,66"),
        ("KK**,QJT9 with top set", {"game": "omaha"}, BOARD, "KK**"),
        ("top set", {"game": "omaha", "syntax": "generic"}, BOARD, "KK"),
    ],
)
def test_a_condition_on_a_board_is_the_range_that_meets_it(text, options, board, spelt):
    hero = "AsAcTc9d" if options.get("game") == "omaha" else "AsAc"
    found, expected = (hr.equity([hero, other], board, **options) for other in (text, spelt))
    assert (found.equity, found.deals) == (pytest.approx(expected.equity), expected.deals)


def test_a_condition_in_five_card_omaha():
    asked = read_situation(["AsAcTc9d8d", "Kd with top set"], BOARD, "", "omaha")
    spelt = hr.Range("KdK", game="plo5", syntax="generic")
    assert asked.holdings[1] == hr.board_hits(spelt, BOARD)["top set"]
    assert asked.unconditioned[1] == (hr.Card("Kd"),)


@pytest.mark.parametrize(
    "ask",
    [
        lambda other: hr.equity(["AsAc", "QQ"], BOARD, folded=[other]).equity,
        lambda other: hr.equity(["AsAc", other], BOARD, second_board=BOARD).equity,
        lambda other: hr.all_in(["AsAc", other], [5, 9], BOARD).chips,
        lambda other: hr.combo_equity(other, "AsAc", BOARD).equity,
        lambda other: hr.next_card_equity(["AsAc", other], BOARD)["9h"].equity,
        lambda other: hr.equity_many("AsAc", BOARD, against=other).equity,
        lambda other: hr.equity_histograms("AsAc", BOARD, against=other),
        lambda other: hr.hand_potential("AsAc", BOARD, against=other).positive,
        lambda other: hr.Board(BOARD).showdown_values(other),
        lambda other: hr.Board(BOARD).unblocked_weight(other),
        lambda other: hr.board_hits(other, BOARD).made,
    ],
)
def test_every_call_that_has_a_board_reads_a_condition(ask):
    assert ask(TEXT) == pytest.approx(ask(SPELT))


@pytest.mark.parametrize("rows", [8, 40])
@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_each_row_judges_the_opponent_on_its_own_board(game, rows):
    size = 2 if game == "holdem" else 4
    cards = np.random.default_rng(4).permuted(np.tile(np.arange(52), (rows, 1)), axis=1)
    hands, boards = cards[:, :size], cards[:, size : size + 5]
    whole = "TT+" if game == "holdem" else "AAKK,QQJJ,TT99"
    expected = []
    for hand, board in zip(hands, boards, strict=True):
        sets = hr.board_hits(whole, board, game=game)["set"].without(hand)
        expected.append(hr.equity([hand, sets], board).equity[0] if sets else np.nan)
    options = {"against": f"{whole} with set", "game": game}
    assert hr.equity_many(hands, boards, **options).equity == pytest.approx(expected, nan_ok=True)
    with ThreadPoolExecutor(2) as pool:
        spread = hr.equity_many(hands, boards, **options, executor=pool)
    assert spread.equity == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda: hr.equity(["AA", "QQ with set"], BOARD), hr.DealError, "player 2: no hand meets"),
        (lambda: hr.equity(["AA", "QsQd with set"], BOARD), hr.DealError, "no hand meets"),
        (lambda: hr.equity(["AA", "flush draw"], f"{BOARD}3c9d"), hr.DealError, "no draws"),
        (lambda: hr.equity(["AA", "gutshot"], f"{BOARD}3c9d"), hr.DealError, "no draws"),
        (lambda: hr.equity(["AA", "ovrpair"], BOARD), hr.RangeError, "did you mean 'overpair'"),
        (lambda: hr.equity(["AA", "QQ with"], BOARD), hr.RangeError, "condition is empty"),
        (lambda: hr.equity(["As", "Ks with set"], game="stud"), hr.GameError, "has no board"),
        (lambda: hr.equity(["As", "Ks"], game="stud", flop="***"), hr.GameError, "has no flop"),
        (lambda: hr.equity(["AA", "KK"], BOARD, flop="***"), hr.ArgumentError, "given twice"),
        (lambda: hr.equity(["AA", "KK"], second_board="", flop="***"), hr.ArgumentError, "second"),
        (lambda: hr.equity(["AA", "set"], BOARD, second_board=""), hr.ArgumentError, "either"),
        (lambda: hr.equity(["AA", "set"], second_board=""), hr.ArgumentError, "either"),
        (lambda: hr.equity_many("AsAc", against="set"), hr.RangeError, "needs a board"),
        (lambda: hr.equity_many("AsAc", BOARD, against="flush"), hr.DealError, "any row's board"),
        (lambda: hr.Board("").showdown_values("set"), hr.RangeError, "needs a board"),
        (lambda: hr.board_hits("QQ with set", BOARD), hr.DealError, "no hand meets"),
        (lambda: hr.board_hits("QQ with flush", flop="***"), hr.DealError, "meet its condition"),
    ],
)
def test_refusals(ask, error, message):
    with pytest.raises(error, match=message):
        ask()


def test_a_saved_range_may_have_the_word_with_in_a_label():
    table = "hand,weight with blockers\nKK,1\n77,0.5"
    assert read_situation(["AA", table], BOARD, "", None).unconditioned == ()


def test_a_stored_question_names_no_private_class():
    asked = read_situation(["77 with set+", "QQ+"], "", "", None, folded=["fd"], flop="monotone")
    assert [each and each.text for each in asked.conditions] == ["set+", None, "fd"]
    stored = pickle.dumps(asked.stored())
    assert b"handrank._" not in stored
    assert Situation.from_stored(pickle.loads(stored)) == asked


def test_the_table_by_texture_divides_the_flops_four_times():
    game = "short-deck"
    found = hr.equity_by_flop(["AsKs", "QhQd"], game=game)
    table = found.by_texture()
    assert sum(row["chance"] for row in table.values()) == pytest.approx(4)
    mean = sum(row["chance"] * row["equity"][0] for row in table.values()) / 4
    assert mean == pytest.approx(hr.equity(["AsKs", "QhQd"], game=game).equity[0])
    for name in "no straight possible", "9 high or lower", "K high", "two-tone":
        alone = hr.equity_by_flop(["AsKs", "QhQd"], game=game, flop=name).by_texture()[name]
        assert alone["chance"] == pytest.approx(1)
        assert alone["equity"] == pytest.approx(table[name]["equity"])
    left = 32
    no_ace = (left - 3) * (left - 4) * (left - 5) / (left * (left - 1) * (left - 2))
    assert table["A high"]["chance"] == pytest.approx(1 - no_ace)
