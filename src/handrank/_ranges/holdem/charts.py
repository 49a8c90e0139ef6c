"""Reads a two-card range, which as a chart may begin with its own share of all hands."""

import re
from contextlib import suppress
from math import comb

from handrank._errors import RangeError
from handrank._ranges.store import ComboStore
from handrank._support import lazy_pattern

from ..notation import Notation, read_store
from ..saved import Table
from .terms import notation_of

_LABEL = lazy_pattern(
    r"""[\s\ufeff'"{]*(?P<percent>\d{1,3}(?P<decimals>\.\d{1,9})?)[ ]?%
    (?:\s*\((?P<bracketed>[^()]*)\)[\s,;'"}]*\Z | [ \t]*[:=](?=\s*\d*[A-Za-z+-]) | (?=[\s,;{]))""",
    re.VERBOSE,
)
_SLICE = lazy_pattern(r"(?<![^\s,;!-])(?<![:@] )[\d.]+ ?%(?! *[(:])")
_LABEL_TOLERANCE = 1.0  # in points


def read_holdem(
    source: str | Table, plus: str | None, ordering: tuple[str, ...] | None, *, short_deck: bool
) -> ComboStore:
    notation = notation_of(plus, short_deck, ordering)
    if isinstance(source, str) and "%" in source and (label := _LABEL.match(source)):
        hands = _labelled(label, notation, comb(36 if short_deck else 52, 2))
        if hands:
            return hands
    return read_store(source, notation)


def _labelled(label: re.Match[str], notation: Notation, every_hand: int) -> ComboStore | None:
    """Return the hands after a first percentage, if it is their share of all hands."""
    text, percent = label.string, label["percent"]
    terms = text[label.end() :] if label["bracketed"] is None else label["bracketed"]
    try:
        hands = read_store(terms, notation)
    except RangeError:  # Reading the whole text gives the error its true position.
        return None
    share = 100 * hands.total_weight() / every_hand
    if not hands or abs(share - float(percent)) > _LABEL_TOLERANCE or _SLICE.search(terms):
        return None
    otherwise = hands
    with suppress(RangeError):
        otherwise = hands if label["decimals"] else read_store(text, notation)
    if otherwise == hands:
        return hands
    if label["bracketed"] is None:
        meaning, spelling = "a slice", f"0%-{percent}%"
    else:
        meaning, spelling = "their weight", f"{int(percent) / 100}(...)"
    raise RangeError(
        f"{percent}% could be {meaning}, or a label for the hands after it, which are {share:.1f}% "
        f"of all. Leave out a label, or write it as {share:.1f}%; for {meaning}, write {spelling}"
    )
