"""JSON's entry in the registry of formats."""

import re

from .._text import Format
from ._reader import split_json
from ._writer import write_json

_START = re.compile(r'\{\s*(["}]|$)|\[\s*([{\]]|$)')

JSON = Format("JSON", lambda line: bool(_START.match(line)), split_json, write_json, write_json)
