"""Jobs on a real Dask cluster: a scheduler and two worker processes, on loopback."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from handrank import formats
from support.histories import shrink_tasks, steal, three_way_all_in
from support.spread_jobs import JOBS, sample

distributed = pytest.importorskip("distributed", reason="the extra dask is not installed")
pytestmark = pytest.mark.subprocess


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path_factory.mktemp("dask"),
        silence_logs=logging.CRITICAL,
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.mark.parametrize("job", JOBS)
def test_dask_gives_the_same_bits(job, client):
    assert JOBS[job](executor=client.get_executor()) == JOBS[job]()


def test_the_client_itself_will_do(client):
    assert JOBS["stderr"](executor=client) == JOBS["stderr"]()


class LosingAWorker:
    """The first worker to start the fifth task is killed, and takes its results with it."""

    def __init__(self, client, marker):
        self.executor, self.marker, self.tasks = client.get_executor(), marker, 0

    def submit(self, function, *arguments):
        def die_once(marker):
            if not marker.exists():
                marker.touch()
                os._exit(1)
            return function(*arguments)

        self.tasks += 1
        if self.tasks == 5:
            return self.executor.submit(die_once, self.marker)
        return self.executor.submit(function, *arguments)


@pytest.fixture
def statistics(tmp_path, monkeypatch):
    """A job over hand histories, with a repeat and a bad hand."""
    shrink_tasks(monkeypatch, 600)
    hands = [three_way_all_in(), *(steal(hand=number % 19) for number in range(1, 24))]
    (tmp_path / "hands.jsonl").write_text(formats.json.dumps(hands) + "{\n")

    def run(executor=None):
        errors = []
        found = formats.stats(tmp_path / "hands.jsonl", on_error=errors.append, executor=executor)
        assert found.repeated > found.refused == 1
        return found, list(map(str, errors))

    return run


def test_dask_gives_the_same_statistics(statistics, client):
    assert statistics(executor=client.get_executor()) == statistics()


@pytest.mark.parametrize("job", ["flops v a range", "trials", "statistics"])
def test_a_lost_worker_changes_nothing(job, statistics, client, tmp_path):
    run = JOBS.get(job, statistics)
    client.wait_for_workers(2, timeout=60)
    before = set(client.nthreads())
    assert run(executor=LosingAWorker(client, tmp_path / "died")) == run()
    assert before - set(client.nthreads())


def test_equal_calls_do_not_cancel_each_other(client):
    calls = [partial(sample, ["AsKs", "15%", "random"], stderr=error) for error in (2e-3, 3e-4)]
    with ThreadPoolExecutor(2) as callers:
        results = list(callers.map(lambda call: call(executor=client), calls))
    assert results == [call() for call in calls]
