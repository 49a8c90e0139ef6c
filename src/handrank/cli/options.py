"""What the commands' parsers have in common."""

import argparse
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TypeAlias

from .._core.cards import salvage_cards
from .._core.games import GAMES
from .._errors import ArgumentError

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], None]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.set_defaults(run=run)
    return parser


class _JoinCards(argparse.Action):
    """A repeated option adds its cards, where argparse would drop the earlier ones."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        cards: object,
        option_string: str | None = None,
    ) -> None:
        setattr(namespace, self.dest, f"{getattr(namespace, self.dest)} {cards}".strip())


def add_cards(parser: argparse.ArgumentParser, option: str, meaning: str) -> None:
    parser.add_argument(option, default="", action=_JoinCards, metavar="CARDS", help=meaning)


def add_board(parser: argparse.ArgumentParser) -> None:
    add_cards(parser, "--board", "the shared cards, in quotes if they have spaces")


def add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", default="holdem", help=f"one of {', '.join(GAMES)}")


def refuse_unquoted_cards(words: Sequence[str]) -> None:
    """After ``--board Kd``, a bare ``7h`` would quietly become another player or range."""
    for at, option in enumerate(words):
        if option in ("--board", "--dead") and (loose := [*takewhile(_is_card, words[at + 2 :])]):
            cards = " ".join([words[at + 1], *loose])
            raise ArgumentError(f"put all of {option}'s cards in quotes, as in '{cards}'")


def _is_card(word: str) -> bool:
    cards, faults, _ = salvage_cards(word)
    return len(word) <= 3 and len(cards) == 1 and not faults  # AKs is a range, not A and Ks.
