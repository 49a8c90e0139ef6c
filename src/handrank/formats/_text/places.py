"""Finds the line of a hand's text that an error is about."""

import re
from collections.abc import Mapping
from typing import Any

from handrank._errors import blamed
from handrank.table._interface import fields_named_in

from .._errors import FormatError


def _lines_down(text: str, key: str | None, index: int | None, entries: object) -> int:
    """How far below the first line a key is, or the entry at an index of its list; else 0."""
    if key is None:
        return 0
    found = re.search(rf'^[ \t]*{key}[ \t]*=|"{key}"[ \t]*:', text, re.MULTILINE)
    at = found.end() if found else 0
    if index is not None and isinstance(entries, list):
        for entry in entries[: index + 1]:
            if (start := text.find(str(entry), at)) >= 0:
                at = start + len(str(entry))
    return text.count("\n", 0, at)


def placed(
    error: Exception, text: str, first_line: int, given: Mapping[str, Any], keys: Mapping[str, str]
) -> FormatError:
    """An error about a hand's fields, at its line, and with fields called by the format's keys."""
    cause, fields = str(error), fields_named_in(error)
    for field in fields:
        cause = cause.replace(field, keys.get(field, field), 1)
    key = keys.get(fields[0], fields[0]) if fields else None
    down = _lines_down(text, key, blamed(error)[1], given.get(key or ""))
    return FormatError(cause, first_line + down)
