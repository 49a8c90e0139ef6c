"""Checks a hand's fields, and gives each its one canonical form."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from handrank._core.record import normalise_if_plain
from handrank._errors import ArgumentError, quote
from handrank._support import whole_number

from .._errors import RecordError, about, wrong_type, wrong_value
from .._rules import (
    FAMILIES,
    FIXED_LIMIT,
    HOUSE_RULES,
    MAX_RESULT,
    MAX_SEATS,
    MAX_STACK,
    UNKNOWN_STACK,
    VARIANTS,
    Variant,
    as_money,
    exact_arithmetic,
    has_control_characters,
    money_text,
)
from .clock import MAX_TIMESTAMP
from .frozen import FrozenMap, frozen

Fields = dict[str, Any]

NO_EXTRAS = FrozenMap()
MAX_ACTIONS = 10_000
_MAX_TEXT_LENGTH = 1000
_MAX_RUN_OUTS = 4
_MAX_ID = 2**256
_AMOUNTS = ("min_bet", "small_bet", "big_bet", "bring_in", "betting_cap", "chip", "time_limit")
_RAKE_SETTINGS = ("rake_percentage", "rake_cap")
_TEXTS = ("venue", "currency", "time", "time_zone", "author")
_IDS = ("game_id", "table", "hand", "seed")


def checked_text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(field, f"must be text, not {quote(value)}")
    if len(value) > _MAX_TEXT_LENGTH or has_control_characters(value):
        raise wrong_value(field, f"must be one line of at most {_MAX_TEXT_LENGTH:,} characters")
    return value


def _integer(least: int, most: int) -> Callable[[object, str], int]:
    def check(value: object, field: str) -> int:
        try:
            return whole_number(value, field, least, most)
        except ArgumentError as error:
            raise about(RecordError(str(error)), field) from None
        except TypeError as error:
            raise about(error, field) from None

    return check


def identifier(value: object, field: str) -> int | str | None:
    if value is None or isinstance(value, str):
        return value and checked_text(value, field)
    return _integer(-_MAX_ID, _MAX_ID)(value, field)


def _sequence(value: Any, field: str, most: int) -> tuple[Any, ...]:
    if type(value) not in (tuple, list):
        if isinstance(value, str | bytes | Mapping | set) or not isinstance(value, Iterable):
            raise wrong_type(field, f"must be a list, not {quote(value)}")
        value = list(islice(value, most + 1))
    if len(value) > most:
        raise wrong_value(field, f"has over {most:,} entries")
    return tuple(value)


def _stack(value: object, field: str) -> Any:
    return as_money(value, field, unknown=True, most=MAX_STACK)


def _finishing_stack(value: object, field: str) -> Any:
    return as_money(value, field, unknown=True, most=MAX_RESULT)


def _amount_won(value: object, field: str) -> Any:
    return as_money(value, field, most=MAX_RESULT)


# How to check an entry, and what fills the array when it is left out.
PER_PLAYER: dict[str, tuple[Callable[[object, str], Any], Any]] = {
    "players": (checked_text, ""),
    "starting_stacks": (_stack, None),
    "blinds_or_straddles": (lambda value, field: as_money(value, field, signed=True), 0),
    "antes": (as_money, 0),
    "intents": (_integer(0, 3), 0),
    "inactive": (_integer(0, 2), 0),
    "dead_blinds": (lambda value, field: as_money(value, field, most=MAX_STACK), 0),
    "seats": (_integer(0, 100), None),
    "venue_ids": (identifier, None),
    "finishing_stacks": (_finishing_stack, None),
    "winnings": (_amount_won, None),
}


def normalise(fields: Fields) -> None:
    """Check the fields one by one and against each other, replacing them in place."""
    if not normalise_if_plain(fields, VARIANTS):
        normalise_in_full(fields)
        return
    if type(fields["house_rules"]) is not tuple or fields["house_rules"]:
        fields["house_rules"] = _house_rules(fields["house_rules"])
    if fields["extras"] is not NO_EXTRAS:
        fields["extras"] = _extras(fields["extras"])
    if fields["finishing_stacks"] is not None:
        _check_result(fields)


@exact_arithmetic
def normalise_in_full(fields: Fields) -> None:
    """Do the same for any values at all, and name whatever is wrong."""
    variant = VARIANTS.get(checked_text(fields["variant"], "variant"))
    if variant is None:
        raise wrong_value(
            "variant",
            f"{quote(fields['variant'])} is unknown: it is N, P or F (stud only F) "
            f"followed by one of {', '.join(FAMILIES)}",
        )
    _normalise_arrays(fields)
    for names, check in (
        (_AMOUNTS + _RAKE_SETTINGS, as_money),
        (("total_pot",), _amount_won),
        (_TEXTS, checked_text),
        (_IDS, identifier),
    ):
        for name in names:
            if fields[name] is not None:
                fields[name] = check(fields[name], name)
    if fields["rake"] is not None:  # In a recorded result, a cash-out can cost the house money.
        signed = bool(fields["finishing_stacks"])
        fields["rake"] = as_money(fields["rake"], "rake", signed=signed, most=MAX_RESULT)
    count = len(fields["players"])
    if not count and fields["button"] is not None:
        raise wrong_value("button", "needs a player to be on")
    limits = {"button": (0, count - 1), "seat_count": (2, 100), "timestamp": (0, MAX_TIMESTAMP)}
    for name, (least, most) in limits.items():
        if fields[name] is not None:
            fields[name] = _integer(least, most)(fields[name], name)
    fields["run_outs"] = _integer(1, _MAX_RUN_OUTS)(fields["run_outs"], "run_outs")
    fields["actions"] = _sequence(fields["actions"], "actions", MAX_ACTIONS)
    fields["stakes"] = tuple(
        as_money(a, "stakes") for a in _sequence(fields["stakes"], "stakes", 4)
    )
    fields["house_rules"] = _house_rules(fields["house_rules"])
    fields["extras"] = _extras(fields["extras"])
    if not isinstance(fields["ante_trimming"], bool):
        raise wrong_type(
            "ante_trimming", f"must be true or false, not {quote(fields['ante_trimming'])}"
        )
    _check_betting(fields, variant)
    _check_players(fields, variant)
    _check_result(fields)


def _normalise_arrays(fields: Fields) -> None:
    fields["starting_stacks"] = _sequence(fields["starting_stacks"], "starting_stacks", MAX_SEATS)
    count = len(fields["starting_stacks"])
    for name, (check, filler) in PER_PLAYER.items():
        if fields[name] is None and filler is None:
            continue
        given = _sequence(() if fields[name] is None else fields[name], name, MAX_SEATS)
        if not given and filler is not None:
            fields[name] = (filler,) * count
        elif len(given) != count:
            raise wrong_value(
                name,
                f"has {len(given)} entries, but starting_stacks has {count}",
                "starting_stacks",
            )
        else:
            fields[name] = tuple([check(value, name) for value in given])


def _extras(given: object) -> FrozenMap:
    if not isinstance(given, Mapping):
        raise wrong_type("extras", f"must be a mapping, not {quote(given)}")
    extras: FrozenMap = frozen(given)
    return extras or NO_EXTRAS


def _house_rules(given: object) -> tuple[str, ...]:
    rules = _sequence(given, "house_rules", len(HOUSE_RULES))
    for rule in rules:
        if rule not in HOUSE_RULES:
            raise wrong_value(
                "house_rules", f"has {quote(rule)}: choose from {', '.join(HOUSE_RULES)}"
            )
    return tuple(sorted(set(rules)))


def _check_betting(fields: Fields, variant: Variant) -> None:
    limit = variant.structure == FIXED_LIMIT
    needed = {
        "min_bet": not limit,
        "small_bet": limit,
        "big_bet": limit,
        "bring_in": variant.is_stud,
    }
    for name, wanted in needed.items():
        if wanted and not fields[name]:
            raise wrong_value(
                name, f"is needed for the variant {variant.code}, and must be above 0"
            )
        if not wanted and fields[name] is not None:
            raise wrong_value(name, f"does not belong to the variant {variant.code}")
    for name in ("betting_cap", "chip", "time_limit"):
        if fields[name] == 0:
            raise wrong_value(name, "must be above 0, or left out")
    if limit and fields["small_bet"] > fields["big_bet"]:
        raise wrong_value("small_bet", "is more than big_bet", "big_bet")
    if variant.is_stud and any(fields["blinds_or_straddles"]):
        raise wrong_value("blinds_or_straddles", "does not belong to a stud game")
    if variant.is_stud and fields["bring_in"] >= fields["small_bet"]:
        raise wrong_value("bring_in", "must be less than small_bet", "small_bet")
    if (fields["rake_percentage"] or 0) > 1:
        raise wrong_value("rake_percentage", "is a fraction from 0 to 1, such as 0.05")
    if fields["run_outs"] > 1:
        cards = fields["inactive"].count(0) * variant.streets[0].down + 5 * fields["run_outs"]
        if not variant.has_board or cards > 52 - variant.game.lowest_id:
            raise wrong_value(
                "run_outs", "above 1 needs a game with a board, and cards enough for each"
            )


def _check_players(fields: Fields, variant: Variant) -> None:
    count = len(fields["players"])
    if count > min(variant.max_players, fields["seat_count"] or count):
        limit = min(variant.max_players, fields["seat_count"] or count)
        raise wrong_value("players", f"has {count} entries, but the table seats {limit}")
    for name in ("players", "seats", "venue_ids"):
        given = [value for value in fields[name] or () if value not in ("", None)]
        if len(set(given)) < len(given):
            twice = next(value for value in given if given.count(value) > 1)
            raise wrong_value(name, f"has {quote(twice)} twice")
    if fields["seats"] and max(fields["seats"]) > (fields["seat_count"] or 100):
        raise wrong_value(
            "seats",
            f"has {max(fields['seats'])}, but seat_count is {fields['seat_count']}",
            "seat_count",
        )
    if sum([stack for stack in fields["starting_stacks"] if stack <= MAX_STACK]) > MAX_STACK:
        raise wrong_value("starting_stacks", f"must come to at most {MAX_STACK:,} in all")
    playable = fields["inactive"].count(0) > 1
    for seat, inactive in enumerate(fields["inactive"]):
        if not inactive and not fields["starting_stacks"][seat]:
            raise wrong_value("starting_stacks", f"must be above 0 for p{seat + 1}, who is active")
        if inactive and playable and fields["blinds_or_straddles"][seat]:
            raise wrong_value(
                "blinds_or_straddles", f"has a blind for p{seat + 1}, who is inactive"
            )


@exact_arithmetic
def _check_result(fields: Fields) -> None:
    finishing, starting, rake = (
        fields["finishing_stacks"],
        fields["starting_stacks"],
        fields["rake"],
    )
    if finishing is None or UNKNOWN_STACK in starting:
        return
    gone = sum(starting) - sum(finishing)
    if gone < 0 if rake is None else gone != rake:
        raise wrong_value(
            "finishing_stacks",
            f"sum to {money_text(sum(finishing))}, but starting_stacks less "
            f"the rake are {money_text(sum(starting) - (rake or 0))}",
            "starting_stacks",
        )
