"""One job done by handrank and by its rivals, and the way to time them fairly."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

Run = Callable[[], object]
SHORTEST_SAMPLE = 0.02


class Unavailable(Exception):
    """A contest cannot be held here, for the reason given."""


@dataclass
class Contest:
    """Building one checks every entrant's answer, so only right answers are ever timed."""

    title: str
    ours: Run
    rivals: dict[str, Run]
    targets: dict[str, float] = field(default_factory=dict)
    items: int = 1
    """How many hands or calls one run covers."""
    work: dict[str, float] = field(default_factory=dict)
    """For a rival whose run is not the same size as ours: its size, with ours as 1."""


@dataclass
class Timing:
    rival: str
    our_seconds: float
    their_seconds: float
    ratio: float


def _seconds_per_run(run: Run, repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        run()
    return (time.perf_counter() - start) / repeats


def measure(contest: Contest, rounds: int) -> list[Timing]:
    """Take turns, and keep the median of each round's ratio: drift then hits all sides alike."""
    runs = {"handrank": contest.ours, **contest.rivals}
    repeats = {
        name: max(1, round(SHORTEST_SAMPLE / _seconds_per_run(run, 1)))
        for name, run in runs.items()
    }
    timings = []
    for rival, run in contest.rivals.items():
        share = contest.work.get(rival, 1)
        ours, theirs = [], []
        while len(ours) < rounds and (len(ours) < 3 or sum(theirs) * share < rounds / 4):
            ours.append(_seconds_per_run(contest.ours, repeats["handrank"]) / contest.items)
            theirs.append(_seconds_per_run(run, repeats[rival]) / contest.items / share)
        ratio = median(their / our for our, their in zip(ours, theirs, strict=True))
        timings.append(Timing(rival, median(ours), median(theirs), ratio))
    return timings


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
