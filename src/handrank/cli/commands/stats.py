"""``handrank stats``: how each player did, and how they play."""

from __future__ import annotations

import argparse
import os
import sys
from contextlib import nullcontext
from decimal import Decimal
from typing import TYPE_CHECKING

from handrank._errors import ArgumentError, quote
from handrank._support import counted, whole_number

from ..options import Commands, add_command, expand_wildcards
from ..reading import Refusals, counts_text, finish
from ..render.output import print_json, printable
from ..render.plots import check_can_plot
from ..render.progress import progress_bar
from ..writing import check_output

if TYPE_CHECKING:
    from handrank._stats import Account
    from handrank.formats._interface import Histories

# Windows allows no more, and one process could not feed them.
_MAX_JOBS = 61


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "stats", "sum up each player's results and style", run)
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="a file or folder of hands")
    parser.add_argument(
        "--player", action="append", metavar="NAME", help="show only this player; may be repeated"
    )
    parser.add_argument(
        "--by",
        choices=("position", "stake", "variant", "starting-hand", "month", "venue"),
        metavar="GROUP",
        help="give each player a row for each of these: %(choices)s",
    )
    parser.add_argument(
        "--min-hands", type=int, default=1, metavar="N", help="hide players with fewer hands"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw the winnings graph")
    parser.add_argument("--csv", metavar="FILE", help="write every figure to a .csv file")
    parser.add_argument(
        "--db", metavar="FILE", help="add the hands to a SQLite file; with no INPUT, report on it"
    )
    parser.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="share the work among this many processes"
    )


def run(arguments: argparse.Namespace) -> None:
    from handrank._stats import Ledger, Scope
    from handrank.formats._interface import Histories, hand_counter

    from ..workers import process_pool

    arguments.inputs = expand_wildcards(arguments.inputs)
    histories = Histories(arguments.inputs)
    _check(arguments, histories)
    scope = Scope.checked(arguments.by, arguments.player)
    ledger, refusals = Ledger(scope, keep_curves=bool(arguments.plot)), Refusals()
    counter = hand_counter(ledger, arguments.db or None, refusals.add, on_wait=_say_waiting)
    with (
        process_pool(arguments.jobs) if arguments.jobs > 1 else nullcontext() as executor,
        progress_bar(lambda: counts_text(counter.read, counter.refused)) as report,
        refusals,
    ):
        counter.run(histories if arguments.inputs else None, executor, report)

    notes = []
    if counter.ungrouped:
        lacking = arguments.by.replace("-", " ")
        notes.append(
            f"{counter.ungrouped:,} stored with no {lacking} (import them again to add it)"
        )
    counts = {"read": counter.read, "refused": counter.refused, "repeated": counter.repeated}
    notes += [f"{counter.repeated:,} repeated and counted once"] if counter.repeated else []
    if arguments.db and arguments.inputs:
        outcomes = counter.outcomes
        counts["stored"] = outcomes["new"]
        notes.append(f"{outcomes['new']:,} new in {arguments.db}")
        revised = {"corrected": outcomes["corrected"], "filled in": outcomes["filled in"]}
        notes += [f"{count:,} {how}" for how, count in revised.items() if count]
    shown = ledger.by_unit(arguments.min_hands)
    outputs = filter(None, (arguments.csv, arguments.plot)) if shown else ()
    notes += [f"replaced {path}" for path in outputs if os.path.exists(path)]
    _report(arguments, shown, counts)
    absent = set(arguments.player or ()) - {account.player for account in ledger.accounts.values()}
    notes += [f"none with {quote(name)}" for name in sorted(absent)]
    if ledger.accounts and not shown:
        most = max(account.hands for account in ledger.accounts.values())
        notes.append(f"no player reaches --min-hands {arguments.min_hands} (the most is {most:,})")
    if not shown and (arguments.csv or arguments.plot):
        notes.append("no players to write or draw")
    if not (arguments.inputs or counter.read):
        print(f"{counts_text(0, 0)}: the database is empty", file=sys.stderr)
        return
    finish(counter.read, counter.refused, *notes, *counter.skipped.notes())


def _say_waiting() -> None:
    print("handrank: waiting for another program to finish with the database", file=sys.stderr)


def _check(arguments: argparse.Namespace, histories: Histories) -> None:
    whole_number(arguments.jobs, "--jobs", 1, _MAX_JOBS)
    if not arguments.inputs:
        if not arguments.db:
            raise ArgumentError("give files or folders of hands, or a database with --db")
        os.stat(arguments.db)
    # In "--csv a.txt b.txt" the name was forgotten, and a.txt is somebody's history.
    if arguments.csv and not arguments.csv.lower().endswith(".csv"):
        raise ArgumentError("the name after --csv must end in .csv")
    if arguments.plot:
        check_can_plot(arguments.plot, arguments.inputs)
    outputs = [path for path in (arguments.db, arguments.csv, arguments.plot) if path]
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise ArgumentError("--db, --csv and --plot each need a file of their own")
    for path in outputs:
        check_output(path, histories.files())


def _report(
    arguments: argparse.Namespace, shown: dict[str, list[Account]], counts: dict[str, int]
) -> None:
    from handrank.table._interface import plain_text

    from ..render.spreadsheet import write_csv
    from ..render.totals_table import print_totals

    by_unit = {unit: [account.totals() for account in group] for unit, group in shown.items()}
    rows = [vars(totals) for group in by_unit.values() for totals in group]
    if arguments.by:
        rows = [{"player": row["player"], "group": row["group"], **row} for row in rows]
    if rows and arguments.csv:
        write_csv(arguments.csv, rows)
    if rows and arguments.plot:
        from ..render.winnings_plot import plot_winnings

        plot_winnings(shown, arguments.plot)
    if arguments.json:
        exact = [
            {name: plain_text(v) if isinstance(v, Decimal) else v for name, v in row.items()}
            for row in rows
        ]
        print_json({**counts, **({"by": arguments.by} if arguments.by else {}), "players": exact})
        return
    for index, (unit, group) in enumerate(by_unit.items()):
        players = counted(len({row.player for row in group}), "player")
        print("\n" * bool(index) + f"In {printable(unit)}: {players}")
        print_totals(group, arguments.by)
