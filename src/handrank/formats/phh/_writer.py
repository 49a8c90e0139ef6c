"""Makes a PHH table of a Hand: standard fields for any reader, then what makes it exact."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from handrank.table import ActionError, Hand, RecordError
from handrank.table._interface import (
    Fields,
    all_fields,
    exact_arithmetic,
    given_fields,
    has_short_blind,
    lineup_of,
    result_differs,
)

from .._errors import FormatError
from ._fields import ABBREVIATION, DATE, DESCRIPTIVE, from_standard, standard_time, to_standard
from ._reader import OWN, RESULT_DIFFERS, SEED_DIGITS

_MAX_INTEGER = 2**63 - 1


@exact_arithmetic
def to_table(hand: Hand) -> dict[str, Any]:
    table = to_standard(hand)
    implied, _ = from_standard(table)
    if hand.betting_cap is not None or any(hand.dead_blinds):
        _check_same_play(hand, implied)
    own = _own_fields(hand, implied)
    for key, value in hand.extras.items():
        place = table if _stands_alone(key, hand) else own.setdefault(f"{OWN}extras", {})
        place[key] = _plain(value)
    if isinstance(name := hand.extras.get(ABBREVIATION), str):
        table[ABBREVIATION] = name
    return table | own


def _check_same_play(hand: Hand, implied: Fields) -> None:
    """Refuse a hand that would play differently with no cap, and with dead blinds as antes."""
    actions = [action.partition("#")[0] for action in implied["actions"]]
    changes: Fields = {
        "actions": actions,
        "house_rules": hand.house_rules,
        "finishing_stacks": None,
    }
    try:
        state = Hand(**implied | changes).state
        invested = tuple([hand.state.invested[seat] for seat in lineup_of(hand).order])
        if (state.invested, state.phase) == (invested, hand.state.phase):
            return
    except (ActionError, RecordError):
        pass
    what = "dead blinds" if hand.betting_cap is None else "betting cap"
    raise FormatError(f"PHH cannot express the effect of this hand's {what}")


def _own_fields(hand: Hand, implied: Fields) -> dict[str, Any]:
    """The fields that the standard fields would not give back."""
    own: dict[str, Any] = {}
    given = given_fields(hand)
    for name, value in all_fields(hand).items():
        if isinstance(value, tuple):
            value = [False if item is None else item for item in value]
        if name != "extras" and (value != implied[name] if name in implied else name in given):
            own[OWN + name] = False if value is None else value
    if has_short_blind(hand):
        own[f"{OWN}house_rules"] = list(hand.house_rules)
    if isinstance(hand.seed, int) and abs(hand.seed) > _MAX_INTEGER:
        own[SEED_DIGITS] = str(own.pop(f"{OWN}seed"))
    if result_differs(hand):
        own[RESULT_DIFFERS] = True
    return own


def _stands_alone(key: str, hand: Hand) -> bool:
    """Whether an extra can be a field of its own, and not be misread."""
    if key in DATE:
        return hand.time is None and not hand.extras.keys() >= set(DATE)
    if key == ABBREVIATION:  # The reader drops one that the time implies, so that is kept twice.
        implied = standard_time(hand.time or "", hand.time_zone).get(key)
        return isinstance(hand.extras[key], str) and hand.extras[key] != implied
    if key == "time_banks":  # one for each player, in the hand's order
        return lineup_of(hand).order == tuple(range(len(hand.players)))
    return key in DESCRIPTIVE or (key.startswith("_") and not key.startswith(OWN))


def _plain(value: Any) -> Any:
    if value is None:
        raise FormatError("PHH cannot express null, which is in the hand's extras")
    if isinstance(value, Decimal) and value.is_nan():
        raise FormatError("a hand cannot hold nan, which is in its extras")
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
