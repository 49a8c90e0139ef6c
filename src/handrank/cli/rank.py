"""``handrank rank``: one hand from the arguments, or many from a file."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext

from .._best_hand import BestHand, best_hand
from .._core.cards import Card, parse_cards
from .._errors import ArgumentError, CardCountError, naming
from .._text_files import numbered_lines
from .options import Commands, add_board, add_command
from .output import hand_json, print_json, print_table, spaced

_Ranked = tuple[tuple[Card, ...], BestHand]


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "rank", "rank a hand, or a file of hands", run)
    parser.add_argument("cards", nargs="*", help="one hand, such as AsKsQsJsTs or As Ks Qs Js Ts")
    parser.add_argument(
        "--file", metavar="PATH", help="hands, one a line; - or no cards reads standard input"
    )
    add_board(parser)


def run(arguments: argparse.Namespace) -> None:
    with naming("board"):
        board = parse_cards(arguments.board)
    if arguments.cards and arguments.file is not None:
        raise ArgumentError("give cards or --file, not both")
    if len(arguments.cards) == 1 and os.path.isfile(arguments.cards[0]):
        with naming("to rank a file, use --file"):
            parse_cards(arguments.cards[0])
    if arguments.cards and arguments.cards != ["-"]:
        _print_one(_rank(" ".join(arguments.cards), board), board, arguments.json)
        return
    path = "-" if arguments.file is None else arguments.file
    asked_for_input = arguments.cards or arguments.file
    if not path or (
        path == "-" and (not sys.stdin or (sys.stdin.isatty() and not asked_for_input))
    ):
        raise ArgumentError("give a hand, such as AsKsQsJsTs, or --file and a path")
    _print_many(_rank_lines(path, board), board, arguments.json)


def _rank(text: str, board: tuple[Card, ...]) -> _Ranked:
    cards = parse_cards(text)
    return cards, best_hand(cards, board)


def _rank_lines(path: str, board: tuple[Card, ...]) -> Iterator[tuple[int, _Ranked]]:
    source = "standard input" if path == "-" else path
    found = False
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
        for number, line in numbered_lines(stream, source):
            text = line.partition("#")[0]
            with naming(f"{source}, line {number}"):
                ranked = _rank(text, board) if parse_cards(text) else None
            if ranked:
                found = True
                yield number, ranked
                if path == "-":  # Another program may be waiting for this answer.
                    sys.stdout.flush()
    if not found:
        raise CardCountError(f"{source} holds no hands")


def _json(ranked: _Ranked, board: tuple[Card, ...]) -> dict[str, object]:
    cards, hand = ranked
    return {"cards": list(map(str, cards)), "board": list(map(str, board)), **hand_json(hand)}


def _print_one(ranked: _Ranked, board: tuple[Card, ...], as_json: bool) -> None:
    cards, hand = ranked
    if as_json:
        print_json(_json(ranked, board))
    else:
        row = (spaced(cards + board), hand.rank, spaced(hand.cards), hand.description)
        print_table(("Cards", ">Rank", "Best", "Hand"), [row])


def _print_many(
    lines: Iterator[tuple[int, _Ranked]], board: tuple[Card, ...], as_json: bool
) -> None:
    # Fixed columns, so that a file of any length streams.
    columns = "{:>6}  {:<26}  {:>4}  {:<14}  {}"
    for index, (number, (cards, hand)) in enumerate(lines):
        if as_json:
            print_json({"line": number, **_json((cards, hand), board)})
            continue
        if index == 0:
            print(columns.format("Line", "Cards", "Rank", "Best", "Hand"))
        print(columns.format(number, spaced(cards), hand.rank, spaced(hand.cards), hand))
