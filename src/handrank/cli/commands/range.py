"""``handrank range``: what a range holds, and how it hits a board."""

import argparse
import os
from functools import reduce
from operator import or_

from handrank._cards import game_named, parse_cards
from handrank._equity import ComboEquity, combo_equity, equity
from handrank._errors import ArgumentError, DealError, GameError, naming, quote
from handrank._ranges import Condition, Hits, Range, board_hits, hit_tables, store_of
from handrank._support import counted

from ..options import Commands, add_board, add_cards, add_command, add_game
from ..range_words import (
    add_flop,
    add_range_options,
    check_ordering,
    conditioned,
    files_named,
    read_player,
    read_range,
    split_word,
)
from ..render import plots, range_reports
from ..render.grid import print_range_grid
from ..render.output import print_json, printable, spaced
from ..render.progress import progress_bar

_MAX_COMBOS_LISTED = 2_000_000


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "range", "show a range, and how it hits a board", run)
    parser.add_argument("text", nargs="+", help="a range such as QQ+,AKs, or @file")
    add_board(parser)
    add_flop(parser)
    add_game(parser)
    add_cards(parser, "--dead", "cards out of play")
    add_range_options(parser)
    parser.add_argument("--against", metavar="RANGE", help="add the equity curve against this")
    parser.add_argument("--plot", metavar="FILE", help="draw the grid, the hits and the curve")


def run(arguments: argparse.Namespace) -> None:
    if arguments.plot is not None:
        words = [*arguments.text, arguments.against or ""]
        plots.check_can_plot(arguments.plot, files_named(words, arguments))
    game = game_named(arguments.game)
    check_ordering(arguments)
    has_hits = bool(arguments.board) or arguments.flop is not None
    if not game.board_cards and (has_hits or arguments.plot or arguments.against):
        raise GameError(
            "--flop, --board, --against and --plot are for hold'em, short deck and Omaha"
        )
    if arguments.plot and game.two_must_play and arguments.against is None and not has_hits:
        raise GameError(
            "an Omaha range has no grid: for --plot, add --board to draw its hits, "
            "or --against to draw its curve"
        )
    whole, condition = _read_hands(arguments)
    if condition is not None and not has_hits:
        text = quote(Condition(condition, game.name).text)
        raise ArgumentError(f"the condition {text} needs --board or --flop to be judged on")
    hits = _hits(conditioned(whole, condition), arguments) if has_hits else None
    with naming("dead cards"):
        dead = parse_cards(arguments.dead)
        game.check_cards(dead)
        hands = hits.live if hits else whole.without(dead)
    if not hands:
        raise DealError("every combo of the range is blocked")
    by_combo = None if arguments.against is None else _against(whole, condition, arguments)
    if arguments.plot:
        _plot(
            plots.title(arguments.text, conditioned(whole, condition)),
            hands,
            hits,
            by_combo,
            arguments,
        )
    if arguments.json:
        listed = len(hands) <= _MAX_COMBOS_LISTED
        document = {
            "range": str(hands) if listed else _short_spelling(hands),
            **range_reports.size_json(hands, game),
            "weights": {"".join(map(str, c)): w for c, w in hands.items()} if listed else None,
            **(hit_tables(hits) if hits else {}),
        }
        if hits and arguments.flop is not None:
            document |= {"flop": arguments.flop, "exact": hits.exact, "stderr": hits.stderr}
        if by_combo:
            document |= {"equity": by_combo.equity, "curve": range_reports.curve_json(by_combo)}
        print_json(document)
        return
    if condition is not None and arguments.board:
        whole = Condition(condition, game.name).narrow(whole, parse_cards(arguments.board))
    if game.board_cards and not game.two_must_play:
        print_range_grid(hands, game)
        print()
        spelling = str(whole)
    else:
        spelling = _short_spelling(whole) or printable(" ".join(arguments.text))
    # What blockers leave can only be spelt combo by combo.
    blocked = len(whole) - len(hands)
    print(f"{spelling}, less {counted(blocked, 'blocked combo')}" if blocked else spelling)
    print(range_reports.size_text(hands, game))
    if arguments.flop is not None:
        given = "" if condition is None else f", among the hands with {printable(condition)}"
        print(f"\nFlop: {printable(arguments.flop)}{given}")
    if hits:
        range_reports.print_hits(hits, on_one_board=arguments.flop is None)
    if by_combo:
        print(f"\nEquity against {printable(arguments.against)}: {by_combo.equity:.3%}")
        range_reports.print_curves([("Equity", by_combo)])


def _read_hands(arguments: argparse.Namespace) -> tuple[Range, str | None]:
    """Return the range, and the text after any ``with``."""
    words: list[str] = arguments.text
    if not any(word.startswith("@") for word in words):
        text = " ".join(words)
        text, condition = (text, None) if os.path.isfile(text) else split_word(text)
        return read_range(text, arguments), condition
    last = max(at for at, word in enumerate(words) if word.startswith("@"))
    file, condition = split_word(" ".join(words[last:]))
    is_mixed = not all(word.startswith("@") for word in words[:last])
    if is_mixed or len(file) > len(words[last]):
        raise ArgumentError("give the range as text or as @files, not both")
    return reduce(or_, (read_range(word, arguments) for word in (*words[:last], file))), condition


def _hits(hands: Range, arguments: argparse.Namespace) -> Hits:
    options = {"game": arguments.game, "flop": arguments.flop}
    with progress_bar("Flops") as report:
        return board_hits(hands, arguments.board, arguments.dead, progress=report, **options)


def _plot(
    name: str,
    hands: Range,
    hits: Hits | None,
    by_combo: ComboEquity | None,
    arguments: argparse.Namespace,
) -> None:
    panels = []
    heading = f"{name}\n{counted(len(hands), 'combo')}"
    if store_of(hands).hand_size == 2:
        panels.append(plots.grid_panel(heading, by_combo or hands, arguments.game))
    if hits:
        panels.append(plots.hits_panel("Hits" if panels else heading, hits))
    board = spaced(parse_cards(arguments.board))
    setting = f"On {board}" if board else ""
    if arguments.flop is not None:
        setting = plots.on_flops(arguments.flop)
    if by_combo:
        panels.append(plots.curves_panel([(name, by_combo)]))
        other = plots.title([arguments.against], arguments.against)
        setting = f"{setting or 'Before the flop'}, against {other}"
    plots.save(panels, setting, arguments.plot)


def _against(hands: Range, condition: str | None, arguments: argparse.Namespace) -> ComboEquity:
    size = store_of(hands).hand_size
    with naming("--against"):
        other = read_player(
            arguments.against, argparse.Namespace(**vars(arguments) | {"hole_cards": size})
        )
    options = {"game": arguments.game, "syntax": arguments.syntax, "hole_cards": size}
    with progress_bar("Equity curve") as report:
        players = conditioned(hands, condition), other
        if arguments.flop is not None:
            result = equity(players, "", arguments.dead, flop=arguments.flop, **options)
            return result.by_combo(0, progress=report)
        return combo_equity(*players, arguments.board, arguments.dead, progress=report, **options)


def _short_spelling(hands: Range) -> str | None:
    """Spell a range only if its ``repr`` does, since a wide one may run to megabytes."""
    return str(hands) if repr(hands).startswith("Range(") else None
