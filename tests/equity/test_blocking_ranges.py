"""Sampling ranges that block each other, against exact answers."""

import pickle
from collections import Counter
from functools import partial
from itertools import product
from math import prod

import numpy as np
import pytest

import handrank as hr
from handrank._equity.engines import SamplingPlan, find_live_combos, sampling_plan, stream_plan
from handrank._equity.question import read_situation
from support.brute_force import assert_close

RIVER = "Qs8c7d3h2c"
# In each, redrawing one player at a time cannot reach every deal, or the deals that matter start
# with a hand that is seldom drawn.
TRAPS = {
    "pairs": (["AA,KK", "AA,KK", "AA,KK", "AA,KK:0.2"], RIVER),
    "unequal": (["AsAh,KsKh:0.1", "AsAh,KsKh:0.3"], RIVER),
    "two islands": (["AsAh,KsKh:0.2,JJ:0.01", "AsAh,KsKh,AsKs:0.5", "AdAc,KdKc,AhKd"], RIVER),
    "one must yield": (["AA,65s:1e-9", "AA,94s:2e-9", "AA,JTs:4e-9"], RIVER),
    "crossed": (["AsAh,AdAc,65s:1e-6", "AsAd,AhAc,JJ:3e-6"], RIVER),
    "a full deck": (["JJ+", "JJ+", "KK+,JJ:0.1", "JJ+,AK", "QQ+,AK", "AA,KK:0.5"], "9s8c7d3h2c"),
    "few aces": (["AK,AQs,54s:0.01", "AK,AJs", "AJs,KK", "AA,KK,JJ:0.02", "AK,AA"], RIVER),
}


def live_combos(players, board="", game=None):
    return find_live_combos(read_situation(players, board, "", game))


@pytest.mark.parametrize("name", TRAPS)
def test_ranges_that_would_trap_a_chain_have_no_bias(name):
    exact = hr.equity(*TRAPS[name], method="exact")
    assert_close(hr.equity(*TRAPS[name], method="sample", trials=200_000, seed=1), exact.equity)


@pytest.mark.exhaustive
@pytest.mark.parametrize("trials", [600, 5_000, 40_000])
@pytest.mark.parametrize("name", TRAPS)
def test_their_error_is_calibrated(name, trials):
    truth = np.array(hr.equity(*TRAPS[name], method="exact").equity)
    ask = partial(hr.equity, *TRAPS[name], method="sample", trials=trials, threads=1)
    # The scores of short runs have heavy tails, so it takes more of them to measure their spread.
    runs = [ask(seed=seed) for seed in range(800 if trials < 1000 else 200)]
    scores = np.array([(run.equity - truth) / run.stderr for run in runs])
    scores = scores[:, (truth > 0.05) & (truth < 0.95)]
    assert scores.size
    # Four standard deviations of the mean, and of the spread, of 200 normal scores.
    assert scores.mean(axis=0) == pytest.approx(0, abs=0.29)
    assert scores.std(axis=0) == pytest.approx(1, abs=0.2)


def test_the_rows_of_deals_have_their_true_frequencies():
    live = live_combos(*TRAPS["one must yield"])
    truth = Counter()
    for deal in product(*(combos.items() for combos in live.combos)):
        hands, weights = zip(*deal, strict=True)
        if sum(hands).bit_count() == 6:
            truth[hands[0]] += prod(weights)
    rows = np.frombuffer(SamplingPlan(live).deals(1, 0, 50_000), np.uint64).reshape(-1, 5)
    assert {sum(row).bit_count() for row in rows[:500].tolist()} == {11}
    seen = Counter(rows[:, 0].tolist())
    for hand, weight in truth.items():
        assert seen[hand] / 50_000 == pytest.approx(weight / truth.total(), abs=0.01)


def test_one_hand_in_thousands_is_dealt_as_often_as_it_is_needed():
    """Only two players can hold aces, so each is as likely as another to be the one who cannot."""
    result = hr.equity(["AA**,7c6c5d4d"] * 3, game="omaha", trials=100_000, seed=1)
    assert_close(result, [1 / 3] * 3)


def test_weights_far_apart_do_not_stop_a_deal():
    result = hr.equity(["Ax,32o:1e-12,54o:1e-12,76o:1e-12"] * 7, trials=30_000, seed=1)
    assert_close(result, [1 / 7] * 7)


def test_dealing_from_the_deck_agrees_with_the_count(monkeypatch):
    monkeypatch.setattr(stream_plan, "_MAX_LISTED", 20)
    question = ["22+,A2+:0.3,K9+", "55+,A8+,QTs+", "77+:0.5,AT+,KQ"], RIVER
    sampled = hr.equity(*question, method="sample", trials=200_000, seed=1)
    assert_close(sampled, hr.equity(*question, method="exact").equity)


def test_a_plan_deals_alike_in_another_process():
    plan = SamplingPlan(live_combos(["10%"] * 7))
    plan._prepare_long_run()
    copy = pickle.loads(pickle.dumps(plan))
    theirs, ours = (each.sampler.run(1, 2, 3000, 10**6, 0).figures() for each in (copy, plan))
    assert theirs == ours


def test_the_default_stops_when_its_work_is_spent(monkeypatch):
    monkeypatch.setattr(sampling_plan, "DEFAULT_NANOSECONDS", 1e7)
    result = hr.equity(["15%"] * 10, seed=0)
    assert_close(result, [0.1] * 10)
    assert min(result.stderr) > 3e-4


def test_a_few_trials_are_not_answered_by_a_long_count():
    result = hr.equity(["22+,A2s+,KTs+", "random", "random"], "Kd6h5h", trials=1000)
    assert (result.exact, result.deals) == (False, 1000)
    assert hr.equity(["AK", "QQ"], "Kd6h5h", trials=1000).exact


def test_what_a_range_keeps_changes_neither_results_nor_pickles():
    hands = hr.Range("22+:0.5,A2s+,KTo+:0.2")
    stored = pickle.dumps(hands)
    ask = partial(hr.equity, ["AsKs", hands, hands], method="sample", trials=2000, seed=1)
    assert ask() == ask()
    assert pickle.dumps(hands) == stored


def test_a_kept_list_loses_the_hands_that_each_question_blocks():
    hands, others = hr.Range("TT+:0.3,AQs+,AKo:0.6,76s:0.05"), hr.Range("99+,AJs+:0.2,KQs")
    for known, board in ("JcTc", "Kd7h2d"), ("6s6h", "Qs8c7d3h"), ("JcTc", "Kd7h2d"):
        ask = partial(hr.equity, [known, hands, others], board)
        assert_close(ask(method="sample", trials=200_000, seed=1), ask(method="exact").equity)


def test_a_table_that_only_the_sampler_can_seat_is_not_refused():
    """A search of the ranges finds no way to deal these seven, but there are many."""
    result = hr.equity(["10%"] * 7, game="omaha", hole_cards=5, trials=20_000, seed=1)
    assert_close(result, [1 / 7] * 7)


@pytest.mark.parametrize("players", [["AA**,KK**", "QQ**,JJ**:0.5"], ["AA**,KK**", "AK**"]])
def test_wide_ranges_that_are_redrawn_agree_with_the_count(players):
    question = {"board": RIVER, "game": "omaha"}
    sampled = hr.equity(players, method="sample", trials=400_000, seed=1, **question)
    assert_close(sampled, hr.equity(players, method="exact", **question).equity)


@pytest.mark.parametrize("stderr", [0.05, 0.008, 0.002])
def test_a_run_that_stops_for_its_error_is_the_start_of_a_longer_one(stderr):
    ask = partial(hr.equity, ["10%"] * 6, seed=3)
    stopped = ask(stderr=stderr)
    assert max(stopped.stderr) <= stderr
    assert ask(trials=stopped.deals) == stopped


def test_a_weighted_range_that_the_board_leaves_even_is_sampled():
    hands = hr.Range("10%", game="omaha") - hr.Range("Qs***:0.5", game="omaha")
    ask = partial(hr.equity, ["9h9c8h8c", hands], "Qs7h2d")
    assert_close(ask(method="sample", trials=100_000, seed=1), ask(method="exact").equity)
