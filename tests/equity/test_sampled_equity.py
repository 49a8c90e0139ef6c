import numpy as np
import pytest

import handrank as hr
from handrank._core.evaluate.simd.kernels import USABLE_KERNELS
from handrank._equity.engines import sampling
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
def test_the_reported_error_is_calibrated(name, stop):
    truth = hr.equity(*QUESTIONS[name], method="exact").equity[0]
    runs = [hr.equity(*QUESTIONS[name], method="sample", seed=seed, **stop) for seed in range(400)]
    misses = np.abs([(run.equity[0] - truth) / run.stderr[0] for run in runs])
    # Three binomial standard deviations around 68.3% and 95.4%.
    assert 0.61 < np.mean(misses < 1) < 0.755
    assert 0.92 < np.mean(misses < 2) < 0.987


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


def test_by_default_rare_ranges_get_less_precision_rather_than_more_time(monkeypatch):
    monkeypatch.setattr(sampling, "_WASTED_ATTEMPTS_BY_DEFAULT", 1e7)
    result = hr.equity(["15%"] * 10, seed=0)
    assert_close(result, [0.1] * 10)
    assert min(result.stderr) > 1e-3
    with pytest.raises(hr.TooLargeError, match="larger stderr"):
        hr.equity(["15%"] * 10, stderr=1e-5)


def test_hopelessly_rare_ranges_are_refused():
    with pytest.raises(hr.TooLargeError, match="rarely"):
        hr.equity(["Ax,32o:1e-12,54o:1e-12,76o:1e-12"] * 7)
