"""Each engine's estimated time beside its actual time: ``python benchmarks/prices.py``.

The estimates come from ``engines/prices.py``. An engine whose ratio is far from the others' needs
new prices. Reading the question is not timed.
"""

from collections.abc import Callable, Iterator
from functools import partial
from time import process_time
from typing import Any

import handrank as hr
from handrank._equity.bulk.question import read_question
from handrank._equity.engines import ExactPlan, SamplingPlan, Workers, find_live_combos, run_job
from handrank._equity.engines.choice import sampling_nanoseconds
from handrank._equity.question import LiveCombos, read_situation
from handrank._support import Progress

FLOP, TURN, RIVER = "Qs7h2d", "Qs7h2d9c", "Qs7h2d9c4s"
WIDE, STDERR, ROWS, SECONDS = "22+,A2s+,KTs+,ATo+", 3e-4, 200, 0.1
PLAIN = {"dead": "", "game": None}

# The players, the board, and any other options.
COUNTED: list[tuple[list[str], str, dict[str, Any]]] = [
    (["AsKs", "QhQd"], "", {}),
    (["AK", "QQ", "JTs"], "", {}),
    (["QQ+,AK", WIDE], "", {}),
    (["random", "random"], "", {}),
    (["random", "random"], "", {"dead": "As"}),
    ([WIDE, WIDE], TURN, {}),
    (["random", "random"], FLOP, {}),
    ([WIDE] * 3, TURN, {}),
    (["random"] * 3, FLOP, {}),
    (["AsKs", WIDE], TURN, {"folded": ["JJ+"]}),
    ([WIDE, WIDE], FLOP, {"folded": ["JJ+"]}),
    (["AsKs", "QhQd"], FLOP, {"second_board": FLOP}),
    (["AK", "JJ+"], FLOP, {"second_board": "8c5d3h"}),
    (["As2s3s4d5h6c", "KsKdKh9c9d2c"], "", {"game": "stud"}),
    (["As2s3s4d5h", "KsKdKh9c9d"], "", {"game": "stud"}),
    (["AsAhKd2c", "JsTs9d8d"], "", {"game": "omaha"}),
    (["AAKK", "JJTT"], FLOP, {"game": "omaha"}),
    (["As3sKd5h", "AA**"], RIVER, {"game": "omaha"}),
    (["As3sKd5h", "AA**:0.5,KK**"], FLOP, {"game": "omaha"}),
    (["As3sKd5h9c", "random"], FLOP, {"game": "omaha-hilo"}),
    *(
        (players, board, {"game": game})
        for game in ("omaha", "omaha-hilo")
        for players, board in [
            (["AA**", "KK**"], RIVER),
            (["AA**", "KK**"], FLOP),
            (["random", "random"], RIVER),
            (["AAK**", "KKJ**"], TURN),
            (["AA***", "KK***"], RIVER),
            (["AAKK**", "JJTT**"], TURN),
            (["AAK***", "KKJ***"], RIVER),
        ]
    ),
]
SAMPLED = [
    (["AsKs", "QhQd"], "", "holdem"),
    ([WIDE] * 4, "", "holdem"),
    (["AA**", "KK**"], FLOP, "omaha-hilo"),
    (["A***", "KK**"], FLOP, "omaha"),
    (["AA***", "KK***"], RIVER, "omaha"),
]

# A title, the engine, its estimate in nanoseconds, and the work to time.
Case = tuple[str, object, float, Callable[[], object]]


def _count(plan: Callable[[], Any]) -> None:
    run_job(plan(), Workers(1), Progress(None))


def _sample(live: LiveCombos) -> None:
    SamplingPlan(live).counts(1, None, STDERR, Workers(1), Progress(None))


def counted() -> Iterator[Case]:
    for players, board, options in COUNTED:
        live = find_live_combos(read_situation(players, board, **PLAIN | options))
        plan = partial(ExactPlan, live)
        engine = plan().engine
        title = f"{' v '.join(players)} {board} {options or ''}"
        yield title, engine, engine.nanoseconds, partial(_count, plan)


def sampled() -> Iterator[Case]:
    for players, board, game in SAMPLED:
        live = find_live_combos(read_situation(players, board, "", game))
        title, estimate = (
            f"{' v '.join(players)} {board} {game}",
            sampling_nanoseconds(live, STDERR),
        )
        yield title, SamplingPlan(live).sampler, estimate, partial(_sample, live)


def in_bulk() -> Iterator[Case]:
    cards = hr.deal_many(ROWS, 9, seed=1)
    for shown in 3, 5:
        for name, against in ("hands", cards[:, 2:4]), ("random", "random"), (WIDE, WIDE):
            board = cards[:, 4 : 4 + shown]
            question, rows = read_question(cards[:, :2], board, against, "", None, 0, "standard")
            engine, title = question.engine(), f"{ROWS} rows v {name}, {shown} cards shown"
            work = partial(engine.sums, rows.tobytes(), 0)
            yield title, engine, ROWS * engine.nanoseconds / engine.parts, work


def least_nanoseconds(work: Callable[[], object]) -> float:
    times: list[float] = []
    while sum(times) < SECONDS:
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times) * 1e9


if __name__ == "__main__":
    print(f"{'Engine':16}{'Estimated ms':>13}{'Actual ms':>11}{'Ratio':>7}  Question")
    for cases in counted, sampled, in_bulk:
        for title, engine, estimate, work in cases():
            actual = least_nanoseconds(work)
            figures = f"{estimate / 1e6:13.3f}{actual / 1e6:11.3f}{actual / estimate:7.2f}"
            print(f"{type(engine).__name__:16}{figures}  {title}")
