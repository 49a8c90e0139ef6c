"""Parses the TOML of one hand."""

import re
import tomllib
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ._errors import FormatError

# Printable ASCII with no escapes, a decimal number, or a Boolean.
_SCALAR = re.compile(
    r""""[ !#-\[\]-~]*+"|'[ -&(-~]*+'|-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,20})?|true|false"""
)
_ITEM = rf"[ \n]*+(?>{_SCALAR.pattern})[ \n]*+"
_PLAIN_FIELD = re.compile(
    r"(?:(?:#[ -~]*+)?\n)*+([A-Za-z0-9_]++) = "
    rf"({_SCALAR.pattern}|\[(?:{_ITEM},)*+(?:{_ITEM})?[ \n]*+\])(?:\n++|\Z)"
)


def parse_table(text: str, name: str | None) -> dict[str, Any]:
    """Plain fields are read here, several times faster, and tomllib takes over at any other."""
    header = "" if name is None else f"[{name}]\n"
    given: dict[str, Any] = {}
    at = len(header)
    if text.startswith(header) and header.isascii():
        while (field := _PLAIN_FIELD.match(text, at)) and field[1] not in given:
            values = list(map(_value, _SCALAR.findall(field[2])))
            given[field[1]] = values if field[2][0] == "[" else values[0]
            at = field.end()
    if given:
        # The whole text is parsed again after a fault, so that the error has the right line.
        with suppress(ValueError):
            rest = _by_tomllib(header + text[at:], name) if text[at:] else {}
            if given.keys().isdisjoint(rest):
                return given | rest
    return _by_tomllib(text, name)


def _value(text: str) -> object:
    if text[0] in "\"'":
        return text[1:-1]
    if text[0] in "tf":
        return text == "true"
    return Decimal(text) if "." in text else int(text)


def _by_tomllib(text: str, name: str | None) -> dict[str, Any]:
    given = tomllib.loads(text, parse_float=_exact)
    if name is not None:
        if len(given) > 1:
            raise FormatError(f"the table [{name}] is followed by one that is not a hand")
        given = given[name]
    return given


def _exact(text: str) -> Decimal:
    if text.endswith("nan"):
        raise FormatError("a hand cannot hold nan: an unknown stack is inf")
    return Decimal(text)
