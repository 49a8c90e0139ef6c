"""Jobs on a real Dask cluster: a scheduler and two worker processes, on loopback."""

import logging
import os

import pytest

from spread_jobs import JOBS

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


@pytest.mark.parametrize("job", ["flops v a range", "trials"])
def test_a_lost_worker_changes_nothing(job, client, tmp_path):
    client.wait_for_workers(2, timeout=60)
    before = set(client.nthreads())
    assert JOBS[job](executor=LosingAWorker(client, tmp_path / "died")) == JOBS[job]()
    assert before - set(client.nthreads())
