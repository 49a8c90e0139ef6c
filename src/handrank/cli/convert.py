"""``handrank convert``: hand histories from any format into one."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from .._errors import ArgumentError
from .options import Commands, add_command
from .output import print_json
from .reading import Reading
from .writing import check_output, check_outside_folders, refuse_to_overwrite, whole_file

if TYPE_CHECKING:
    from ..table import Hand

_BY_EXTENSION = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".phh": "phh",
    ".phhs": "phhs",
    ".txt": "pokerstars",
}
# The formats that hold one hand, each with its form for many.
_FOR_MANY = {"json": "jsonl", "phh": "phhs"}


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "convert", "write hand histories in another format", run)
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a file or folder of hands")
    parser.add_argument("output", metavar="OUTPUT", help=f"ends in {', '.join(_BY_EXTENSION)}")
    parser.add_argument(
        "--to", choices=list(_BY_EXTENSION.values()), help="the format, whatever the extension"
    )
    parser.add_argument("--force", action="store_true", help="replace OUTPUT if it exists")


def run(arguments: argparse.Namespace) -> None:
    output = arguments.output
    target = arguments.to or _BY_EXTENSION.get(Path(output).suffix.lower())
    if target is None:
        raise ArgumentError(f"end the output's name in {', '.join(_BY_EXTENSION)}, or give --to")
    with Reading(arguments.inputs) as reading:
        check_output(output, arguments.inputs)
        check_outside_folders(output, arguments.inputs)
        if not arguments.force:
            refuse_to_overwrite(output)
        pieces = _pieces(reading, target)
        if (first := next(pieces, None)) is not None:
            with (
                whole_file(output, overwrite=arguments.force) as draft,
                draft.open("w", encoding="utf-8", newline="") as file,
            ):
                file.writelines(chain([first], pieces))
    if arguments.json:
        written = {"output": output if reading.read else None, "format": target}
        print_json({"read": reading.read, "refused": reading.refused, **written})
    reading.finish(f"written to {output}" if reading.read else "nothing written")


def _pieces(reading: Reading, target: str) -> Iterator[str]:
    """The text of the output; none at all if no hand can be written."""
    from ..formats import FormatError, json, phh, pokerstars

    module = {"json": json, "jsonl": json, "phh": phh, "phhs": phh}.get(target, pokerstars)

    def writable() -> Iterator[Hand]:
        # An error inside the stream would end it, so each hand is tried alone first.
        for hand in reading:
            try:
                module.dumps(hand)
            except FormatError as error:
                reading.refuse(hand, error.cause)
            else:
                yield hand

    hands = writable()
    if (first := next(hands, None)) is None:
        return
    if target not in _FOR_MANY:
        yield from module._write_many(chain([first], hands))
    elif next(hands, None) is None:
        yield module.dumps(first).rstrip("\n") + "\n"
    else:
        raise ArgumentError(f"a .{target} file holds one hand: for more, use .{_FOR_MANY[target]}")
