from functools import partial

import numpy as np
import pytest

import handrank as hr
from handrank._ranking.simd.kernels import USABLE_KERNELS
from support.brute_force import assert_close

QUESTIONS = {
    "known hands": (["AsKs", "QhQd", "7c6c"], "", "2s3s"),
    "part-hand and random": (["As", "random", "Kh??"], "Ks7h2d9c", ""),
    "overlap": (["AA,KK,72s", "AA,AKs,32s", "AK,54s"], "", ""),
    "weights": (["AA,22:0.1", "AA:0.9,KK:0.05,33:0.3", "AsKs"], "2c", ""),
    "river": (["QQ+,AK", "random"], "AsKh7h2h9c", ""),
    "joined": (["AA,72s:0.001", "AA,83s:0.002", "AA,94s:0.004", "KK,QQ"], "Qs8c7d", ""),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_sampling_has_no_bias(name):
    exact = hr.equity(*QUESTIONS[name], method="exact")
    sampled = hr.equity(*QUESTIONS[name], method="sample", trials=1_000_000, seed=1)
    assert sampled.deals == 1_000_000
    assert_close(sampled, exact.equity)
    assert sampled.win + sampled.tie == pytest.approx(exact.win + exact.tie, abs=0.0025)
    for ours, truth in zip(sampled.categories, exact.categories, strict=True):
        assert ours == pytest.approx(truth, abs=0.0025)


@pytest.mark.parametrize(
    "stop", [{"trials": 3000}, pytest.param({"stderr": 0.004}, marks=pytest.mark.exhaustive)]
)
@pytest.mark.parametrize("name", ["overlap", "weights"])
@pytest.mark.exhaustive
def test_the_reported_error_is_calibrated(name, stop):
    truth = hr.equity(*QUESTIONS[name], method="exact").equity[0]
    runs = [hr.equity(*QUESTIONS[name], method="sample", seed=seed, **stop) for seed in range(400)]
    misses = np.abs([(run.equity[0] - truth) / run.stderr[0] for run in runs])
    # Three binomial standard deviations around 68.3% and 95.4%.
    assert 0.61 < np.mean(misses < 1) < 0.755
    assert 0.92 < np.mean(misses < 2) < 0.987


# Each is long enough to have blocks, in which deals are not independent.
IN_BLOCKS = {
    "turn": ("holdem", ["AhKh", "QsQd"], "2h7h9c3s", ""),
    "ranges": ("holdem", ["QQ+,AK", "TT+,AQs", "99+,AK,KQs"], "Js8h7h", "Ad"),
    "weights": ("holdem", ["AA,KK:0.37,98s:0.011", "AK:0.6,JJ,AA:0.2", "KK,T9s"], "Js8h7h2c", ""),
    "omaha": ("omaha-hilo", ["AsAh2s3d", "KsKhQd"], "4s7h9sJd", ""),
    "stud": ("stud-hilo", ["As2s3s7d9s", "KcKd7h4c4d8h"], "", "5s"),
    "badugi": ("badugi", ["As2d3c", "4s5d", "2h6c7d"], "", ""),
}


@pytest.mark.parametrize("trials", [9_000, 50_000])
@pytest.mark.parametrize("name", IN_BLOCKS)
@pytest.mark.exhaustive
def test_blocks_of_deals_have_no_bias_and_a_calibrated_error(name, trials):
    game, *question = IN_BLOCKS[name]
    truth = hr.equity(*question, game=game, method="exact").equity
    ask = partial(hr.equity, *question, game=game, method="sample", trials=trials, threads=1)
    runs = [ask(seed=seed) for seed in range(200)]
    scores = np.array([np.subtract(run.equity, truth) / run.stderr for run in runs])
    # Four standard deviations of the mean, and of the spread, of 200 normal scores.
    assert scores.mean(axis=0) == pytest.approx(0, abs=0.29)
    assert scores.std(axis=0) == pytest.approx(1, abs=0.2)


@pytest.mark.exhaustive
def test_run_outs_are_visited_more_evenly_than_by_chance():
    """AhKh has 15 outs in 44 cards."""
    ask = partial(hr.equity, ["AhKh", "QsQd"], "2h7h9c3s", method="sample", trials=300_000)
    misses = np.array([ask(seed=seed).equity[0] - 15 / 44 for seed in range(30)])
    assert np.mean(misses**2) < 15 * 29 / 44**2 / 300_000 / 4


def test_weights_too_small_for_a_slot_are_still_drawn():
    """Only the four combos of 32s win, and each weighs far less than a thousandth of the range."""
    players = ["KK,32s:0.0003", "AA"]
    result = hr.equity(players, "4c5d6h9sJd", method="sample", trials=2_000_000, seed=0)
    assert result.equity[0] == pytest.approx(0.0012 / 6.0012, rel=0.15)


@pytest.mark.parametrize("name", IN_BLOCKS)
def test_every_kernel_samples_every_game_alike(name, monkeypatch):
    game, *question = IN_BLOCKS[name]
    results = set()
    for kernel in [*USABLE_KERNELS, "scalar"]:
        monkeypatch.setenv("HANDRANK_KERNEL", kernel)
        results.add(hr.equity(*question, game=game, method="sample", trials=70_001, seed=3))
    assert len(results) == 1


def test_categories_come_from_the_same_deals():
    """The kings cannot fill up, so the first player wins with a flush and in no other way."""
    question = ["Ah3h,Ac3c", "KsKc"], "Kh7h8s2d", "7c7d7s8h8c8d2h2c2sKd"
    result = hr.equity(*question, method="sample", stderr=2e-4, seed=0)
    assert result.categories[0][hr.Category.FLUSH] == result.win[0] > 0


def test_a_rare_event_missed_is_not_reported_as_certainty():
    result = hr.equity(["AsAh", "KsKh"], "AdAc2s", method="sample", trials=1000)
    assert (result.equity[0], result.stderr[0]) == (1, 0.001)


@pytest.mark.parametrize("stop", [{"trials": 100_001}, {"stderr": 0.001}, {"trials": 1}])
@pytest.mark.parametrize("name", QUESTIONS)
def test_a_seed_fixes_the_result_on_any_kernel_and_threads(name, stop, monkeypatch):
    results = set()
    for threads, kernel in enumerate([*USABLE_KERNELS, "scalar"], start=1):
        monkeypatch.setenv("HANDRANK_KERNEL", kernel)
        results.add(hr.equity(*QUESTIONS[name], method="sample", seed=7, threads=threads, **stop))
    assert len(results) == 1


def test_seeds_differ():
    question = {"players": ["random"] * 4, "trials": 5000}
    assert len({hr.equity(**question, seed=seed) for seed in (0, 1, None, None)}) == 4


def test_the_first_limit_reached_stops_it():
    question = {"players": ["random"] * 4, "seed": 0}
    assert hr.equity(**question, trials=500, stderr=1e-5).deals == 500
    assert hr.equity(**question, trials=10**9, stderr=0.01).deals < 10**5


@pytest.mark.parametrize("players", [["TT+"] * 10, ["QQ+"] * 6, ["TT+,AK"] * 9, ["10%"] * 8])
def test_ranges_that_rarely_fit_are_still_sampled(players):
    assert_close(hr.equity(players, trials=20_000, seed=2), [1 / len(players)] * len(players))


def test_a_loose_stderr_is_met_by_a_few_deals():
    question = ["22+,A2s+,KTs+", "random", "random"], "Kd6h5h"
    exact, rough = hr.equity(*question), hr.equity(*question, stderr=0.02, seed=1)
    assert (exact.exact, rough.exact) == (True, False)
    assert rough.deals < 2500
    assert max(rough.stderr) <= 0.02
    assert rough.equity == pytest.approx(exact.equity, abs=4 * 0.02)
    assert sum(rough.categories[0].values()) == pytest.approx(1)


def test_a_loose_stderr_leaves_a_quick_answer_exact():
    assert hr.equity(["AhKh", "QsQd"], stderr=0.02).exact
    assert hr.equity(["AK", "QQ"], "Kd6h5h", stderr=0.02).exact
