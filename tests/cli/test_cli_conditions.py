"""``with`` and ``--flop`` in the commands."""

import json
from math import comb

import pytest

import handrank as hr

BOARD = ("--board", "Ks7h2h")


def answer(command, *words):
    status, out, errors = command(*words, "--json")
    assert (status, errors) == (0, "")
    return json.loads(out)


def test_equity_says_how_often_a_condition_holds(command):
    # Three kings and six of each other pair are live.
    words = "equity", "AsAc", "TT+ with set", *BOARD
    found = answer(command, *words)
    assert found["chance"] == pytest.approx(3 / (1 + 3 + 3 * 6))
    assert found["equity"] == list(hr.equity(["AsAc", "KK"], BOARD[1]).equity)
    assert "hold in 13.64% of all deals" in command(*words)[1]
    assert "chance" not in answer(command, "equity", "AsAc", "TT+", *BOARD)


def test_equity_on_a_class_of_flops(command):
    words = "equity", "AsKs", "QhQd", "--flop", "Q7*", "--by-flop", "--invested", "5,5"
    found = answer(command, *words)
    assert found["chance"] == pytest.approx((2 * 4 * 42 + 4 + 2 * 6) / comb(48, 3))
    assert sum(row["chance"] * row["equity"][0] for row in found["flops"]) == pytest.approx(
        found["equity"][0]
    )
    assert found["all_in"]["chips"][0] == pytest.approx(10 * found["equity"][0])
    assert "Flop: Q7*" in command(*words)[1]


def test_a_file_may_be_followed_by_a_condition(command, tmp_path):
    path = tmp_path / "open with limps.txt"
    path.write_text("TT+,77")
    assert answer(command, "range", f"@{path}")["combos"] == 36
    for words in [f"@{path} with set"], [f"@{path}", "with", "set"], ["TT+,77", "with", "set"]:
        assert answer(command, "range", *words, *BOARD)["combos"] == 6
    found = answer(command, "equity", "AsAc", f"@{path} with set", *BOARD)
    assert found["equity"] == list(hr.equity(["AsAc", "KK,77"], BOARD[1]).equity)


def test_a_range_over_a_class_of_flops(command):
    found = answer(command, "range", "AsKs", "--flop", "monotone")
    spades = comb(11, 3) / (comb(11, 3) + 3 * comb(13, 3))
    assert found["made"]["flush"] + found["made"]["straight flush"] == pytest.approx(spades)
    assert (found["exact"], found["stderr"]) == (True, 0)
    assert "Flop: monotone" in command("range", "AsKs", "--flop", "monotone")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["range", "QQ with set"], "needs --board or --flop"),
        (["range", "QQ", "--flop", "***", *BOARD], "given twice"),
        (["equity", "AA", "QQ", "--flop", "***", *BOARD], "given twice"),
        (["equity", "AA", "QQ", "--flop", "***", "--outs"], "cannot be used with --flop"),
        (["equity", "AA", "QQ", "with", "set"], "needs quotes"),
        (["equity", "AA", "QQ with sett", *BOARD], "did you mean 'set'"),
    ],
)
def test_refusals(command, words, message):
    status, _, errors = command(*words)
    assert status
    assert message in errors
