"""Makes a Hand of a PHH table."""

from collections.abc import Mapping
from typing import Any

from handrank.table import ActionError, Hand, RecordError
from handrank.table._hand import FIELD_DEFAULTS, stored_hand
from handrank.table._validation import Fields
from handrank.table._variants import ANY_BET_SIZE, ANY_OPENER, SHORT_BLIND_IS_THE_BET

from ._errors import FormatError
from ._phh_fields import SHARED, from_standard, to_standard
from ._reconciling import reconcile

# Starts the name of each field of ours that PHH lacks, or holds in another form.
OWN = "_handrank_"
RESULT_DIFFERS = f"{OWN}result_differs"
# TOML's integers have 64 bits, and a seed often has more.
SEED_DIGITS = f"{OWN}seed_digits"
_ALLOWANCES = ((), (ANY_BET_SIZE,), (ANY_OPENER,), (ANY_BET_SIZE, ANY_OPENER))


def to_hand(given: Mapping[str, Any]) -> Hand:
    fields, extras = from_standard(given)
    checked = extras.pop(RESULT_DIFFERS, False) is not True
    own = _take_own_fields(extras)
    fields |= own | {"extras": extras}
    hand = (
        _replayed(fields, checked) if "house_rules" in own else _with_needed_rules(fields, checked)
    )
    if not own.keys().isdisjoint(SHARED):
        standard = to_standard(hand)
        for name in SHARED:
            if standard.get(name) != given.get(name):
                raise FormatError(f"{name} disagrees with the {OWN} fields: mend or remove them")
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
        raise FormatError(f"{OWN}extras must be a table")
    extras.update(nested)
    return own


def has_short_blind(hand: Hand) -> bool:
    blinds = hand.blinds_or_straddles
    parts = zip(blinds, hand.starting_stacks, hand.antes, strict=True)
    posted = [min(max(blind, -blind), stack - ante) for blind, stack, ante in parts]
    return max(posted) < max(blinds)


def _replayed(fields: Fields, checked: bool) -> Hand:
    hand = stored_hand(fields)
    if checked:
        reconcile(hand)
    return hand


def _with_needed_rules(fields: Fields, checked: bool) -> Hand:
    """Replay under the fewest house rules that make the record legal."""
    faults: list[ActionError | RecordError] = []
    plain = None
    try:
        plain = _replayed(fields, checked)
        if not has_short_blind(plain):
            return plain
    except (ActionError, RecordError) as error:
        faults.append(error)
    short = has_short_blind(_replayed(fields | {"actions": ()}, checked=False))
    for allowance in _ALLOWANCES[: 1 if plain else None]:
        for rules in ((*allowance, SHORT_BLIND_IS_THE_BET), allowance)[not short :]:
            try:
                hand = _replayed(fields | {"house_rules": rules}, checked)
            except (ActionError, RecordError) as error:
                faults.append(error)
                continue
            same = plain and hand.is_complete() and plain.state.stacks == hand.state.stacks
            return plain if plain and same and plain.is_complete() else hand
    # The most lenient replay gets furthest, so its fault is the one that cannot be excused.
    raise faults[-1]
