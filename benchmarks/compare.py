"""Prints handrank's speed beside its peers', as a Markdown table."""

import argparse
import sys
from collections.abc import Callable

import array_calls
import boards
import bulk
import columns
import earlier_calls
import earlier_python
import earlier_release
import embedding
import exact_ranges
import generic_ranges
import handrank as hr
import hits
import holdem_equity
import layouts
import many_tables
import native_ompeval
import omaha_batches
import omaha_hand_v_range
import omaha_ranges
import other_games
import phh_replay
import playing
import pots
import range_building
import ranking
import reimport
import stars_import
import tabulating
from chart import draw
from contest import Contest, Timing, Unavailable, measure
from start_up import measure_start_up

CONTESTS: list[Callable[[], Contest]] = [
    *ranking.CONTESTS,
    *layouts.CONTESTS,
    *array_calls.CONTESTS,
    *columns.CONTESTS,
    *embedding.CONTESTS,
    *native_ompeval.CONTESTS,
    *holdem_equity.CONTESTS,
    *exact_ranges.CONTESTS,
    *bulk.CONTESTS,
    *boards.CONTESTS,
    *omaha_hand_v_range.CONTESTS,
    *omaha_batches.CONTESTS,
    *omaha_ranges.CONTESTS,
    *generic_ranges.CONTESTS,
    *range_building.CONTESTS,
    *hits.CONTESTS,
    *pots.CONTESTS,
    *other_games.CONTESTS,
    *playing.CONTESTS,
    *many_tables.CONTESTS,
    *phh_replay.CONTESTS,
    *stars_import.CONTESTS,
    *earlier_calls.CONTESTS,
    *earlier_release.CONTESTS,
    *reimport.CONTESTS,
    *tabulating.CONTESTS,
]
OUR_OWN_VARIANTS = (
    columns.LOOP,
    "scalar kernel",
    "batch of 1M",
    "one thread",
    omaha_ranges.SAMPLED,
    array_calls.BATCH,
    range_building.DICT,
    hits.LOOP,
    pots.ARRAYS,
    boards.DENSE,
    boards.ALL_ROWS,
    earlier_python.RELEASE,
    reimport.FIRST,
)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def print_row(title: str, timing: Timing, target: float | None) -> None:
    goal = "" if target is None else f"{target:g}×{'' if timing.ratio >= target else ' (missed)'}"
    ratio = f"{timing.ratio:,.0f}×" if timing.ratio >= 100 else f"{timing.ratio:.3g}×"
    times = duration(timing.our_seconds), timing.rival, duration(timing.their_seconds)
    print("|", " | ".join([title, *times, ratio, goal]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run the contests whose module or name has a word")
    parser.add_argument("--rounds", type=int, default=31)
    parser.add_argument("--chart", metavar="FILE", help="also draw the ratios")
    parser.add_argument("--list", action="store_true", help="name the contests, and run none")
    options = parser.parse_args()
    contests = {f"{build.__module__}.{build.__name__}": build for build in CONTESTS}
    names = [*contests, "start_up"]
    for word in options.only:
        if not any(word in name for name in names):
            parser.error(f"no contest has {word!r} in its name: see --list")

    def wanted(name: str) -> bool:
        return not options.only or any(word in name for word in options.only)

    if options.list:
        print(*filter(wanted, names), sep="\n")
        return
    print(f"handrank {hr.__version__}, kernel {hr.kernel()}\n")
    print("| Work | handrank | Against | Theirs | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    bars, left_out = [], []
    for name in filter(wanted, contests):
        try:
            contest = contests[name]()
        except Unavailable as reason:
            left_out.append(f"{name} is left out: {reason}.")
            continue
        timings = measure(contest, options.rounds)
        for timing in timings:
            print_row(contest.title, timing, contest.targets.get(timing.rival))
        if peers := [timing for timing in timings if timing.rival not in OUR_OWN_VARIANTS]:
            fastest = min(peers, key=lambda timing: timing.ratio)
            bars.append((f"{contest.title} ({fastest.rival})", fastest.ratio))
    if wanted("start_up"):
        timing, memory = measure_start_up(options.rounds)
        print_row("Import and first call", timing, 1)
        bars.append((f"Import ({timing.rival})", timing.ratio))
        print(f"\nImport and first call add {memory / 1e6:.1f} MB.")
    for message in left_out:
        print(message, file=sys.stderr)
    if options.chart and bars:
        draw(bars, options.chart)


if __name__ == "__main__":
    main()
