"""``handrank stats``: how each player did, and how they play."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator
from contextlib import nullcontext
from decimal import Decimal
from typing import TYPE_CHECKING

from .._errors import ArgumentError, HandrankError, quote
from .options import Commands, add_command
from .output import console, print_json, print_table, printable
from .plots import check_can_plot
from .reading import Reading, counted
from .writing import check_output

if TYPE_CHECKING:
    from .database import Database
    from .results import Result
    from .totals import Figure, Totals

# Heading, figure and format. A narrow terminal gets only the first few.
_COLUMNS = (
    ("Player", "player", ""),
    (">Hands", "hands", ","),
    (">Net", "net", "+,.2f"),
    (">bb/100", "bb_per_100", "+,.1f"),
    (">Adj. net", "adjusted_net", "+,.2f"),
    (">VPIP", "vpip", ".0%"),
    (">PFR", "pfr", ".0%"),
    (">3-bet", "three_bet", ".0%"),
    (">Adj. bb/100", "adjusted_bb_per_100", "+,.1f"),
    (">C-bet", "cbet", ".0%"),
    (">AF", "aggression", ".1f"),
    (">WTSD", "went_to_showdown", ".0%"),
    (">W$SD", "won_at_showdown", ".0%"),
)
_LEAST_COLUMNS = 8
_COLUMN_GAP = 3


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "stats", "sum up each player's results and style", run)
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="a file or folder of hands")
    parser.add_argument(
        "--player", action="append", metavar="NAME", help="show only this player; may be repeated"
    )
    parser.add_argument(
        "--min-hands", type=int, default=1, metavar="N", help="hide players with fewer hands"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw the winnings graph")
    parser.add_argument("--csv", metavar="FILE", help="write every figure to a .csv file")
    parser.add_argument(
        "--db", metavar="FILE", help="add the hands to a SQLite file; with no INPUT, report on it"
    )


def run(arguments: argparse.Namespace) -> None:
    from .database import opened
    from .totals import Totals

    _check(arguments)
    players: dict[tuple[str, str], Totals] = {}
    seen: set[bytes] = set()
    store = opened(arguments.db, writing=bool(arguments.inputs)) if arguments.db else nullcontext()
    with Reading(arguments.inputs) as reading, store as database:
        stored = database if not arguments.inputs else None
        for row in stored.results() if stored else _new_results(reading, seen, database):
            if not arguments.player or row.player in arguments.player:
                if (key := (row.unit, row.player)) not in players:
                    players[key] = Totals(row.player, row.unit, keep_curve=bool(arguments.plot))
                players[key].add(row)
        if stored:
            reading.read = stored.hand_count()

    repeated = 0 if stored else reading.read - len(seen)
    counts = {"read": reading.read, "refused": reading.refused, "repeated": repeated}
    notes = [f"{repeated:,} repeated and counted once"] if repeated else []
    if database and not stored:
        counts["stored"] = database.added
        notes.append(f"{database.added:,} new in {arguments.db}")
    shown = [totals for totals in players.values() if totals.hands >= arguments.min_hands]
    shown.sort(key=lambda totals: (-totals.hands, -totals.net, totals.player))
    _report(arguments, shown, counts)
    absent = sorted(set(arguments.player or ()) - {totals.player for totals in players.values()})
    notes += [f"none with {quote(name)}" for name in absent]
    if not shown and (arguments.csv or arguments.plot):
        notes.append("no players to write or draw")
    reading.finish(*notes)


def _new_results(reading: Reading, seen: set[bytes], database: Database | None) -> Iterator[Result]:
    from .results import fingerprint, results

    for hand in reading:
        if not hand.is_complete():
            reading.refuse(hand, "it is not complete")
        elif (key := fingerprint(hand)) not in seen:
            try:
                rows = results(hand)
            except HandrankError as error:
                reading.refuse(hand, error)
                continue
            seen.add(key)
            if database:
                database.add(key, hand, rows)
            yield from rows


def _check(arguments: argparse.Namespace) -> None:
    if not arguments.inputs:
        if not arguments.db:
            raise ArgumentError("give files or folders of hands, or a database with --db")
        os.stat(arguments.db)
    # In "--csv a.txt b.txt" the name was forgotten, and a.txt is somebody's history.
    if arguments.csv and not arguments.csv.lower().endswith(".csv"):
        raise ArgumentError("the name after --csv must end in .csv")
    if arguments.plot:
        check_can_plot(arguments.plot)
    outputs = [path for path in (arguments.db, arguments.csv, arguments.plot) if path]
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise ArgumentError("--db, --csv and --plot each need a file of their own")
    for path in outputs:
        check_output(path, arguments.inputs)


def _report(arguments: argparse.Namespace, shown: list[Totals], counts: dict[str, int]) -> None:
    from .results import plain
    from .spreadsheet import write_csv

    by_unit: dict[str, list[Totals]] = {}
    for totals in shown:
        by_unit.setdefault(totals.unit, []).append(totals)
    rows = [totals.figures() for group in by_unit.values() for totals in group]
    if rows and arguments.csv:
        write_csv(arguments.csv, rows)
    if rows and arguments.plot:
        from .winnings_plot import plot_winnings

        plot_winnings(by_unit, arguments.plot)
    if arguments.json:
        exact = [{k: plain(v) if isinstance(v, Decimal) else v for k, v in r.items()} for r in rows]
        print_json({**counts, "players": exact})
        return
    for index, (unit, group) in enumerate(by_unit.items()):
        print("\n" * bool(index) + f"In {printable(unit)}: {counted(len(group), 'player')}")
        _print_players([totals.figures() for totals in group])


def _cell(figure: Figure, form: str) -> str:
    return "-" if figure is None else format(figure, form if figure else form.lstrip("+"))


def _print_players(rows: list[dict[str, Figure]]) -> None:
    whole = all(isinstance(net := row["net"], Decimal) and net == int(net) for row in rows)
    columns: list[list[str]] = []
    room = console().width + _COLUMN_GAP
    for heading, name, form in _COLUMNS:
        form = form.replace(".2f", ".0f") if whole and name == "net" else form
        cells = [_cell(row[name], form) for row in rows]
        room -= max(len(heading.lstrip(">")), *map(len, cells)) + _COLUMN_GAP
        if room < 0 and len(columns) >= _LEAST_COLUMNS:
            break
        columns.append([heading, *cells])
    headings, *lines = zip(*columns, strict=True)
    print_table(headings, lines)
