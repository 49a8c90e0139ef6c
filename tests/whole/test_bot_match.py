"""The example of a match between bots."""

import runpy
from pathlib import Path

import numpy as np
import pytest

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/bot_match.py"))


def test_duplicate_deals_cancel_all_the_luck_between_equal_bots():
    rocks = [EXAMPLE["rock"]] * 3
    assert EXAMPLE["play"](rocks, 30, 1).any()
    assert not np.any(EXAMPLE["duplicate_match"](rocks, 30, 1))


def test_a_bot_that_always_folds_loses_its_blinds():
    def folder(seen, legal, rng):
        return legal.argmax(axis=1)

    def shover(seen, legal, rng):
        return np.full(len(legal), EXAMPLE["ALL_IN"])

    rates, margins = EXAMPLE["duplicate_match"]([folder, shover], 5, 1)
    assert (rates.tolist(), margins.tolist()) == ([-75, 75], [0, 0])


def test_the_winnings_sum_to_nothing(capsys):
    EXAMPLE["main"](6)
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert (len(rows), sum(float(row[1]) for row in rows)) == (3, pytest.approx(0, abs=0.16))
    assert all(float(row[3]) > 0 for row in rows)
