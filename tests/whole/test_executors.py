import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import handrank as hr
from handrank._support import executors as _executors
from support.spread_jobs import JOBS


@pytest.fixture(
    scope="module", params=["threads", pytest.param("spawn", marks=pytest.mark.subprocess)]
)
def executor(request):
    if request.param == "threads":
        pool = ThreadPoolExecutor(3)
    else:
        pool = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    with pool:
        yield pool


class Impatient(Future):
    """Fails where waiting for a task that never runs would hang the tests."""

    def result(self, timeout=0):
        return super().result(timeout)


class FirstTasksOnly:
    """Runs some tasks at once, and leaves the rest waiting."""

    def __init__(self, tasks):
        self.tasks, self.futures = tasks, []

    def submit(self, function, *arguments):
        self.futures.append(Impatient())
        if len(self.futures) <= self.tasks:
            self.futures[-1].set_result(function(*arguments))
        return self.futures[-1]


@pytest.mark.parametrize("job", JOBS)
def test_an_executor_gives_the_same_bits(job, executor):
    seen = []
    assert JOBS[job](executor=executor, progress=seen.append) == JOBS[job]()
    assert (seen[0], seen[-1], seen) == (0, 1, sorted(seen))


@pytest.mark.parametrize("job", JOBS)
def test_the_work_goes_to_the_executor(job):
    executor = FirstTasksOnly(1000)
    JOBS[job](executor=executor)
    assert len(executor.futures) > 1


def test_an_endless_run_is_sent_bit_by_bit_and_cancelled_when_it_stops():
    executor = FirstTasksOnly(2)  # The opening goes alone, and one more task is enough.
    hr.equity(["random"] * 3, method="sample", stderr=0.005, executor=executor)
    assert 2 < len(executor.futures) < 20
    assert all(future.cancelled() for future in executor.futures[2:])


def test_a_failed_task_raises_and_cancels_the_rest():
    class Failing(FirstTasksOnly):
        def submit(self, *task):
            future = super().submit(*task)
            if len(self.futures) == 1:
                future.set_exception(OSError("the worker is gone"))
            return future

    executor = Failing(0)
    with pytest.raises(OSError, match="gone"):
        JOBS["flops v a range"](executor=executor)
    assert all(future.cancelled() for future in executor.futures[1:])


def test_a_worker_with_another_release_is_refused(monkeypatch):
    class Elsewhere(FirstTasksOnly):
        def submit(self, *task):
            with monkeypatch.context() as patch:
                patch.setattr(_executors, "__version__", "0.0")
                return super().submit(*task)

    with pytest.raises(hr.ArgumentError, match=r"a worker has handrank 0\.0"):
        JOBS["trials"](executor=Elsewhere(1))


@pytest.mark.parametrize("wrong", [4, "dask", ThreadPoolExecutor])
def test_what_is_no_executor(wrong):
    with pytest.raises(TypeError, match="executor"):
        hr.equity(["AsKs", "QhQd"], executor=wrong)
