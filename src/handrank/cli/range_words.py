"""Hands and ranges as the command line takes them: written out, or as ``@file``."""

import argparse

from .._core.cards import salvage_cards
from .._errors import RangeError, naming
from .._ranges.notation import LONGEST_TEXT
from .._ranges.range import Range
from .._text_files import numbered_lines


def add_plus(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plus", choices=("kicker", "connectors"), help="what T9s+ means")


def read_range(word: str, arguments: argparse.Namespace) -> Range:
    if not word.startswith("@"):
        return Range(word, plus=arguments.plus)
    path, lines, length = word[1:], [], 0
    with open(path, "rb") as file:
        for _, line in numbered_lines(file, path):
            lines.append(line.partition("#")[0])
            length += len(line) + 1
            if length > LONGEST_TEXT:
                raise RangeError(f"{path} is over {LONGEST_TEXT:,} characters")
    with naming(path):
        hands = Range("\n".join(lines), plus=arguments.plus)
        if not hands:
            raise RangeError("the range is empty")
    return hands


def read_player(word: str, arguments: argparse.Namespace) -> str | Range:
    """Leave plain cards for ``equity`` to read, since they may be a part-hand."""
    return read_range(word, arguments) if word.startswith("@") or salvage_cards(word)[1] else word
