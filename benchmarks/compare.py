"""Prints handrank's speed beside its peers', as Markdown tables, and then the targets missed."""

import argparse
import sys

import array_calls
import blocking_ranges
import boards
import bulk
import columns
import dropins
import embedding
import exact_ranges
import handrank as hr
import hits
import holdem_equity
import layouts
import many_tables
import omaha_batches
import other_games
import phh_replay
import playing
import pots
import range_building
import ranking
import reimport
import sampled_questions
import small_batches
import stars_import
import tabulating
import tournaments
from contest import Timing, Unavailable, measure
from start_up import measure_start_up

SECTIONS = {
    "Ranking": [*ranking.CONTESTS, *embedding.CONTESTS, *dropins.CONTESTS],
    "Arrays and columns": [
        *small_batches.CONTESTS,
        *layouts.CONTESTS,
        *omaha_batches.CONTESTS,
        *array_calls.CONTESTS,
        *columns.CONTESTS,
    ],
    "Hold'em equity": [
        *holdem_equity.CONTESTS,
        *sampled_questions.CONTESTS,
        *exact_ranges.HOLDEM,
        *bulk.CONTESTS,
        *boards.CONTESTS,
        *pots.CONTESTS,
    ],
    "Other games": [*other_games.CONTESTS, *exact_ranges.OMAHA, *blocking_ranges.CONTESTS],
    "Tournaments": tournaments.CONTESTS,
    "Ranges": [*range_building.CONTESTS, *hits.CONTESTS],
    "Playing": [*playing.CONTESTS, *many_tables.CONTESTS],
    "Histories": [
        *phh_replay.CONTESTS,
        *stars_import.CONTESTS,
        *reimport.CONTESTS,
        *tabulating.CONTESTS,
    ],
}
CONTESTS = [build for builds in SECTIONS.values() for build in builds]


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
        self.notes: list[str] = []

    def add(self, section: str, title: str, timing: Timing, targets: dict[str, float]) -> None:
        if section != self.section:
            print(f"\n## {section}\n\n| Work | Time | Speed against |\n|---|--:|---|")
            self.section = section
        ratios = sorted((ratio, rival) for rival, ratio in timing.ratios.items())
        against = ", ".join(f"{times(ratio)} {rival}" for ratio, rival in ratios)
        print(f"| {title} | {duration(timing.seconds)} | {against} |", flush=True)
        for ratio, rival in ratios:
            if ratio < (target := targets.get(rival, 0)):
                self.notes.append(f"{title} misses its target of {target:g}× {rival}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run the contests whose module or name has a word")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--list", action="store_true", help="name the contests, and run none")
    options = parser.parse_args()
    contests = {
        f"{build.__module__}.{build.__name__}": (section, build)
        for section, builds in SECTIONS.items()
        for build in builds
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
        report.add("Starting and memory", "Import and first call", timing, {"phevaluator": 1})
        print(f"\nImport and first call add {memory / 1e6:.1f} MB.")
    for note in report.notes:
        print(note, file=sys.stderr)


if __name__ == "__main__":
    main()
