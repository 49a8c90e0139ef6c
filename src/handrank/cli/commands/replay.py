"""``handrank replay``: one hand, street by street."""

from __future__ import annotations

import argparse
import os
import sys
from typing import TYPE_CHECKING

from handrank._errors import ArgumentError, quote
from handrank._support import counted

from ..options import Commands, add_command
from ..render.output import print_json

if TYPE_CHECKING:
    from handrank.table import Hand


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "replay", "show a hand street by street", run)
    parser.add_argument("input", metavar="INPUT", help="a file or folder of hands")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--hand", metavar="NUMBER", help="the hand with this number")
    which.add_argument("--index", type=int, metavar="N", help="the Nth hand, counting from 1")


def run(arguments: argparse.Namespace) -> None:
    from ..render.story_json import story_json
    from ..render.story_text import print_story

    os.stat(arguments.input)
    more = False
    if arguments.hand is not None:
        hand = _numbered(arguments.input, arguments.hand)
    elif arguments.index is not None and arguments.index < 1:
        raise ArgumentError("--index counts from 1")
    else:
        hand, more = _at_position(arguments.input, arguments.index or 1)
    (print_json if arguments.json else print_story)(story_json(hand))
    if more and arguments.index is None:
        sys.stdout.flush()
        print("This is the first hand: choose another with --hand or --index.", file=sys.stderr)


def _at_position(path: str, wanted: int) -> tuple[Hand, bool]:
    """Also whether more follow. Unreadable hands have positions too."""
    from handrank import formats

    position, found = 0, None

    def on_error(error: formats.FormatError) -> None:
        nonlocal position
        position += 1
        if position == wanted:
            raise error

    for hand in formats.read(path, on_error=on_error):
        position += 1
        if position > wanted:
            break
        if position == wanted:
            found = hand
    if found is None:
        raise ArgumentError(f"{path} has {'only ' * bool(position)}{counted(position, 'hand')}")
    return found, position > wanted


def _numbered(path: str, number: str) -> Hand:
    from handrank import formats

    refused, first = 0, ""

    def on_error(error: formats.FormatError) -> None:
        nonlocal refused, first
        refused, first = refused + 1, first or str(error)

    for hand in formats.read(path, on_error=on_error):
        if hand.hand is not None and str(hand.hand) in (number, number.removeprefix("#")):
            return hand
    doubt = f"; {refused:,} could not be read, the first being {first}" if refused else ""
    raise ArgumentError(f"{path} has no hand numbered {quote(number)}{doubt}")
