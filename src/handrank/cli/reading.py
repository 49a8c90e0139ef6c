"""Tells how the reading of many hands is going: progress, refusals and a last line."""

import sys

from .._errors import HandrankError
from .._naming import counted
from .output import printable


def counts_text(read: int, refused: int) -> str:
    return f"{counted(read, 'hand')} read, {refused:,} refused"


def print_refusal(error: HandrankError) -> None:
    print(f"handrank: refused: {printable(str(error))}", file=sys.stderr)


def finish(read: int, refused: int, *notes: str) -> None:
    """The last line of a run, which is an error if anything was refused."""
    sys.stdout.flush()
    summary = ", ".join([counts_text(read, refused), *notes])
    if refused or not read:
        raise HandrankError(summary)
    print(printable(summary), file=sys.stderr)
