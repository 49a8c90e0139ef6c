"""handrank's side of each contest, for following one machine over time: ``pytest benchmarks``."""

import pytest

from compare import CONTESTS
from contest import Unavailable


@pytest.mark.parametrize("build", CONTESTS, ids=lambda build: build.__name__)
def test_speed(benchmark, build):
    try:
        contest = build()
    except Unavailable as reason:
        pytest.skip(str(reason))
    benchmark.extra_info["items"] = contest.items
    benchmark(contest.ours)
