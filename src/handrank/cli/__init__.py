"""The ``handrank`` command. Its options and JSON are public; its Python names are not."""

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from handrank import __version__
from handrank._errors import HandrankError

from .options import refuse_lost_values, refuse_unquoted_cards
from .reading import PartlyRefused
from .render.output import printable
from .render.warning_lines import warnings_as_lines

_COMMANDS = ("rank", "showdown", "equity", "icm", "range", "replay", "convert", "stats")
_BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="handrank", description="Rank and compare poker hands.")
    parser.add_argument("--version", action="version", version=f"handrank {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    words = list(sys.argv[1:] if argv is None else argv)
    # A command loads its part of the library, so the others are left out.
    for name in [word for word in words[:1] if word in _COMMANDS] or _COMMANDS:
        import_module(f".commands.{name}", __name__).add_to(commands)
    if not words:
        parser.print_help()
        return 0
    # Subparsers cannot take hands on both sides of an option unless called directly.
    if words and words[0] in commands.choices:
        arguments = commands.choices[words[0]].parse_intermixed_args(words[1:])
    else:
        arguments = parser.parse_args(words)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings_as_lines():
            refuse_lost_values(words)
            refuse_unquoted_cards(words, arguments)
            arguments.run(arguments)
        sys.stdout.flush()
    except PartlyRefused:
        return _BAD_INPUT
    except HandrankError as error:
        message = str(error).replace('pass syntax="generic"', "add --syntax generic")
        return _refuse(
            re.sub(r'game="([\w-]+)"', r"--game \1", message.replace("pass game=", "add game="))
        )
    except OSError as error:
        if _is_closed_pipe(error):
            _finish_output()
            return _PIPE_CLOSED
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    # Windows gives EINVAL for a closed pipe, and for a bad file name, which the error then holds.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _finish_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again on exit, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse(message: str) -> int:
    _finish_output()
    print(f"handrank: error: {printable(message)}", file=sys.stderr)
    return _BAD_INPUT
