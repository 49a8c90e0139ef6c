"""How calls from several threads scale: ``python3.14t benchmarks/threads.py``.

Each thread does the same work, so a perfect speed-up is the number of threads. The first row
never enters handrank, and shows what this machine and this Python allow.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from threading import Barrier

import handrank as hr
from contest import Run
from hands import card_names, each, random_hands

CALLS = 2_000
SAMPLE_SECONDS = 0.1
HANDS = random_hands(CALLS, 7)
SHARED_LISTS = HANDS.tolist()
SHARED_RANGES = hr.Range("QQ+,AKs"), hr.Range("22+,A2s+,KTs+,ATo+,KQo")


def _texts() -> list[str]:
    return ["".join(hand) for hand in card_names(HANDS)]


def _equity(players: object, board: str = "", **options: object) -> Run:
    return lambda: hr.equity(players, board, threads=1, **options)


# Each thread builds its own job, and so owns the inputs that are not marked as shared.
JOBS: dict[str, tuple[int, Callable[[], Run]]] = {
    "The built-in `max`": (CALLS, lambda: each(max, HANDS.tolist())),
    "`evaluate`, 7 ids": (CALLS, lambda: each(hr.evaluate, HANDS.tolist())),
    "`evaluate`, shared lists": (CALLS, lambda: each(hr.evaluate, SHARED_LISTS)),
    "`evaluate`, text": (CALLS, lambda: each(hr.evaluate, _texts())),
    "`evaluate`, razz": (
        CALLS,
        lambda: each(lambda hand: hr.evaluate(hand, game="razz"), HANDS.tolist()),
    ),
    "`parse_cards`": (CALLS, lambda: each(hr.parse_cards, _texts())),
    "`best_hand`": (CALLS, lambda: each(hr.best_hand, HANDS.tolist())),
    "`evaluate_many`, 2,000 hands": (1, lambda: each(hr.evaluate_many, [HANDS.copy()])),
    "`equity`, two hands on the turn": (1, lambda: _equity(["AhKh", "QsQd"], "2h7h9c3s")),
    "`equity`, two hands before the flop": (1, lambda: _equity(["AsKs", "QhQd"])),
    "`equity`, shared ranges on a flop": (1, lambda: _equity(SHARED_RANGES, "Ks7h2d")),
    "`equity`, 100,000 trials": (
        1,
        lambda: _equity(["AsKs", "random", "random"], method="sample", trials=100_000, seed=1),
    ),
}


def seconds_per_run(build: Callable[[], Run], threads: int, repeats: int) -> float:
    ready = Barrier(threads)

    def work(_: int) -> tuple[float, float]:
        run = build()
        ready.wait()
        start = time.perf_counter()
        for _ in range(repeats):
            run()
        return start, time.perf_counter()

    with ThreadPoolExecutor(threads) as pool:
        starts, ends = zip(*pool.map(work, range(threads)), strict=True)
    return (max(ends) - min(starts)) / repeats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    cores = getattr(os, "process_cpu_count", os.cpu_count)()
    parser.add_argument("--threads", type=int, default=cores)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()

    gil = getattr(sys, "_is_gil_enabled", lambda: True)()
    print(f"Python {sys.version.split()[0]}, GIL {'on' if gil else 'off'}, kernel {hr.kernel()}\n")
    print(f"| Call | One thread | Speed-up on {options.threads} |\n|---|--:|--:|")
    for title, (calls, build) in JOBS.items():
        build()()  # First uses load modules and tables.
        repeats = max(1, round(SAMPLE_SECONDS / seconds_per_run(build, 1, 3)))
        rounds = [
            [seconds_per_run(build, threads, repeats) for threads in (1, options.threads)]
            for _ in range(options.rounds)
        ]
        alone = median(one for one, _ in rounds) / calls
        speed_up = median(options.threads * one / many for one, many in rounds)
        print(f"| {title} | {alone * 1e9:,.0f} ns | {speed_up:.2f}× |", flush=True)


if __name__ == "__main__":
    main()
