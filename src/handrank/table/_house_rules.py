"""Finds the house rules under which a record of a hand is legal, for one that names none."""

from collections.abc import Iterator

from ._errors import ActionError, RecordError
from ._hand import Hand, stored_hand
from ._record import Fields
from ._rules import ALL_IN_MAY_FOLD, ANY_BET_SIZE, ANY_OPENER, SHORT_BLIND_IS_THE_BET, VARIANTS
from ._tolerance import reconcile

_ALLOWANCES = ((), (ANY_BET_SIZE,), (ANY_OPENER,), (ANY_BET_SIZE, ANY_OPENER))


def has_short_blind(hand: Hand) -> bool:
    """Whether the largest blind is more than anyone could post."""
    blinds = hand.blinds_or_straddles
    parts = zip(blinds, hand.starting_stacks, hand.antes, strict=True)
    posted = [min(max(blind, -blind), stack - ante) for blind, stack, ante in parts]
    return max(posted) < max(blinds)


def replayed_hand(fields: Fields, checked: bool) -> Hand:
    """The hand under the rules that it names. With ``checked``, its result must fit them."""
    hand = stored_hand(fields)
    if checked:
        reconcile(hand)
    return hand


def with_needed_rules(fields: Fields, checked: bool) -> Hand:
    """Replay under the fewest house rules that make the record legal."""
    faults: list[ActionError | RecordError] = []
    plain = None
    try:
        plain = replayed_hand(fields, checked)
        if not has_short_blind(plain):
            return plain
    except (ActionError, RecordError) as error:
        faults.append(error)
    short = has_short_blind(replayed_hand(fields | {"actions": ()}, checked=False))
    for allowance in _ALLOWANCES[: 1 if plain else None]:
        for rules in ((*allowance, SHORT_BLIND_IS_THE_BET), allowance)[not short :]:
            try:
                hand = replayed_hand(fields | {"house_rules": rules}, checked)
            except (ActionError, RecordError) as error:
                faults.append(error)
                continue
            same = plain and hand.is_complete() and plain.state.stacks == hand.state.stacks
            return plain if plain and same and plain.is_complete() else hand
    # The most lenient replay gets furthest, so its fault is the one that cannot be excused.
    raise faults[-1]


def rules_to_try(fields: Fields) -> Iterator[Fields]:
    """The fields of an undealt hand under each set of rules that its room may have, in turn.

    A room's text never says how short deck is ranked, so trips get a turn above straights.
    """
    for reading in _under_house_rules(fields):
        yield reading
        if VARIANTS[reading["variant"]].game.name == "short-deck":
            yield reading | {"variant": f"{reading['variant']}T"}


def _under_house_rules(fields: Fields) -> Iterator[Fields]:
    yield fields
    usual = fields.get("house_rules", ())
    allowances = ([SHORT_BLIND_IS_THE_BET], [ANY_BET_SIZE], [ANY_OPENER], [ALL_IN_MAY_FOLD])
    for rules in (*allowances, [rule for (rule,) in allowances], [ANY_BET_SIZE, ANY_OPENER]):
        yield fields | {"house_rules": (*usual, *rules)}
    if any(fields["antes"]):
        other_way = fields | {"ante_trimming": not fields["ante_trimming"]}
        yield other_way
        yield other_way | {"house_rules": (*usual, ANY_BET_SIZE)}
