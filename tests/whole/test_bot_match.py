"""The example of a match between bots."""

import runpy
from pathlib import Path

import pytest

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/bot_match.py"))


def test_every_hand_starts_level_and_the_blinds_go_round():
    hands = list(EXAMPLE["play"](30, 1))
    assert [hand.hand for hand in hands] == list(range(1, 31))
    assert {hand.starting_stacks for hand in hands} == {(200, 200, 200)}
    big_blinds = [hand.players[hand.blinds_or_straddles.index(2)] for hand in hands]
    assert big_blinds == ["rock", "calculator", "caller"] * 10
    assert list(EXAMPLE["play"](5, 1)) == hands[:5]


def test_the_winnings_sum_to_nothing(capsys):
    EXAMPLE["main"](10)
    rates = [float(line.split()[1]) for line in capsys.readouterr().out.splitlines()]
    assert (len(rates), sum(rates)) == (3, pytest.approx(0))
