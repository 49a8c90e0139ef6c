"""One job done by handrank and by any rivals, and the way to time them fairly."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

Run = Callable[[], object]
Build = Callable[[], "Contest"]
SHORTEST_SAMPLE = 0.02


class Unavailable(Exception):
    """A contest cannot be held here, for the reason given."""


@dataclass
class Contest:
    """Building one checks every entrant's answer, so only right answers are ever timed."""

    title: str
    ours: Run
    rivals: dict[str, Run] = field(default_factory=dict)
    targets: dict[str, float] = field(default_factory=dict)
    items: int = 1
    """How many hands or calls one run covers."""
    work: dict[str, float] = field(default_factory=dict)
    """For a rival whose run is not the same size as ours: its size, with ours as 1."""


@dataclass
class Timing:
    seconds: float
    """Our time for one item."""
    ratios: dict[str, float]
    """How many times as fast as each rival we are."""


def named(name: str) -> Callable[[Build], Build]:
    """Name a builder that another function makes, so that it can be asked for."""

    def rename(build: Build) -> Build:
        build.__name__ = name
        return build

    return rename


def _timer(run: Run) -> Callable[[], float]:
    """Return a call that gives the seconds of one run, from a sample that is long enough."""

    def seconds(repeats: int) -> float:
        start = time.perf_counter()
        for _ in range(repeats):
            run()
        return (time.perf_counter() - start) / repeats

    return partial(seconds, max(1, round(SHORTEST_SAMPLE / seconds(1))))


def measure(contest: Contest, rounds: int) -> Timing:
    """Take turns, and keep the median of each round's ratio: drift then hits all sides alike."""
    time_ours = _timer(contest.ours)
    ours = [] if contest.rivals else [time_ours() for _ in range(rounds)]
    ratios = {}
    for rival, run in contest.rivals.items():
        time_theirs, share = _timer(run), contest.work.get(rival, 1)
        theirs, each_round = [], []
        while len(theirs) < rounds and (len(theirs) < 3 or sum(theirs) < rounds / 4):
            ours.append(time_ours())
            theirs.append(time_theirs())
            each_round.append(theirs[-1] / share / ours[-1])
        ratios[rival] = median(each_round)
    return Timing(median(ours) / contest.items, ratios)


def check(agrees: object, who: str) -> None:
    if not agrees:
        raise SystemExit(f"{who} gives a different answer, so its time would mean nothing")


def public_data() -> Path:
    if not (folder := os.environ.get("HANDRANK_TEST_DATA")):
        raise Unavailable("HANDRANK_TEST_DATA does not name the folder of public test data")
    if not Path(folder, "hands").is_dir():
        raise Unavailable(f"HANDRANK_TEST_DATA names {folder}, which has no folder of hands")
    return Path(folder)


@contextmanager
def using_kernel(name: str) -> Iterator[None]:
    before = os.environ.get("HANDRANK_KERNEL", "")
    os.environ["HANDRANK_KERNEL"] = name
    try:
        yield
    finally:
        os.environ["HANDRANK_KERNEL"] = before
