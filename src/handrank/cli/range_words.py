"""Hands and ranges as the command line takes them: written out, or as ``@file``."""

import argparse
import os
from pathlib import Path

from handrank._core import game_named, salvage_cards
from handrank._errors import ArgumentError, RangeError, naming
from handrank._ranges import MAX_TEXT_LENGTH, Range
from handrank._support import numbered_lines


def add_range_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plus", choices=("kicker", "connectors"), help="what T9s+ means")
    parser.add_argument(
        "--syntax", choices=("standard", "generic"), default="standard", help="the range language"
    )
    parser.add_argument("--hole-cards", type=int, metavar="N", help="the size of a hand")
    parser.add_argument("--ordering", metavar="FILE", help="Omaha classes, best first, for slices")


def check_ordering(arguments: argparse.Namespace) -> None:
    """Refuse an ``--ordering`` that cannot serve, even if no slice would come to open it."""
    if arguments.ordering is None:
        return
    if not game_named(arguments.game).two_must_play:
        raise ArgumentError("--ordering is for Omaha's slices")
    os.stat(os.path.expanduser(arguments.ordering))


def read_range(word: str, arguments: argparse.Namespace) -> Range:
    ordering = None if arguments.ordering is None else Path(arguments.ordering)
    from_file = word.startswith("@")
    text = _file_text(os.path.expanduser(word[1:])) if from_file else word
    try:
        names = ("game", "plus", "syntax", "hole_cards")
        hands = Range(text, ordering=ordering, **{name: getattr(arguments, name) for name in names})
        if not hands:
            raise RangeError("the range is empty")
    except RangeError:
        if from_file or os.path.isfile(word):
            with naming(word[1:] if from_file else f"to read a file, write @{word}"):
                raise
        raise
    return hands


def _file_text(path: str) -> str:
    lines, length = [], 0
    with open(path, "rb") as file:
        for _, line in numbered_lines(file, path, MAX_TEXT_LENGTH):
            lines.append(line.partition("#")[0])
            length += len(line) + 1
            if length > MAX_TEXT_LENGTH:
                raise RangeError(f"{path} is over {MAX_TEXT_LENGTH:,} characters")
    return "\n".join(lines)


def read_player(word: str, arguments: argparse.Namespace) -> str | Range:
    """Read a player who needs a file, ``--plus`` or ``--ordering``; ``equity`` reads others."""
    if word.rstrip().endswith(","):
        raise ArgumentError("a range with spaces needs quotes around it")
    needs_plus = arguments.plus and game_named(arguments.game).hole_cards == 2
    if arguments.ordering is not None and "%" in word:
        return read_range(word, arguments)
    if word.startswith("@") or (salvage_cards(word)[1] and (needs_plus or os.path.isfile(word))):
        return read_range(word, arguments)
    return word
