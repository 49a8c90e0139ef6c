"""Ranking, ranges and equity, each against the same call in release 0.2.0.

Both releases import this file, so each job uses only what both have.
"""

import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

import handrank as hr
from contest import Contest, Run, check
from earlier_python import RELEASE, EarlierPython
from hands import card_names, random_hands

FLOP, RIVER = "Kd7h2d", "Kd7h2d9c3s"
WIDE = "22+,A2s+,KTs+,ATo+,KQo"
# Four of 0.2.0's default standard errors.
SAMPLING_TOLERANCE = 4e-4
# Enough calls that the pipe to the other process costs little beside them.
SHORTEST_RUN = 0.005


class Job(NamedTuple):
    title: str
    target: float
    prepare: Callable[[], Run]
    """Makes the input, and returns the call to time."""
    items: int = 1
    tolerance: float = 1e-9


def _ranking(rows: int, *sizes: int, dtype: type = np.uint8, game: str = "holdem") -> Run:
    parts = np.split(random_hands(rows, sum(sizes)), np.cumsum(sizes)[:-1], axis=1)
    arrays, out = [part.astype(dtype) for part in parts], np.empty(rows, np.uint16)
    return partial(hr.evaluate_many, *arrays, game=game, out=out, threads=1)


def _batch(title: str, target: float, rows: int, *sizes: int, **options: object) -> Job:
    return Job(title, target, partial(_ranking, rows, *sizes, **options), rows)


def _omaha_on_one_board() -> Run:
    board, holes = np.array(hr.parse_cards("Ks9s7s4c2d"), np.uint8), random_hands(2 * 10**6, 4)
    holes = holes[~np.isin(holes, board).any(axis=1)][: 10**6]
    return partial(hr.evaluate_many, holes, board, game="omaha", threads=1)


def _strings() -> Run:
    texts = ["".join(names) for names in card_names(random_hands(50_000, 7))]
    return partial(hr.evaluate_many, texts, threads=1)


def _equity(title: str, target: float, *question: object, **options: object) -> Job:
    def run() -> object:
        return hr.equity(*question, seed=1, threads=1, **options).equity

    tolerance = max(SAMPLING_TOLERANCE, 6 * options.get("stderr", 0))
    return Job(title, target, lambda: run, tolerance=tolerance)


def _sampled(title: str, target: float, players: list[str], stderr: float, game: str) -> Job:
    return _equity(title, target, players, method="sample", stderr=stderr, game=game)


def _from_weights() -> Run:
    weights = np.random.default_rng(1).random(1326)
    return lambda: len(hr.Range.from_weights(weights))


def _hits() -> Run:
    hands = hr.Range(WIDE)
    return lambda: hr.board_hits(hands, FLOP).made["top pair"]


def _every_omaha_hand() -> Run:
    return lambda: len(hr.Range("****", game="omaha"))


JOBS = {
    "seven_cards": _batch("Batch of seven cards", 1, 10**6, 7),
    "omaha_four": _batch("Omaha batch, four cards", 5, 10**6, 4, 5, game="omaha"),
    "omaha_five": _batch("Omaha batch, five cards", 4, 10**6, 5, 5, game="omaha"),
    "omaha_six": _batch("Omaha batch, six cards", 4, 10**6, 6, 5, game="omaha"),
    "omaha_one_board": Job("Omaha batch, one board", 10, _omaha_on_one_board, 10**6),
    "separate": _batch("Separate holes and boards", 2, 10**6, 2, 5),
    "wide": _batch("int64 rows", 1.4, 10**6, 7, dtype=np.int64),
    "eight_cards": _batch("Eight cards", 50, 10**5, 8),
    "nine_cards": _batch("Nine cards", 50, 10**5, 9),
    "strings": Job("A list of strings", 20, _strings, 50_000),
    "sampling_omaha": _sampled(
        "Sampling Omaha, a hand v two random", 4, ["AsAhKsKh", "random", "random"], 4e-4, "omaha"
    ),
    "sampling_badugi": _sampled("Sampling badugi", 3, ["As2h", "random"], 4e-4, "badugi"),
    "sampling_four": _sampled(
        "Sampling four ranges", 1.5, ["QQ+,AK", "TT+,AQ+", WIDE, "30%"], 2e-4, "holdem"
    ),
    "omaha_v_random": _equity(
        "Omaha hand v random, flop", 50, ["AsAhKsQd", "random"], FLOP, game="omaha"
    ),
    "omaha_five_v_random": _equity(
        "Five-card hand v random, flop", 10, ["AsAhKsQd9c", "random"], FLOP, game="omaha"
    ),
    "omaha_river": _equity(
        "KK** v A***, river with a king", 40, ["KK**", "A***"], RIVER, game="omaha"
    ),
    "omaha_open_river": _equity(
        "KK** v A***, river with no king", 40, ["KK**", "A***"], "Qs7h2d9c4s", game="omaha"
    ),
    "omaha_flop": _equity("AA** v KK**, flop", 4, ["AA**", "KK**"], FLOP, game="omaha"),
    "every_omaha_hand": Job("Building ****", 20, _every_omaha_hand),
    "from_weights": Job("Range.from_weights", 50, _from_weights),
    "hits": Job("Hold'em board_hits", 30, _hits),
    "three_on_a_flop": _equity("Three 30% ranges, flop", 2, ["30%"] * 3, FLOP),
    "three_on_a_river": _equity("Three 30% ranges, river", 100, ["30%"] * 3, RIVER),
    "two_random": _equity("A hand v two random, flop", 10, ["AsKs", "random", "random"], FLOP),
    "dead_card": _equity("Two ranges, a dead card", 4, ["QQ+,AKs", WIDE], "", "2c"),
}


@lru_cache(maxsize=1)
def _prepared(name: str) -> Run:
    return JOBS[name].prepare()


def _answer(name: str) -> list[float]:
    return np.ravel(_prepared(name)())[:10_000].astype(float).tolist()


def _repeat(name: str, times: int) -> None:
    run = _prepared(name)
    for _ in range(times):
        run()


def _builder(name: str) -> Callable[[], Contest]:
    def build() -> Contest:
        job, earlier = JOBS[name], EarlierPython()
        check(np.allclose(_answer(name), earlier.call(_answer, name), 0, job.tolerance), RELEASE)
        start = time.perf_counter()
        earlier.call(_repeat, name, 1)
        times = max(1, round(SHORTEST_RUN / (time.perf_counter() - start)))
        return Contest(
            job.title,
            partial(_repeat, name, times),
            {RELEASE: partial(earlier.call, _repeat, name, times)},
            {RELEASE: job.target},
            job.items * times,
        )

    build.__name__ = name
    return build


CONTESTS = [_builder(name) for name in JOBS]
