"""``handrank equity``: each player's share of the pot, and the analyses around it."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import isnan

from handrank._core import game_named, parse_cards, salvage_cards
from handrank._equity import (
    ComboEquity,
    Equity,
    NextCards,
    combo_equity,
    count_categories,
    equity,
    has_unknown_cards,
    next_card_equity,
    omaha_ranges,
)
from handrank._errors import ArgumentError, CardCountError, naming
from handrank._ranges import Hits, Range, board_hits
from handrank._ranking import RANK_LETTERS, SUIT_LETTERS
from handrank._support import counted

from ..options import Commands, add_board, add_cards, add_command, add_game, count
from ..range_words import add_range_options, check_ordering, read_player
from ..render import plots, range_reports
from ..render.grid import print_equity_grid
from ..render.output import print_json, print_table, spaced
from ..render.progress import progress_bar

_MAX_LABEL_LENGTH = 36
_COMBO_OPTIONS = ("game", "syntax", "hole_cards", "threads")
_METHOD_OPTIONS = ("method", "trials", "stderr", "seed")


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "equity", "find each player's share of the pot", run)
    parser.add_argument("players", nargs="+", help="a hand, part-hand, range or @file for each")
    add_board(parser)
    add_game(parser)
    add_cards(parser, "--dead", "cards out of play")
    parser.add_argument("--method", choices=("auto", "exact", "sample"), default="auto")
    parser.add_argument("--trials", type=count, help="when sampling, stop after this many")
    parser.add_argument("--stderr", type=float, help="when sampling, stop at this error (0.0001)")
    parser.add_argument("--seed", type=int, help="makes sampling repeat exactly")
    parser.add_argument("--threads", type=int)
    add_range_options(parser)
    parser.add_argument("--categories", action="store_true", help="add each player's final hands")
    parser.add_argument("--outs", action="store_true", help="add outs and equity by next card")
    parser.add_argument("--grid", action="store_true", help="add the first range's equity by class")
    parser.add_argument("--curve", action="store_true", help="add both equity curves as a table")
    parser.add_argument("--plot", metavar="FILE", help="draw a heat map and the equity curves")


@dataclass
class _Report:
    players: list[str]
    result: Equity
    next_cards: NextCards | None
    by_combo: ComboEquity | None
    curves: list[ComboEquity]
    ranges: list[Range | None]
    """In Omaha, each player who is not one whole hand."""
    hits: list[Hits | None]


def run(arguments: argparse.Namespace) -> None:
    check_ordering(arguments)
    players = []
    for number, word in enumerate(arguments.players, start=1):
        with naming(f"player {number}"):
            players.append(read_player(word, arguments))
    game = game_named(arguments.game)
    if arguments.grid and (len(players) != 2 or game.name != "holdem"):
        raise ArgumentError("--grid takes exactly two players of hold'em")
    wants_curves = arguments.curve or arguments.plot is not None
    if wants_curves and (len(players) != 2 or not game.board_cards):
        raise ArgumentError(
            "--curve and --plot take exactly two players of hold'em, short deck or Omaha"
        )
    if arguments.plot is not None:
        plots.check_can_plot(arguments.plot)

    cards = arguments.board, arguments.dead
    shared = {name: getattr(arguments, name) for name in _COMBO_OPTIONS}
    options = shared | {name: getattr(arguments, name) for name in _METHOD_OPTIONS}
    with progress_bar("Equity") as report, _suggesting_board(arguments):
        if arguments.outs:
            next_cards = next_card_equity(players, *cards, progress=report, **options)
            result = next_cards.now
        else:
            next_cards, result = None, equity(players, *cards, progress=report, **options)

    def by_combo(first: int) -> ComboEquity:
        with progress_bar("Combos") as report:
            sides = players[first], players[1 - first]
            return combo_equity(*sides, *cards, progress=report, **shared)

    by_side = [by_combo(side) for side in range(2 if wants_curves else int(arguments.grid))]
    board = parse_cards(arguments.board)
    if arguments.plot:
        titles = [plots.title([w], p) for w, p in zip(arguments.players, players, strict=True)]
        draw = plots.plot_equities if game.name == "holdem" else plots.plot_curves
        draw([*zip(titles, by_side, strict=True)], spaced(board), arguments.plot)
    if arguments.categories:
        with progress_bar("Final hands") as report:
            count_categories(result, report)
    ranges = omaha_ranges(result) if game.two_must_play else []
    hits = [
        board_hits(hands, *cards, game=game.name) if hands and len(board) >= 3 else None
        for hands in ranges
    ]
    grid, curves = by_side[0] if arguments.grid else None, by_side if arguments.curve else []
    found = _Report(arguments.players, result, next_cards, grid, curves, ranges, hits)
    if arguments.json:
        print_json(_json(found, arguments))
    else:
        _print_for_people(found, arguments)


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


def _json(found: _Report, arguments: argparse.Namespace) -> dict[str, object]:
    document: dict[str, object] = {
        "players": found.players,
        "board": list(map(str, parse_cards(arguments.board))),
        "dead": list(map(str, parse_cards(arguments.dead))),
    }
    for field in ("equity", "win", "tie", "stderr", "exact", "deals"):
        document[field] = getattr(found.result, field)
    if found.result.low is not None:
        document |= {half: getattr(found.result, half) for half in ("high", "low", "scoop")}
    if arguments.categories:
        document["categories"] = [
            {kind.name.lower(): chance for kind, chance in chances.items()}
            for chances in found.result.categories
        ]
    if found.next_cards is not None:
        for field in ("outs", "tying_outs"):
            document[field] = [list(map(str, cards)) for cards in getattr(found.next_cards, field)]
        document["next_card"] = {
            str(card): after.equity for card, after in found.next_cards.items()
        }
    if found.by_combo is not None:
        classes = found.by_combo.classes.items()
        document["classes"] = {name: None if isnan(share) else share for name, share in classes}
    if found.curves:
        document["curves"] = [range_reports.curve_points(side) for side in found.curves]
    if any(found.ranges):
        game = game_named(arguments.game)
        document["ranges"] = [
            hands
            and range_reports.size_json(hands, game)
            | (range_reports.hits_json(hits) if hits else {})
            for hands, hits in zip(found.ranges, found.hits, strict=True)
        ]
    return document


def _print_for_people(found: _Report, arguments: argparse.Namespace) -> None:
    result = found.result
    labels = [
        word if len(word) <= _MAX_LABEL_LENGTH else f"{word[: _MAX_LABEL_LENGTH - 3]}..."
        for word in found.players
    ]
    columns = {"Equity": result.equity, "Win": result.win, "Tie": result.tie}
    if result.high and result.low:
        columns = {"Equity": result.equity, "Scoop": result.scoop, "Part": result.tie}
        columns |= {"High": result.high, "Low": result.low}
    if not result.exact:
        columns["Std. error"] = result.stderr
    for name in ("board", "dead"):
        if cards := parse_cards(getattr(arguments, name)):
            print(f"{name.capitalize()}: {spaced(cards)}")
    print_table(
        ("Player", *(f">{heading}" for heading in columns)),
        (
            (label, *(f"{figure:.3%}" for figure in figures))
            for label, *figures in zip(labels, *columns.values(), strict=True)
        ),
    )
    deals = counted(result.deals, "deal")
    print(f"\n{'Exact, over' if result.exact else 'Sampled from'} {deals}.")
    _print_ranges(found, labels, arguments)
    if arguments.categories:
        print()
        chances = result.categories
        print_table(
            ("Final hand", *(f">{label}" for label in labels)),
            ((kind, *(f"{each[kind]:.3%}" for each in chances)) for kind in chances[0]),
        )
    if found.next_cards is not None:
        _print_next_cards(found.next_cards, labels)
    if found.by_combo is not None:
        print()
        print_equity_grid(found.by_combo)


def _print_ranges(found: _Report, labels: list[str], arguments: argparse.Namespace) -> None:
    if any(found.ranges):
        print()
        game = game_named(arguments.game)
        read = zip(labels, found.ranges, strict=True)
        rows = [(label, range_reports.size_text(hands, game)) for label, hands in read if hands]
        print_table(("Range", "Read as"), rows)
    if any(found.hits):
        sides = zip(labels, found.hits, strict=True)
        range_reports.print_hits_side_by_side([(label, hits) for label, hits in sides if hits])
    if found.curves:
        range_reports.print_curves([*zip(labels, found.curves, strict=True)])


def _print_next_cards(next_cards: NextCards, labels: list[str]) -> None:
    aims = ("To scoop", "To share") if next_cards.now.low else ("To lead", "To tie")
    print()
    print_table(
        ("Player", ">Outs", *aims),
        (
            (label, len(outs), spaced(outs), spaced(tying))
            for label, outs, tying in zip(
                labels, next_cards.outs, next_cards.tying_outs, strict=True
            )
        ),
    )
    if has_unknown_cards(next_cards.now):
        won, tied = ("scoops", "shares") if next_cards.now.low else ("wins", "ties")
        print(
            f'\nWith ranges, "{aims[0]}" means that the player then {won} over half of the deals;'
            f'\n"{aims[1]}", that only {won} and {tied} together pass half, however few {tied}.'
        )
    print("\nThe first player's equity after each card:")
    shares = {str(card): f"{after.equity[0]:.1%}" for card, after in next_cards.items()}
    ranks = [rank for rank in reversed(RANK_LETTERS) if any(card[0] == rank for card in shares)]
    print_table(
        ("", *(f">{suit}" for suit in reversed(SUIT_LETTERS))),
        (
            (rank, *(shares.get(rank + suit, "") for suit in reversed(SUIT_LETTERS)))
            for rank in ranks
        ),
    )
