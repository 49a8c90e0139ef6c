"""JSON's entry in the registry of formats."""

import re

from .._saved_forms import fence_language
from .._text import Format
from ._reader import split_json
from ._writer import write_json

_START = re.compile(r'\{\s*(["}]|$)|\[\s*([{\]]|$)')


def _is_first_line(line: str) -> bool:
    return bool(_START.match(line)) or fence_language(line) in ("json", "jsonl", "ndjson")


JSON = Format("JSON", _is_first_line, split_json, write_json, write_json)
