"""``handrank showdown``: who wins, and why."""

import argparse

from .._core.cards import salvage_cards
from .._core.games import game_named
from .._errors import ArgumentError, CardError, quote
from .._showdown import Showdown, showdown
from .options import Commands, add_board, add_command
from .output import hand_json, print_json, print_table, printable, spaced


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "showdown", "say who wins, and why", run)
    parser.add_argument(
        "players", nargs="+", metavar="[NAME=]CARDS", help="a hand as one word; ?? if unknown"
    )
    add_board(parser)


def run(arguments: argparse.Namespace) -> None:
    players = _named(arguments.players)
    result = showdown(arguments.board, players)
    if arguments.json:
        print_json(_json(result))
    else:
        _print_for_people(result)
    # Cards not yet known are a state of the hand; a typing mistake is an error.
    game = game_named("holdem")
    mistyped = _is_mistyped(arguments.board, game.board_cards, may_be_short=True) or any(
        _is_mistyped(text, game.hole_cards, may_be_short=False) for text in players.values()
    )
    if mistyped or result.duplicated:
        raise CardError(result.reason)


def _is_mistyped(text: str, wanted: int, may_be_short: bool) -> bool:
    cards, faults, unknown = salvage_cards(text)
    short = len(cards) < wanted and not (unknown or may_be_short)
    return bool(faults) or short or len(cards) + unknown > wanted


def _named(words: list[str]) -> dict[str, str]:
    players = {}
    for seat, word in enumerate(words, start=1):
        name, _, cards = word.rpartition("=")
        name = name.strip() or f"p{seat}"
        if name in players:
            raise ArgumentError(f"two players are named {quote(name)}")
        players[name] = cards
    return players


def _json(result: Showdown) -> dict[str, object]:
    shares = result.shares
    return {
        "players": [
            {
                "id": row.id,
                "cards": list(map(str, row.cards)),
                "hand": hand_json(row.hand) if row.hand else None,
                "place": row.place,
                "share": float(shares[row.id]) if shares else None,
            }
            for row in result.players
        ],
        "winners": result.winners,
        "unknown": result.unknown,
        "board_complete": result.board_complete,
        "duplicated": result.duplicated,
        "complete": result.complete,
        "reason": result.reason,
    }


def _print_for_people(result: Showdown) -> None:
    print_table(
        ("Player", "Cards", ">Place", "Best", "Hand"),
        (
            (
                row.id,
                spaced(row.cards) or "?",
                row.place or "",
                spaced(row.hand.cards) if row.hand else "",
                row.hand or "",
            )
            for row in result.players
        ),
    )
    print(f"\n{printable(_verdict(result))}")


def _verdict(result: Showdown) -> str:
    best = next((row.hand for row in result.players if row.id in result.winners), None)
    if best is None:
        return f"No winner: {result.reason}."
    *others, last = result.winners
    outcome = f"{', '.join(others)} and {last} split the pot" if others else f"{last} wins"
    return f"{outcome} with {best.phrase}: {result.reason}."
