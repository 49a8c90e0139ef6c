"""Parses the TOML of one hand."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from ._errors import FormatError

# Printable ASCII with no escapes.
_STRING = re.compile(r""""([ !#-\[\]-~]*+)"|'([ -&(-~]*+)'""")
_ITEM = rf"[ \n]*+(?:{_STRING.pattern})[ \n]*+"
_PLAIN_ACTIONS = re.compile(rf"\nactions = (\[(?:{_ITEM},)*+(?:{_ITEM})?[ \n]*+\])")
_OTHER_SCOPE = re.compile(r"""\n[ \t]*\[|'''|\"\"\"""")


def parse_table(text: str, name: str | None) -> dict[str, Any]:
    """Most of tomllib's time would go on the actions, so a plain list of them is lifted out."""
    plain = _PLAIN_ACTIONS.search(text)
    if plain and _OTHER_SCOPE.search(text, 0, plain.start()):
        plain = None
    if plain:
        line_ends = "\n" * plain[1].count("\n")
        text = f"{text[: plain.start(1)]}[{line_ends}]{text[plain.end(1) :]}"
    given = tomllib.loads(text, parse_float=_exact)
    if name is not None:
        if len(given) > 1:
            raise FormatError(f"the table [{name}] is followed by one that is not a hand")
        given = given[name]
    if plain:
        given["actions"] = [double or single for double, single in _STRING.findall(plain[1])]
    return given


def _exact(text: str) -> Decimal:
    if text.endswith("nan"):
        raise FormatError("a hand cannot hold nan: an unknown stack is inf")
    return Decimal(text)
