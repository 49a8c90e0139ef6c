"""The example that values a three-way all-in in prize money."""

import re
import runpy
from pathlib import Path

import pytest

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/icm_all_in.py"))


def test_the_model_by_hand():
    # With half the chips: first 1/2, second 2 * 1/4 * 2/3, and third otherwise.
    leader = 50 / 2 + 30 / 3 + 20 / 6
    rest = (100 - leader) / 2
    assert EXAMPLE["icm"]([2, 1, 1], (50, 30, 20)) == pytest.approx([leader, rest, rest])


def test_an_all_in_with_one_card_to_come_by_hand():
    # Of 42 rivers, two kings and two queens beat the aces.
    hands = {0: "AhAd", 1: "KhKd", 2: "QhQd"}
    chips, money = EXAMPLE["all_in_value"](hands, [100, 200, 300], board="2c3c7s8s")
    aces = EXAMPLE["icm"]([300, 200, 100], (50, 30, 20))
    kings = (20, 30 + 20 * 5 / 6, 30 + 20 / 6)
    queens = (20, 30, 50)
    expected = [(38 * a + 2 * k + 2 * q) / 42 for a, k, q in zip(aces, kings, queens, strict=True)]
    assert money == pytest.approx(expected)
    assert (sum(chips), sum(money)) == pytest.approx((600, 100))


def test_the_call_wins_chips_and_loses_money(capsys):
    EXAMPLE["main"]()
    lines = capsys.readouterr().out.replace(",", "").splitlines()
    call, fold = ([float(number) for number in re.findall(r"[\d.]+", line)] for line in lines)
    assert call[0] > fold[0] == 3000
    assert call[1] < fold[1]
