"""The examples that solve a river and heads-up push/fold."""

import runpy
from pathlib import Path

import pytest

import handrank as hr

EXAMPLES = Path(__file__).parents[2] / "examples"
RIVER = runpy.run_path(str(EXAMPLES / "river_solver.py"))
PUSH_FOLD = runpy.run_path(str(EXAMPLES / "push_fold.py"))


@pytest.mark.parametrize("bet", [0.5, 2])
def test_the_river_solver_reaches_the_value_of_the_polarised_game(bet):
    """Each player makes the other's marginal hand indifferent."""
    share, bets, calls = RIVER["solve"]("KsQh7d4c2s", "AA,33", "99", bet)
    bluffs_per_value_bet = bet / (1 + bet)
    assert share == pytest.approx((1 + bluffs_per_value_bet) / 2, abs=0.001)
    assert bets.sum() / 6 == pytest.approx(1 + bluffs_per_value_bet, abs=0.01)
    assert calls.sum() / 6 == pytest.approx(1 / (1 + bet), abs=0.01)


def test_the_river_solver_prints_its_default_game(capsys):
    RIVER["main"]()
    assert "0.750 of the pot" in capsys.readouterr().out


def test_push_fold_at_ten_big_blinds(capsys):
    PUSH_FOLD["main"]()
    push, call = (line.split(maxsplit=2) for line in capsys.readouterr().out.splitlines())
    assert float(push[1].strip("%:")) == pytest.approx(58.3, abs=0.5)
    assert float(call[1].strip("%:")) == pytest.approx(37.4, abs=0.5)
    assert "Ks2d" in hr.Range(push[2])
    assert "Ks2d" not in hr.Range(call[2])
