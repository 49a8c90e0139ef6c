"""``handrank range``: what a range holds, and how it hits a board."""

import argparse

from .._core.cards import parse_cards
from .._equity.hits import Hits, board_hits
from .._errors import naming
from .._ranges.combos import ALL_COMBOS
from . import plots
from .grid import print_range_grid
from .options import Commands, add_board, add_cards, add_command
from .output import print_json, print_table
from .range_words import add_plus, read_range


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "range", "show a range, and how it hits a board", run)
    parser.add_argument("text", nargs="+", help="a range such as QQ+,AKs, or @file")
    add_board(parser)
    add_cards(parser, "--dead", "cards out of play")
    add_plus(parser)
    parser.add_argument("--plot", metavar="FILE", help="draw the range as a heat map")


def run(arguments: argparse.Namespace) -> None:
    if arguments.plot is not None:
        plots.check_can_plot(arguments.plot)
    hands = read_range(" ".join(arguments.text), arguments)
    hits = board_hits(hands, arguments.board, arguments.dead) if arguments.board else None
    with naming("dead cards"):
        hands = hits.live if hits else hands.without(parse_cards(arguments.dead))
    if arguments.plot:
        plots.plot_range(hands, arguments.plot)
    share = hands.total_weight / len(ALL_COMBOS)
    if arguments.json:
        weights = {"".join(map(str, combo)): weight for combo, weight in hands.items()}
        summary = {"combos": len(hands), "total_weight": hands.total_weight, "share": share}
        on_board = {"made": hits.made, "draws": hits.draws} if hits else {}
        print_json({"range": str(hands), **summary, "weights": weights, **on_board})
        return
    print_range_grid(hands)
    by_weight = "" if hands.total_weight == len(hands) else f" ({hands.total_weight:g} by weight)"
    print(f"\n{hands}\n{len(hands):,} combos{by_weight}, {share:.1%} of all hands")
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
