"""Shows the library's warnings as a command should: one line each, with no source code."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from handrank._errors import HandrankWarning

from .output import printable


@contextmanager
def warnings_as_lines() -> Iterator[None]:
    with warnings.catch_warnings():
        print_warnings_as_lines()
        yield


def print_warnings_as_lines() -> None:
    """Print each distinct ``HandrankWarning`` once. Other warnings are left to Python."""
    said: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if not issubclass(category, HandrankWarning):
            show_other(message, category, *place, **more)
        elif str(message) not in said:
            said.add(str(message))
            print(f"handrank: warning: {printable(str(message))}", file=sys.stderr)

    # Python's own settings could turn a warning into a traceback.
    warnings.simplefilter("always", HandrankWarning)
    warnings.showwarning = show
