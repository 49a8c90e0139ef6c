"""handrank's side of each contest, for following one machine over time: ``pytest benchmarks``."""

import pytest

from compare import CONTESTS


@pytest.mark.parametrize("build", CONTESTS, ids=lambda build: build.__name__)
def test_speed(benchmark, build):
    contest = build()
    benchmark.extra_info["items"] = contest.items
    benchmark(contest.ours)
