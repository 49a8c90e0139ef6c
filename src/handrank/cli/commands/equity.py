"""``handrank equity``: each player's share of the pot, and the analyses around it."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import isnan
from typing import TYPE_CHECKING

from handrank._cards import Game, game_named, parse_cards, salvage_cards
from handrank._equity import (
    ComboEquity,
    count_categories,
    equity,
    next_card_equity,
    omaha_ranges,
)
from handrank._equity.pots import AllIn, all_in
from handrank._errors import ArgumentError, CardCountError, naming
from handrank._ranges import Range, board_hits
from handrank._support import counted

from ..options import (
    Commands,
    add_board,
    add_cards,
    add_command,
    add_game,
    amount,
    amounts,
    count,
    prize_list,
    refuse_split_hands,
)
from ..range_words import add_flop, add_range_options, check_ordering, files_named, read_player
from ..render import plots
from ..render.all_in_report import AllInReport, Tournament
from ..render.equity_report import Report, print_report, report_json
from ..render.output import print_json, spaced
from ..render.progress import progress_bar

if TYPE_CHECKING:
    from ..render.flop_report import FlopReport

_OPTIONS = ("game", "syntax", "hole_cards", "threads", "method", "trials", "stderr", "seed")
# These know of one board and no folded hands, so they would answer a different question.
_PLAIN_POT_ANALYSES = ("--outs", "--by-flop")

_TOURNAMENT_NEEDS = {
    "--invested": "the chips that each player has put in",
    "--behind": "the chips that each player has left, which may be 0",
    "--prizes": "the prize for each place",
}


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "equity", "find each player's share of the pot", run)
    parser.add_argument("players", nargs="+", help="a hand, part-hand, range or @file for each")
    add_board(parser)
    add_flop(parser)
    add_game(parser)
    add_cards(parser, "--dead", "cards out of play")
    add_cards(
        parser,
        "--second-board",
        "a second board's known cards, if any; repeat --board's to run it twice",
        None,
    )
    parser.add_argument(
        "--folded",
        action="append",
        default=[],
        metavar="RANGE",
        help="a folded hand; may be repeated",
    )
    parser.add_argument(
        "--invested",
        type=amounts,
        action="extend",
        metavar="A,B,...",
        help="each player's chips, for side pots",
    )
    parser.add_argument("--pot", type=amount, help="with --invested, dead money in the main pot")
    for option, reader, meaning in (
        ("--prizes", prize_list, "with --invested, a tournament's prizes, to add prize money"),
        ("--behind", amounts, "with --prizes, the chips that each player has left"),
        ("--others", amounts, "with --prizes, the stacks that are not in the hand"),
    ):
        parser.add_argument(option, type=reader, action="extend", metavar="A,B,...", help=meaning)
    parser.add_argument("--method", choices=("auto", "exact", "sample"), default="auto")
    parser.add_argument("--trials", type=count, help="when sampling, stop after this many")
    parser.add_argument("--stderr", type=float, help="when sampling, stop at this error (0.0001)")
    parser.add_argument("--seed", type=int, help="makes sampling repeat exactly")
    parser.add_argument("--threads", type=int)
    add_range_options(parser)
    parser.add_argument("--categories", action="store_true", help="add each player's final hands")
    parser.add_argument("--outs", action="store_true", help="add outs and equity by next card")
    parser.add_argument("--grid", action="store_true", help="add a range's equity by class")
    parser.add_argument("--curve", action="store_true", help="add the equity curves as a table")
    parser.add_argument("--by-flop", action="store_true", help="add equity by the flop's texture")
    parser.add_argument("--plot", metavar="FILE", help="draw the grid and curves, or --by-flop")


def run(arguments: argparse.Namespace) -> None:
    check_ordering(arguments)
    refuse_split_hands(arguments.players)
    players = _read_players(arguments.players, "player", arguments)
    folded = _read_players(arguments.folded, "folded hand", arguments)
    game = game_named(arguments.game)
    _check_options(arguments)

    cards = arguments.board, arguments.dead
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    if _given(arguments, "--folded", "--second-board"):
        options |= {"folded": folded, "second_board": arguments.second_board}
    if arguments.flop is not None:
        options["flop"] = arguments.flop
    payouts = None
    if arguments.invested:
        pot = arguments.pot or 0.0
        with progress_bar("Side pots") as report:
            paid = all_in(players, arguments.invested, *cards, pot=pot, progress=report, **options)
        payouts = AllInReport(paid, arguments.invested, pot, _tournament(paid, arguments))
    with progress_bar("Equity") as report, _suggesting_board(arguments):
        if arguments.outs:
            next_cards = next_card_equity(players, *cards, progress=report, **options)
            result = next_cards.now
        else:
            next_cards, result = None, equity(players, *cards, progress=report, **options)

    @cache
    def by_combo(player: int) -> ComboEquity:
        with progress_bar(f"Player {player + 1}'s combos") as report:
            if arguments.stderr is None:
                return result.by_combo(player, progress=report)
            return result.by_combo(player, stderr=arguments.stderr, progress=report)

    def grid_side() -> int:
        """Choose whose grid to show: that of the first player who fills more than one cell."""
        return next((at for at in range(len(players)) if _count_classes(by_combo(at)) > 1), 0)

    board = parse_cards(arguments.board)
    by_flop = _by_flop(players, arguments) if arguments.by_flop else None
    words = zip(arguments.players, players, strict=True)
    titles = [plots.title([word], player) for word, player in words] if arguments.plot else []
    if arguments.plot and by_flop:
        heading = "The equity of {} against {}".format(*titles)
        heading += f"\n{_heading(arguments)}" * (arguments.flop is not None)
        plots.save(plots.flop_panels(by_flop.found), heading, arguments.plot)
    elif arguments.plot:
        panels = [plots.curves_panel([(name, by_combo(at)) for at, name in enumerate(titles)])]
        if _has_grid(game):
            side = grid_side()
            panels.insert(0, plots.grid_panel(titles[side], by_combo(side), game.name))
        plots.save(panels, _heading(arguments), arguments.plot)
    grids = {side: by_combo(side) for side in (0, grid_side())} if arguments.grid else {}
    curves = [*map(by_combo, range(len(players)))] if arguments.curve else []
    if arguments.categories:
        with progress_bar("Final hands") as report:
            count_categories(result, report)
    ranges = omaha_ranges(result)[: len(players)] if game.two_must_play else []
    has_one_board = len(board) >= 3 and arguments.second_board is None
    hits = [
        board_hits(hands, *cards, game=game.name) if hands and has_one_board else None
        for hands in ranges
    ]
    found = Report(
        arguments.players, result, next_cards, grids, curves, ranges, hits, by_flop, payouts
    )
    if arguments.json:
        print_json(report_json(found, arguments))
    else:
        print_report(found, arguments)


def _read_players(words: list[str], kind: str, arguments: argparse.Namespace) -> list[str | Range]:
    players = []
    for number, word in enumerate(words, start=1):
        with naming(f"{kind} {number}"):
            players.append(read_player(word, arguments))
    return players


def _tournament(paid: AllIn, arguments: argparse.Namespace) -> Tournament | None:
    if not arguments.prizes:
        return None
    behind, prizes, others = arguments.behind, arguments.prizes, arguments.others or []
    with progress_bar("Prize money") as report:
        money = paid.icm(behind, prizes, others, threads=arguments.threads, progress=report)
    return Tournament(behind, others, prizes, money.tolist())


def _check_options(arguments: argparse.Namespace) -> None:
    """Refuse options that do not fit the question, before any work is done."""
    game, are_two = game_named(arguments.game), len(arguments.players) == 2
    if arguments.by_flop and not (are_two and _has_grid(game)):
        raise ArgumentError("--by-flop takes exactly two players of hold'em or short deck")
    if arguments.grid and not _has_grid(game):
        raise ArgumentError(f"--grid is for hold'em and short deck: for {game.name}, use --curve")
    for option in _given(arguments, "--second-board", "--folded"):
        for analysis in _given(arguments, *_PLAIN_POT_ANALYSES):
            raise ArgumentError(f"{analysis} cannot be used with {option}")
    if arguments.pot is not None and not arguments.invested:
        raise ArgumentError("--pot needs --invested, with each player's chips")
    for option in _given(arguments, "--prizes", "--behind", "--others"):
        for needed, meaning in _TOURNAMENT_NEEDS.items():
            if not _given(arguments, needed):
                raise ArgumentError(f"{option} needs {needed}, with {meaning}")
    for option, chips in (("--invested", arguments.invested), ("--behind", arguments.behind)):
        if chips and len(chips) != len(arguments.players):
            raise ArgumentError(
                f"{option} has {counted(len(chips), 'amount')} for "
                f"{counted(len(arguments.players), 'player')}: "
                f"give one each, as in {option} 1500,400"
            )
    if arguments.outs and arguments.flop is not None:
        raise ArgumentError("--outs needs one --board, and cannot be used with --flop")
    if arguments.by_flop and parse_cards(arguments.board):
        raise ArgumentError("--by-flop deals every flop itself: leave out --board")
    if arguments.plot is not None:
        plots.check_can_plot(arguments.plot, files_named(arguments.players, arguments))


def _has_grid(game: Game) -> bool:
    return game.hole_cards == 2 and game.board_cards > 0


def _heading(arguments: argparse.Namespace) -> str:
    boards = (
        spaced(parse_cards(cards or "")) for cards in (arguments.board, arguments.second_board)
    )
    if known := " and ".join(filter(None, boards)):
        return f"On {known}"
    if arguments.flop is not None:
        return plots.on_flops(arguments.flop)
    return "Before the flop" if game_named(arguments.game).board_cards else ""


def _given(arguments: argparse.Namespace, *options: str) -> list[str]:
    values = {option: getattr(arguments, option[2:].replace("-", "_")) for option in options}
    return [option for option, value in values.items() if value not in (None, False, [])]


def _by_flop(players: list[str | Range], arguments: argparse.Namespace) -> FlopReport:
    # These load NumPy, which the plain command does without.
    from handrank._equity.bulk import equity_by_flop

    from ..render.flop_report import FlopReport

    options = {name: getattr(arguments, name) for name in ("game", "syntax", "flop", "threads")}
    with progress_bar("Flops") as report:
        found = equity_by_flop(players, arguments.dead, progress=report, **options)
    return FlopReport(found)


def _count_classes(result: ComboEquity) -> int:
    return sum(not isnan(share) for share in result.classes.values())


@contextmanager
def _suggesting_board(arguments: argparse.Namespace) -> Iterator[None]:
    """Suggest ``--board`` when the last player has too many cards and could be one."""
    try:
        yield
    except CardCountError as error:
        game = game_named(arguments.game)
        cards, faults, unknown = salvage_cards(arguments.players[-1])
        fits = game.hole_cards < len(cards) <= game.board_cards and not (faults or unknown)
        if arguments.board or len(arguments.players) < 3 or not fits:
            raise
        hint = f"for a board, write --board {''.join(map(str, cards))}"
        raise CardCountError(f"{error}; {hint}") from None
