"""Hands and ranges as the command line takes them: written out, or as ``@file``."""

import argparse
import os
import re
from pathlib import Path
from typing import cast

from handrank._cards import game_named, salvage_cards
from handrank._errors import ArgumentError, RangeError, naming
from handrank._ranges import Conditioned, Range, split_condition

_WITH = re.compile(r"\s+with(?:\s+|$)", re.IGNORECASE)


def add_range_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plus", choices=("kicker", "connectors"), help="what T9s+ means")
    parser.add_argument(
        "--syntax", choices=("standard", "generic"), default="standard", help="the range language"
    )
    parser.add_argument("--hole-cards", type=int, metavar="N", help="the size of a hand")
    parser.add_argument(
        "--ordering", metavar="FILE", help="classes, best first, for slices; or pokerstove"
    )


def check_ordering(arguments: argparse.Namespace) -> None:
    """Refuse an ``--ordering`` that cannot serve, even if no slice would come to open it."""
    if arguments.ordering is None:
        return
    rules = game_named(arguments.game)
    if not rules.two_must_play and rules.name != "holdem":
        raise ArgumentError("--ordering is for the slices of hold'em and Omaha")
    if isinstance(ordering := _ordering(arguments), Path):
        os.stat(os.path.expanduser(ordering))


def _ordering(arguments: argparse.Namespace) -> str | Path | None:
    given: str | None = arguments.ordering
    return given if given is None or given.lower() == "pokerstove" else Path(given)


def files_named(words: list[str], arguments: argparse.Namespace) -> list[str]:
    """The files that reading these hands and ranges may open."""
    paths = [split_word(word)[0][1:] for word in words if word.startswith("@")]
    return [os.path.expanduser(path) for path in (*paths, arguments.ordering) if path]


def add_flop(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--flop", help='a class of flops, such as "A** with rainbow"')


def split_word(word: str) -> tuple[str, str | None]:
    """Return the hands or the file that a word names, and any condition on them."""
    if not word.startswith("@"):
        return split_condition(word)
    joins = [*_WITH.finditer(word)]
    if not joins or os.path.exists(os.path.expanduser(word[1:])):
        return word, None
    return word[: joins[-1].start()], word[joins[-1].end() :]


def conditioned(hands: Range, condition: str | None) -> Range:
    """Return what the calls take for a range and the text after its ``with``."""
    return hands if condition is None else cast("Range", Conditioned(hands, condition))


def read_range(word: str, arguments: argparse.Namespace) -> Range:
    ordering = _ordering(arguments)
    from_file = word.startswith("@")
    options = {name: getattr(arguments, name) for name in ("game", "plus", "syntax", "hole_cards")}
    try:
        hands = Range(Path(word[1:]) if from_file else word, ordering=ordering, **options)
    except RangeError:
        if os.path.isfile(word):
            with naming(f"to read a file, write @{word}"):
                raise
        raise
    if not hands:
        raise RangeError(f"{word[1:]}: the range is empty" if from_file else "the range is empty")
    return hands


def read_player(word: str, arguments: argparse.Namespace) -> str | Range:
    """Read a player who needs a file, ``--plus`` or ``--ordering``; ``equity`` reads others."""
    if word.rstrip().endswith(",") or word.lower() == "with":
        raise ArgumentError("a range with spaces needs quotes around it")
    hands, condition = (word, None) if os.path.isfile(word) else split_word(word)
    if _needs_the_commands_options(hands, arguments):
        return conditioned(read_range(hands, arguments), condition)
    return word


def _needs_the_commands_options(word: str, arguments: argparse.Namespace) -> bool:
    if word.startswith("@") or (arguments.ordering is not None and "%" in word):
        return True
    needs_plus = arguments.plus and game_named(arguments.game).hole_cards == 2
    return bool(salvage_cards(word)[1] and (needs_plus or os.path.isfile(word)))
