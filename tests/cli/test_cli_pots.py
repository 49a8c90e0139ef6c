"""``handrank equity`` by flop, and with side pots, two boards or folded hands."""

import json
from math import comb

import pytest

import handrank as hr


def answer(command, *words):
    status, out, errors = command("equity", *words, "--json")
    assert (status, errors) == (0, "")
    return json.loads(out)


def test_side_pots_are_paid_to_those_who_can_win_them(command):
    # Of the 42 rivers, two give the kings the lead and two the queens.
    words = ["AsAh", "KsKh", "QsQh", "--board", "2c3d7h8s", "--invested", "20,50,100", "--pot", "3"]
    found = answer(command, *words)["all_in"]
    outcomes = {tuple(each["payouts"]): each["chance"] * 42 for each in found["outcomes"]}
    assert outcomes == pytest.approx({(63, 60, 50): 38, (0, 123, 50): 2, (0, 0, 173): 2})
    assert found["chips"] == pytest.approx([57, (38 * 60 + 2 * 123) / 42, 50 + 2 * 123 / 42])
    out = command("equity", *words)[1]
    assert all(said in out for said in ("57.00", "+37.00", "90.476%", "3.00 already in the pot"))


def test_the_chips_are_given_even_with_too_many_outcomes_to_list(command, monkeypatch):
    def too_many(_):
        raise hr.TooLargeError("too many")

    monkeypatch.setattr(hr.AllIn, "outcomes", property(too_many))
    words = ["AsAh", "KsKh", "--board", "2c3d7h8s9c", "--invested", "5,8"]
    found = answer(command, *words)["all_in"]
    assert (found["chips"], found["outcomes"]) == ([10, 3], None)
    assert "too many ways" in command("equity", *words)[1]


def test_each_board_is_for_half_of_the_pot(command):
    # The aces have won the first board. On the second, two of 39 rivers save them.
    words = ["AsAh", "KsKh", "--board", "2c3d7h8s9c", "--second-board", "Kd4c5dJh"]
    found = answer(command, *words, "--invested", "10,10")
    assert found["equity"][0] == pytest.approx((1 + 2 / 39) / 2)
    assert found["all_in"]["chips"][0] == pytest.approx(10 * (1 + 2 / 39))
    assert found["second_board"] == ["Kd", "4c", "5d", "Jh"]
    assert "Second board: Kd 4c 5d Jh" in command("equity", *words)[1]


def test_a_folded_range_takes_cards_away(command):
    # Every combo of the folded range holds one of the two kings that are left.
    words = ["AsAh", "KsKh", "--board", "2c3d7h8s", "--folded", "KQs"]
    found = answer(command, *words)
    assert (found["equity"], found["folded"]) == (pytest.approx([41 / 42, 1 / 42]), ["KQs"])
    assert "Folded: KQs" in command("equity", *words)[1]


def test_textures_have_their_chances_and_average_to_the_equity(command):
    found = answer(command, "AsAh", "KsKh", "--game", "short-deck", "--by-flop")
    textures, flops = found["textures"], comb(32, 3)
    assert len(found["flops"]) == flops
    assert textures["monotone"]["chance"] == pytest.approx(2 * (comb(9, 3) + comb(7, 3)) / flops)
    assert textures["trips"]["chance"] == pytest.approx(7 * 4 / flops)
    assert textures["A high"]["chance"] == pytest.approx(1 - comb(30, 3) / flops)
    # Each of the four groups divides all the flops among its textures.
    total = sum(texture["chance"] * texture["equity"][0] for texture in textures.values())
    assert total == pytest.approx(4 * found["equity"][0])


def test_by_flop_for_people(command):
    out = command("equity", "AA", "KK", "--game", "short-deck", "--by-flop")[1]
    assert all(said in out for said in ("Two-tone", "9 high or lower", "worst flops for AA"))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("AA KK QQ --by-flop", "exactly two players"),
        ("AA** KK** --by-flop --game plo", "hold'em or short deck"),
        ("AA KK --by-flop --board 2c3d4h", "leave out --board"),
        ("AA KK --invested 1,000", "'000' is not an amount: commas separate"),
        ("AA KK --invested 1,500,400", "3 amounts for 2 players"),
        ("AA KK --invested=-5,5", "'-5' is not an amount"),
        ("AA KK --invested nan,5", "'nan' is not an amount"),
        ("AA KK --pot 0", "needs --invested"),
        ("AA KK --second-board= --by-flop", "--by-flop cannot be used with --second-board"),
        ("AA KK --folded QQ --outs", "--outs cannot be used with --folded"),
        ("AA KK --folded Qs Qh", "in quotes"),
        ("AA KK --second-board 2c 3c 4c", "in quotes"),
        ("AsAh KK --board 2c3c4c --second-board As7d8d", "As"),
    ],
)
def test_questions_that_do_not_fit_are_refused(command, words, said):
    status, out, errors = command("equity", *words.split())
    assert (status, out, said in errors) == (2, "", True), errors
