"""``handrank convert``: hand histories from any format into one."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from handrank._errors import ArgumentError, HandrankError

from ..options import Commands, add_command
from ..reading import Refusals, counts_text, finish
from ..render.output import print_json
from ..render.progress import progress_bar
from ..writing import check_output, check_outside_folders, refuse_to_overwrite, whole_file

if TYPE_CHECKING:
    from handrank.formats import FormatError
    from handrank.formats._excerpts import Excerpt
    from handrank.formats._files import Histories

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
    from handrank.formats._files import Histories

    output = arguments.output
    target = arguments.to or _BY_EXTENSION.get(Path(output).suffix.lower())
    if target is None:
        raise ArgumentError(f"end the output's name in {', '.join(_BY_EXTENSION)}, or give --to")
    conversion = _Conversion(Histories(arguments.inputs), target)
    check_output(output, arguments.inputs)
    check_outside_folders(output, arguments.inputs)
    if not arguments.force:
        refuse_to_overwrite(output)
    with (
        progress_bar(lambda: counts_text(conversion.read, conversion.refused)) as report,
        Refusals() as refusals,
    ):
        texts = conversion.texts(report, refusals)
        if (first := next(texts, None)) is not None:
            with (
                whole_file(output, overwrite=arguments.force) as draft,
                draft.open("w", encoding="utf-8", newline="") as file,
            ):
                file.writelines(chain([first], texts))
    read, refused = conversion.read, conversion.refused
    if arguments.json:
        written = {"output": output if read else None, "format": target}
        print_json({"read": read, "refused": refused, **written})
    finish(read, refused, f"written to {output}" if read else "nothing written")


class _Conversion:
    def __init__(self, histories: Histories, target: str) -> None:
        self.histories, self.target = histories, target
        self.read = self.refused = 0

    def texts(self, report: Callable[[float], None], refusals: Refusals) -> Iterator[str]:
        """The output, a hand at a time."""
        for found in self.histories.excerpts():
            text = found if isinstance(found, HandrankError) else self._converted(found)
            if not isinstance(text, str):
                self.refused += 1
                refusals.add(text)
            elif self.read and (many := _FOR_MANY.get(self.target)):
                raise ArgumentError(f"a .{self.target} file holds one hand: for more, use .{many}")
            else:
                self.read += 1
                yield text
            report(self.histories.fraction_read())

    def _converted(self, excerpt: Excerpt) -> str | FormatError:
        from handrank.formats import FormatError, json, phh, pokerstars
        from handrank.formats._excerpts import hand_or_error

        if isinstance(hand := hand_or_error(excerpt), FormatError):
            return hand
        module = {"json": json, "jsonl": json, "phh": phh, "phhs": phh}.get(self.target, pokerstars)
        try:
            text: str = (
                module.dumps(hand) if self.target in _FOR_MANY else module._write(hand, self.read)
            )
        except FormatError as error:
            return excerpt.refusal(hand, error.cause)
        return text
