"""Makes a Hand of a PHH table."""

from collections.abc import Mapping
from typing import Any

from handrank.table import Hand
from handrank.table._interface import (
    FIELD_DEFAULTS,
    Fields,
    about,
    replayed_hand,
    with_needed_rules,
)

from .._errors import FormatError
from ._fields import SHARED, from_standard, to_standard

# Starts the name of each field of ours that PHH lacks, or holds in another form.
OWN = "_handrank_"
RESULT_DIFFERS = f"{OWN}result_differs"
# TOML's integers have 64 bits, and a seed often has more.
SEED_DIGITS = f"{OWN}seed_digits"


def to_hand(given: Mapping[str, Any]) -> Hand:
    fields, extras = from_standard(given)
    checked = extras.pop(RESULT_DIFFERS, False) is not True
    own = _take_own_fields(extras)
    fields |= own | {"extras": extras}
    hand = (
        replayed_hand(fields, checked)
        if "house_rules" in own
        else with_needed_rules(fields, checked)
    )
    if not own.keys().isdisjoint(SHARED):
        standard = to_standard(hand)
        for name in SHARED:
            if standard.get(name) != given.get(name):
                cause = f"{name} disagrees with the {OWN} fields: mend or remove them"
                raise about(FormatError(cause), name)
    return hand


def _take_own_fields(extras: dict[str, Any]) -> Fields:
    own: Fields = {}
    for key in [key for key in extras if key.startswith(OWN)]:
        if key == SEED_DIGITS:
            own["seed"] = int(extras.pop(key))
        elif (name := key.removeprefix(OWN)) in FIELD_DEFAULTS:
            # TOML has no null, so false stands for it.
            value = extras.pop(key)
            if isinstance(value, list):
                value = [None if item is False else item for item in value]
            own[name] = None if value is False else value
    nested = own.pop("extras", {})
    if not isinstance(nested, dict):
        raise about(FormatError(f"{OWN}extras must be a table"), f"{OWN}extras")
    extras.update(nested)
    return own
