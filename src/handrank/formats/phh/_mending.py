"""Puts what PHH allows, and a Hand does not, into the form that a Hand takes."""

import re
from collections.abc import Iterator
from typing import Any

from handrank.table._interface import UNKNOWN_STACK, Fields

from .._saved_forms import without_float_marks

_LINE_BREAKS = re.compile("[\n\v\f\r\x85\u2028\u2029]+")


def mended(given: Fields) -> Fields:
    """The fields with each text on one line, distinct names, and no endless time limit."""
    fields = given | {
        name: list(map(_one_line, value)) if isinstance(value, list) else _one_line(value)
        for name in ("actions", "players", "venue", "table", "hand")
        if (value := given.get(name)) is not None
    }
    names = fields.get("players")
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        fields["players"] = _told_apart(names)
    if fields.get("time_limit") == UNKNOWN_STACK:
        del fields["time_limit"]
    return without_float_marks(fields)


def with_dead_blind(fields: Fields) -> Iterator[Fields]:
    """Each reading in which a newcomer posted a dead small blind beside a live big one.

    HandHQ's files keep only one of the two posts, and ``finishing_stacks`` shows the other.
    """
    blinds = fields.get("blinds_or_straddles") or []
    if "finishing_stacks" in fields and len(blinds) > 2:
        for seat in [seat for seat, blind in enumerate(blinds) if blind < 0]:
            live, dead = list(blinds), list(fields["antes"])
            live[seat] = -blinds[1]
            dead[seat] += blinds[0]
            yield fields | {"blinds_or_straddles": live, "antes": dead}


def _one_line(text: Any) -> Any:
    return _LINE_BREAKS.sub(" ", text.strip("\r\n")) if isinstance(text, str) else text


def _told_apart(names: list[str]) -> list[str]:
    """The names, with the second "Anon" as "Anon (2)"."""
    taken, counts, distinct = set(names), dict.fromkeys(names, 0), []
    for name in names:
        counts[name] += 1
        while name and counts[name] > 1 and f"{name} ({counts[name]})" in taken:
            counts[name] += 1
        distinct.append(f"{name} ({counts[name]})" if name and counts[name] > 1 else name)
    return distinct
