"""What the commands' parsers have in common."""

import argparse
from collections.abc import Callable
from typing import TypeAlias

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
