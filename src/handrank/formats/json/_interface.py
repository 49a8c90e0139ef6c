"""JSON's entry in the registry of formats."""

import re

from .._saved_forms import fence_language
from .._text import Format
from ._reader import split_json
from ._writer import write_json

_START = re.compile(r'\{\s*(["}]|$)|\[\s*([{\]]|$)')
_FRESH_START = re.compile(rb'\}\r?\n(\{[ \t]*+["\r\n])')
_ARRAY_FIRST = re.compile(rb"[^{\[]*+\[")
_ARRAY_AFTER = re.compile(rb"\}[^\"{}\[\]]*+\[")


def _opens_array(data: bytearray) -> object:
    """The splitter must see both ends of an array of hands."""
    return _ARRAY_FIRST.match(data) or _ARRAY_AFTER.search(data)


def _is_first_line(line: str) -> bool:
    return bool(_START.match(line)) or fence_language(line) in ("json", "jsonl", "ndjson")


JSON = Format(
    "JSON", _is_first_line, split_json, write_json, write_json, _FRESH_START, _opens_array
)
