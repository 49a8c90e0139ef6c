"""Prints handrank's speed beside its peers', as Markdown tables, and then the targets missed."""

import argparse
import sys
from collections.abc import Callable

import array_calls
import blocking_ranges
import boards
import bulk
import columns
import dropins
import embedding
import exact_ranges
import generic_ranges
import handrank as hr
import hits
import holdem_equity
import layouts
import many_tables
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
import small_batches
import stars_import
import tabulating
import tournaments
from chart import draw
from contest import Contest, Timing, Unavailable, measure
from start_up import measure_start_up

SECTIONS = {
    "Ranking": (ranking, embedding, dropins),
    "Arrays and columns": (small_batches, layouts, omaha_batches, array_calls, columns),
    "Hold'em equity": (holdem_equity, exact_ranges, bulk, boards, pots),
    "Other games": (other_games, omaha_hand_v_range, omaha_ranges, blocking_ranges),
    "Tournaments": (tournaments,),
    "Ranges": (range_building, generic_ranges, hits),
    "Playing": (playing, many_tables),
    "Histories": (phh_replay, stars_import, reimport, tabulating),
}
CONTESTS: list[Callable[[], Contest]] = [
    build for modules in SECTIONS.values() for module in modules for build in module.CONTESTS
]
# The rivals that are other libraries, and not a yardstick of our own.
LIBRARIES = {
    *("eval7", "holdem-hand-evaluator", "native OMPEval", "open-spiel", "phevaluator", "pkcore-py"),
    *("pkrbot", "poker-equity", "pokerfast", "pokerkit", "pokers", "treys", "xiapl"),
}


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 9.95 else f"{ratio:.{2 if ratio < 1 else 3}g}×"


class Report:
    """Prints a row for each job as it is timed, and keeps what is said at the end."""

    def __init__(self) -> None:
        self.section = ""
        self.bars: list[tuple[str, float]] = []
        self.notes: list[str] = []

    def add(
        self, section: str, title: str, timings: list[Timing], targets: dict[str, float]
    ) -> None:
        if section != self.section:
            print(f"\n## {section}\n\n| Work | Time | Speed against |\n|---|--:|---|")
            self.section = section
        timings = sorted(timings, key=lambda timing: timing.ratio)
        ratios = ", ".join(f"{times(timing.ratio)} {timing.rival}" for timing in timings)
        print(f"| {title} | {duration(timings[0].our_seconds)} | {ratios} |", flush=True)
        if peers := [timing for timing in timings if timing.rival in LIBRARIES]:
            self.bars.append((f"{title} ({peers[0].rival})", peers[0].ratio))
        for timing in timings:
            if timing.ratio < (target := targets.get(timing.rival, 0)):
                self.notes.append(f"{title} misses its target of {target:g}× {timing.rival}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run the contests whose module or name has a word")
    parser.add_argument("--rounds", type=int, default=31)
    parser.add_argument("--chart", metavar="FILE", help="also draw the ratios")
    parser.add_argument("--list", action="store_true", help="name the contests, and run none")
    options = parser.parse_args()
    contests = {
        f"{module.__name__}.{build.__name__}": (section, build)
        for section, modules in SECTIONS.items()
        for module in modules
        for build in module.CONTESTS
    }
    names = [*contests, "start_up"]
    for word in options.only:
        if not any(word in name for name in names):
            parser.error(f"no contest has {word!r} in its name: see --list")

    def wanted(name: str) -> bool:
        return not options.only or any(word in name for word in options.only)

    if options.list:
        print(*filter(wanted, names), sep="\n")
        return
    print(f"handrank {hr.__version__}, kernel {hr.kernel()}")
    report = Report()
    for name in filter(wanted, contests):
        section, build = contests[name]
        try:
            contest = build()
        except Unavailable as reason:
            report.notes.append(f"{name} is left out: {reason}.")
            continue
        report.add(section, contest.title, measure(contest, options.rounds), contest.targets)
    if wanted("start_up"):
        timing, memory = measure_start_up(options.rounds)
        report.add("Starting", "Import and first call", [timing], {timing.rival: 1})
        print(f"\nImport and first call add {memory / 1e6:.1f} MB.")
    for note in report.notes:
        print(note, file=sys.stderr)
    if options.chart and report.bars:
        draw(report.bars, options.chart)


if __name__ == "__main__":
    main()
