"""``handrank range``: what a range holds, and how it hits a board."""

import argparse
from functools import reduce
from math import comb
from operator import or_

from handrank._core import game_named, parse_cards
from handrank._errors import ArgumentError, DealError, GameError, naming
from handrank._ranges import Hits, board_hits, store_of
from handrank._support import counted

from ..options import Commands, add_board, add_cards, add_command, add_game
from ..range_words import add_plus, read_range
from ..render import plots
from ..render.grid import print_range_grid
from ..render.output import print_json, print_table, spaced


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "range", "show a range, and how it hits a board", run)
    parser.add_argument("text", nargs="+", help="a range such as QQ+,AKs, or @file")
    add_board(parser)
    add_game(parser)
    add_cards(parser, "--dead", "cards out of play")
    add_plus(parser)
    parser.add_argument("--plot", metavar="FILE", help="draw the range as a heat map")


def run(arguments: argparse.Namespace) -> None:
    if arguments.plot is not None:
        plots.check_can_plot(arguments.plot)
    game = game_named(arguments.game)
    if (arguments.board and game.name != "holdem") or (arguments.plot and game.two_must_play):
        raise GameError("--board is for hold'em ranges, and --plot for two-card ones")
    files = [word for word in arguments.text if word.startswith("@")]
    if len(files) not in (0, len(arguments.text)):
        raise ArgumentError("give the range as text or as @files, not both")
    whole = reduce(or_, (read_range(w, arguments) for w in files or [" ".join(arguments.text)]))
    hits = board_hits(whole, arguments.board, arguments.dead) if arguments.board else None
    with naming("dead cards"):
        dead = parse_cards(arguments.dead)
        game.check_cards(dead)
        hands = hits.live if hits else whole.without(dead)
    if not hands:
        raise DealError("every combo of the range is blocked")
    if arguments.plot:
        title, board = plots.title(arguments.text, whole), spaced(parse_cards(arguments.board))
        plots.plot_range(title, hands, game, board, arguments.plot)
    share = hands.total_weight / comb(52 - game.lowest_id, store_of(hands).hand_size)
    if arguments.json:
        weights = {"".join(map(str, combo)): weight for combo, weight in hands.items()}
        summary = {"combos": len(hands), "total_weight": hands.total_weight, "share": share}
        on_board = {"made": hits.made, "draws": hits.draws} if hits else {}
        print_json({"range": str(hands), **summary, "weights": weights, **on_board})
        return
    if not game.two_must_play:
        print_range_grid(hands, game)
        print()
    by_weight = "" if hands.total_weight == len(hands) else f" ({hands.total_weight:g} by weight)"
    # What blockers leave can only be spelt combo by combo.
    blocked = len(whole) - len(hands)
    print(f"{whole}, less {counted(blocked, 'blocked combo')}" if blocked else whole)
    print(f"{counted(len(hands), 'combo')}{by_weight}, {share:.1%} of all hands")
    if hits:
        _print_shares("Made hand", hits.made, hits)
        _print_shares("Draw", hits.draws, hits)


def _print_shares(heading: str, shares: dict[str, float], hits: Hits) -> None:
    rows = [
        (name.capitalize(), f"{hits[name].total_weight:g}", f"{share:.1%}")
        for name, share in shares.items()
        if share
    ]
    if rows:
        print()
        print_table((heading, ">Combos", ">Share"), rows)
