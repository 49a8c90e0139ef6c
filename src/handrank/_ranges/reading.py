"""Checks the options of a range, and hands what it is made from to the right reader."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from handrank._cards import Game, game_named
from handrank._errors import ArgumentError, CardCountError, GameError, RangeError, quote
from handrank._ranges.store import ComboStore
from handrank._support import lazy_pattern

from .holdem import check_ordering, read_holdem
from .letters import CARD, simplified
from .omaha import Ordering, class_names, omaha_size, read_omaha
from .saved import Table, source_of_text
from .with_clause import condition_hint, split_condition

OMAHA_HINT = '. If this is Omaha, pass game="omaha"'
_STARTS_AS_OMAHA = r"\s*(?:\(?(?:[2-9TJQKA][cdhs]?|[*x])\)?){4,6}(?:ds|ss|r)?\s*(?:,|$)"
_FOUR_SPACED_CARDS = rf"{CARD}(?:[ \t]+{CARD}){{3}}"
_CARDS = lazy_pattern("(?:[2-9TJQKA][cdhs])+")


class Reading(NamedTuple):
    """How a range reads text: its own, and any that stands beside it in an operation."""

    game: str
    syntax: str = "standard"
    plus: str | None = None
    ordering: tuple[str, ...] | None = None


def checked_reading(
    rules: Game,
    syntax: str,
    plus: Literal["kicker", "connectors"] | None,
    ordering: Ordering | None,
) -> Reading:
    if plus not in (None, "kicker", "connectors"):
        raise ArgumentError(f"plus must be 'kicker' or 'connectors', not {quote(plus)}")
    if syntax not in ("standard", "generic"):
        raise ArgumentError(f"syntax must be 'standard' or 'generic', not {quote(syntax)}")
    if ordering is not None and not rules.board_cards:
        raise ArgumentError("ordering= is for the slices of hold'em and Omaha")
    if not rules.board_cards and syntax != "generic":
        raise GameError(
            f"{rules.name} has no ranges but in syntax='generic': give cards, or 'random'"
        )
    names = None if ordering is None else class_names(ordering)
    if names is not None and not rules.two_must_play:
        check_ordering(names)
    return Reading(rules.name, syntax, plus, names)


def checked_hole_cards(hole_cards: int, rules: Game) -> int:
    if isinstance(hole_cards, bool) or not hasattr(hole_cards, "__index__"):
        raise TypeError(f"hole_cards must be a whole number, not {quote(hole_cards)}")
    # In stud and draw games, a range may describe only the cards that are held so far.
    least = rules.hole_cards if rules.board_cards else 1
    most = rules.max_hole_cards if rules.two_must_play else rules.hole_cards
    if not least <= hole_cards <= most:
        sizes = f"{least} to {most}" if least < most else most
        raise CardCountError(f"a hand of {rules.spelling} has {sizes} cards, not {hole_cards}")
    return int(hole_cards)


def read_source(
    source: str | Table, rules: Game, reading: Reading, hand_size: int | None
) -> ComboStore:
    """Return the hands of a range's text, or of a table of them."""
    try:
        return _read_source(source, rules, reading, hand_size)
    except RangeError as error:
        _explain_condition(error, source)
        raise


def _read_source(
    source: str | Table, rules: Game, reading: Reading, hand_size: int | None
) -> ComboStore:
    if reading.syntax == "generic" and not (rules.board_cards and _lists_whole_hands(source)):
        from .generic import read_generic

        return read_generic(source, rules, hand_size, reading.ordering)
    try:
        if rules.two_must_play:
            return read_omaha(source, hand_size or omaha_size(source), reading.ordering, rules.name)
        return read_holdem(source, reading.plus, reading.ordering, short_deck=bool(rules.lowest_id))
    except RangeError as error:
        _add_hint(error, source, rules, hand_size)
        raise


def omaha_hand_size(text: str) -> int:
    """Return how many cards the hands of an Omaha range in our own syntax have."""
    source = source_of_text(text)
    try:
        return omaha_size(source)
    except RangeError as error:
        _add_hint(error, source, game_named("omaha"), None)
        _explain_condition(error, source)
        raise


def _lists_whole_hands(source: str | Table) -> bool:
    """Say whether it is a table of nothing but cards, which mean the same in both syntaxes."""
    return isinstance(source, Table) and all(map(_CARDS.fullmatch, source.hands))


def _add_hint(error: RangeError, source: str | Table, rules: Game, hand_size: int | None) -> None:
    """Add to an error that its text looks like Omaha, or like the generic syntax."""
    from .generic import generic_hint

    text = source if isinstance(source, str) else source.hands[0]
    hint = generic_hint(text, rules, hand_size)
    if not hint and rules.name == "holdem" and _looks_like_omaha(simplified(text)[0]):
        hint = OMAHA_HINT
    error.args = (f"{error}{hint}",)


def _explain_condition(error: RangeError, source: str | Table) -> None:
    """Reword an error whose cause is a condition, which no ``Range`` can hold."""
    if not isinstance(source, str):
        return
    condition = split_condition(source)[1]
    if condition is None:
        error.args = (f"{error}{condition_hint(source)}",)
        return
    cause = (
        f"{quote(condition)} is a condition, and there is no board to judge it on: give the text "
        "to a call that takes a board, such as equity or board_hits"
    )
    error.args = (f"{error}. {cause}" if condition == source.strip() else cause,)


def _looks_like_omaha(text: str) -> bool:
    return bool(re.match(_STARTS_AS_OMAHA, text, re.I) or re.search(_FOUR_SPACED_CARDS, text))
