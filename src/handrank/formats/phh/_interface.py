"""PHH's entry in the registry of formats."""

import re

from .._saved_forms import fence_language
from .._text import Format
from ._splitting import TABLE_HEADER
from ._toml import split_phh, write_phh, write_phhs

_START = re.compile(rf"""["']?[\w-]+["']?\s*=(?!=)|{TABLE_HEADER.pattern}""")
_FRESH_START = re.compile(rb"\n(\[\d+\])\r?\n")

PHH = Format(
    "PHH",
    lambda line: bool(_START.match(line)) or fence_language(line) in ("toml", "phh", "phhs"),
    split_phh,
    write_phh,
    write_phhs,
    _FRESH_START,
    hides_starts=lambda data: b'"""' in data or b"'''" in data,
    after_comments=True,
)
