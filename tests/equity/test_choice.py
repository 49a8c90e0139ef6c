"""Whether ``auto`` counts or samples. Only the plan is made, and nothing is timed."""

import pytest

from handrank._equity.calculator import _plan
from handrank._equity.engines import ExactPlan, find_live_combos
from handrank._equity.engines.prices import PRICES
from handrank._equity.question import read_situation
from handrank._equity.settings import Settings

FLOP, TURN, RIVER = "Qs7h2d", "Qs7h2d9c", "Qs7h2d9c4s"


def counts(players, board, game, stderr=None):
    live = find_live_combos(read_situation(players, board, "", game))
    settings = Settings("auto", None, stderr, None, None)
    return isinstance(_plan(live, None, settings), ExactPlan)


@pytest.mark.parametrize(
    ("players", "board", "game"),
    [
        (["random", "random"], "", "holdem"),
        (["random", "random"], "", "short-deck"),
        (["random"] * 3, FLOP, "holdem"),
        (["As3sKd5h9cTc", "random"], FLOP, "omaha-hilo"),
        (["random", "random"], TURN, "omaha"),
        (["random", "random"], RIVER, "omaha-hilo"),
        (["A***", "K***"], TURN, "omaha-hilo"),
        (["AA**", "KK**"], FLOP, "omaha"),
        (["AAK*", "JJT*"], FLOP, "omaha-hilo"),
        (["AA***", "KK***"], RIVER, "omaha"),
        (["A****", "KK***"], RIVER, "omaha"),
        (["AAK***", "KKJ***"], RIVER, "omaha"),
    ],
)
def test_what_auto_counts(players, board, game):
    assert counts(players, board, game)


@pytest.mark.parametrize(
    ("players", "board", "game"),
    [
        (["AA**", "KK**"], FLOP, "omaha-hilo"),
        (["random", "random"], FLOP, "omaha"),
        (["AAK**", "KKJ**"], FLOP, "omaha"),
        (["AA**", "KK**"], "", "omaha"),
        (["AA****", "random"], RIVER, "omaha"),
    ],
)
def test_what_auto_samples(players, board, game):
    assert not counts(players, board, game)


def test_suits_that_are_alike_make_a_flop_worth_counting():
    assert counts(["AA**", "KK**"], "Qs7s2s", "omaha-hilo")


def test_the_choice_follows_the_table(monkeypatch):
    monkeypatch.setitem(PRICES["sampler"], "redrawn_omaha_hands", 30)
    assert counts(["AA**", "KK**"], FLOP, "omaha-hilo")


def test_a_rough_answer_is_sampled_unless_the_count_is_short():
    assert not counts(["AA**", "KK**"], TURN, "omaha", stderr=0.02)
    assert counts(["AA**", "KK**"], TURN, "omaha", stderr=0.0005)
    assert counts(["AK", "QQ"], TURN, "holdem", stderr=0.02)
