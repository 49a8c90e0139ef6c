"""What the commands' parsers have in common."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from glob import glob
from itertools import pairwise, takewhile
from math import inf
from typing import TypeAlias

from handrank._cards import GAME_NAMES, salvage_cards
from handrank._errors import ArgumentError, quote

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

# The options that take cards, and the fewest that look like a finished value.
_CARD_OPTIONS = {"--board": 3, "--second-board": 3, "--dead": 2, "--folded": 2}
_FULL_BOARD = 5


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
        setattr(namespace, self.dest, f"{getattr(namespace, self.dest) or ''} {cards}".strip())


def add_cards(
    parser: argparse.ArgumentParser, option: str, meaning: str, default: str | None = ""
) -> None:
    parser.add_argument(option, default=default, action=_JoinCards, metavar="CARDS", help=meaning)


def add_board(parser: argparse.ArgumentParser) -> None:
    add_cards(parser, "--board", "the shared cards, in quotes if they have spaces")


def add_game(parser: argparse.ArgumentParser, default: str | None = "holdem") -> None:
    parser.add_argument("--game", default=default, help=f"one of {', '.join(GAME_NAMES)}")


def count(word: str) -> int:
    """An option's whole number, which may be written as in ``1e6``."""
    with suppress(ValueError):
        if float(word).is_integer():
            return int(float(word))
    raise argparse.ArgumentTypeError(f"{quote(word)} is not a whole number, such as 5000 or 1e6")


def amount(word: str) -> float:
    """An option's number of chips."""
    # A leading zero is what is left of 1,000 once it has been split at the comma.
    with suppress(ValueError):
        if 0 <= float(word) < inf and not re.match(r"\s*0\d", word):
            return float(word)
    advice = "write a number of 0 or more, such as 1500 or 2.5"
    if re.fullmatch(r"0\d\d(\.\d*)?", word):
        advice = "commas separate amounts, so write 1000 and not 1,000"
    raise argparse.ArgumentTypeError(f"{quote(word)} is not an amount: {advice}")


def amounts(word: str) -> list[float]:
    """An option's numbers of chips, with commas or spaces between them."""
    return [amount(part) for part in re.split(r"\s*,\s*|\s+", word.strip())]


def prize_list(word: str) -> list[float]:
    """An option's prizes. They seldom rise, so ``1,500`` may well be one prize."""
    prizes = amounts(word)
    for found in re.finditer(r"(?<![\d.])(?=((\d{1,3}),(\d{3}))(?!\d))", word):
        both, first, second = found.groups()
        if int(first) < int(second):
            raise argparse.ArgumentTypeError(
                f'{both} could be one prize or two: write {first}{second} or "{first} {second}"'
            )
    return prizes


def expand_wildcards(paths: Sequence[str]) -> list[str]:
    """Windows' shells leave ``*`` and ``?`` to the program. Brackets there are only text."""
    expanded = []
    for path in paths:
        is_pattern = sys.platform == "win32" and not os.path.exists(path)
        matches = sorted(glob(path.replace("[", "[[]"))) if is_pattern else []
        if is_pattern and not matches and re.search(r"[*?]", os.path.splitdrive(path)[1]):
            raise ArgumentError(f"no file matches {path}")
        expanded += matches or [path]
    return expanded


def refuse_lost_values(words: Sequence[str]) -> None:
    """Some versions of argparse read ``--game=--`` as an empty list."""
    for word in takewhile("--".__ne__, words):
        option, _, value = word.partition("=")
        if option.startswith("--") and value == "--":
            raise ArgumentError(f"{option} needs a value")


def refuse_unquoted_cards(words: Sequence[str], arguments: argparse.Namespace) -> None:
    """After ``--board Kd`` or ``--board=Kd``, a bare ``7h`` would quietly become another player."""
    for at, word in enumerate(words):
        option, equals, value = word.partition("=")
        if option not in _CARD_OPTIONS:
            continue
        loose = [*takewhile(_is_card, words[at + (1 if equals else 2) :])]
        if not loose:
            continue
        cards = " ".join([value if equals else words[at + 1], *loose])
        advice = f'put all of {option}\'s cards in quotes, as in "{cards}"'
        hands = next(filter(None, map(vars(arguments).get, ("players", "cards", "text"))), loose)
        # In "--board=Kd7h2d As Ks" the option looks finished, and the hand is all that follows.
        given = len(salvage_cards(value)[0])
        if given < _CARD_OPTIONS[option] or hands[: len(loose)] != loose:
            raise ArgumentError(advice)
        if hands != loose and not (option.endswith("board") and given == _FULL_BOARD):
            raise ArgumentError(
                f"{quote(loose[0])} could be a hand or part of {option}: "
                f"give the hands before {option}, or {advice}"
            )


def refuse_split_hands(players: Sequence[str]) -> None:
    """The shell makes ``As Ks`` two words, each of which would be a player with one card."""
    for first, second in pairwise(players):
        if _is_card(first) and _is_card(second):
            raise ArgumentError(
                f"{quote(first)} and {quote(second)} could be one hand or two players: write a "
                f'hand as one word, as in AsKs, or a player with one known card as "As??"'
            )


def _is_card(word: str) -> bool:
    cards, faults, unknown = salvage_cards(word)
    # AKs is a range, not A and Ks.
    return len(cards) == 1 and not faults and not unknown
