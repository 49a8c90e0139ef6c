"""A hand as one flat JSON object with camelCase names; many as JSON Lines or an array."""

import json
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any, NoReturn

from handrank._errors import quote
from handrank.table import Hand
from handrank.table._hand import FIELD_DEFAULTS, stored_hand
from handrank.table._money import UNKNOWN_STACK, exact_arithmetic

from ._errors import FormatError
from ._excerpts import Excerpt, Excerpts, only_hand
from ._json_objects import objects
from ._limits import LONGEST_HAND, TOO_LONG, Lines, lines_of
from ._places import lines_down
from ._reconciling import differs, reconcile
from ._writing import join_hands

__all__ = ["dumps", "loads"]

_PRIVATE = ("intents", "inactive", "dead_blinds", "venue_ids")
_KEYS = {
    name: "_" * (name in _PRIVATE) + re.sub("_(.)", lambda found: found[1].upper(), name)
    for name in FIELD_DEFAULTS
    if name != "extras"
}
_NAMES = {key: name for name, key in _KEYS.items()}
_STACKS = ("starting_stacks", "finishing_stacks")
# Holds the extras whose names would be taken for fields.
_EXTRAS = "_extras"
_RESULT_DIFFERS = "_resultDiffers"
_RESERVED = {*_KEYS, *_NAMES, _EXTRAS, _RESULT_DIFFERS}


def loads(text: str) -> Hand:
    """Read one hand. For a file of many, use ``formats.read``."""
    return only_hand(_cut(lines_of(text)))


def dumps(hands: Hand | Iterable[Hand]) -> str:
    """Write a hand, or each of many, as one line."""
    return join_hands(hands, _write)


def _cut(lines: Lines) -> Excerpts:
    for found in objects(lines):
        if isinstance(found, FormatError):
            yield found
        else:
            line, text = found
            yield Excerpt(line, len(text), partial(_parsed, line, text))


@exact_arithmetic
def _parsed(line: int, text: str) -> Hand:
    given: dict[str, Any] = {}
    try:
        given = _DECODER.decode(text)
        return _hand(given)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg}: column {error.colno}"
        raise FormatError(cause, line + error.lineno - 1) from None
    except ArithmeticError:
        raise FormatError("a number is out of range", line) from None
    except (ValueError, TypeError) as error:
        cause = str(error)
        if not isinstance(error, FormatError):
            cause = re.sub(r"(?<!')\b[a-z]+(_[a-z]+)+\b", lambda m: _KEYS.get(m[0], m[0]), cause)
        raise FormatError(cause, line + lines_down(text, cause, given.get("actions"))) from None


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise FormatError(f"the key {quote(key)} appears twice")
        found[key] = value
    return found


def _refuse_constant(name: str) -> NoReturn:
    raise FormatError(f"JSON has no {name}: an unknown stack is null")


_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=_refuse_constant, object_pairs_hook=_without_duplicates
)


def _hand(given: dict[str, Any]) -> Hand:
    fields, extras = {}, {}
    for key, value in given.items():
        if key in _NAMES:
            if value is not None:
                fields[_NAMES[key]] = value
        elif key in _KEYS:
            raise FormatError(f"{key} is written {_KEYS[key]} in JSON")
        elif key == _EXTRAS and isinstance(value, dict):
            extras.update(value)
        elif key != _RESULT_DIFFERS:
            extras[key] = value
    if "starting_stacks" not in fields:
        raise FormatError("this object is not a hand: it has no startingStacks")
    for name in _STACKS:
        if isinstance(fields.get(name), list):
            fields[name] = [UNKNOWN_STACK if stack is None else stack for stack in fields[name]]
    hand = stored_hand(fields | {"extras": extras})
    if given.get(_RESULT_DIFFERS) is not True:
        reconcile(hand)
    return hand


@exact_arithmetic
def _write(hand: Hand, _index: int) -> str:
    text = _text(_object(hand))
    if len(text) > LONGEST_HAND:
        raise FormatError(TOO_LONG)
    return text + "\n"


def _object(hand: Hand) -> dict[str, Any]:
    given, fields = hand._given_fields(), hand._fields()
    for name in _STACKS:
        fields[name] = [None if stack == UNKNOWN_STACK else stack for stack in fields[name] or ()]
    always = ("players", "starting_stacks", "antes", "actions")
    found = {key: fields[name] for name, key in _KEYS.items() if name in given or name in always}
    if differs(hand):
        found[_RESULT_DIFFERS] = True
    for key, value in hand.extras.items():
        (found.setdefault(_EXTRAS, {}) if key in _RESERVED else found)[key] = value
    return found


def _text(value: object) -> str:
    """The standard encoder cannot write a Decimal as a number."""
    if value is None or isinstance(value, str | int):
        return json.dumps(value)
    if isinstance(value, Decimal) and value.is_finite():
        digits = str(value)
        return f"{digits}.0" if digits.lstrip("-").isdigit() else digits
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_text(key)}: {_text(item)}' for key, item in value.items())}}}"
    raise FormatError(f"JSON cannot express {quote(value)}, which is in the hand's extras")
