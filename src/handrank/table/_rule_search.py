"""Finds the house rules under which a record of a hand is legal, for one that names none."""

from collections.abc import Iterator
from itertools import combinations

from handrank._errors import quote

from ._errors import ActionError, RecordError
from ._hand import Hand
from ._record import Fields
from ._rules import FIXED_LIMIT, VARIANTS
from ._rules.house_rules import (
    ALL_IN_MAY_FOLD,
    ANY_BET_SIZE,
    ANY_OPENER,
    BLIND_BEFORE_ANTE,
    FULL_BRING_IN,
    HALF_BET_RULE,
    NO_CAP_HEADS_UP,
    SHORT_BLIND_IS_THE_BET,
)
from ._stored import (
    RECORD_VERSION,
    under_earlier_rules,
    unnamed_limit_rules,
    unnamed_rules,
    with_rules,
)
from ._tolerance import reconciled

_ALLOWANCES = ((ANY_BET_SIZE,), (ANY_OPENER,), (ANY_BET_SIZE, ANY_OPENER))


def has_short_blind(hand: Hand, before_antes: bool = False) -> bool:
    """Whether the largest blind is more than anyone could post."""
    blinds = hand.blinds_or_straddles
    antes = [0] * len(blinds) if before_antes else hand.antes
    parts = zip(blinds, hand.starting_stacks, antes, strict=True)
    posted = [min(max(blind, -blind), stack - ante) for blind, stack, ante in parts]
    return max(posted) < max(blinds)


def _published_rules(fields: Fields) -> Iterator[tuple[str, ...]]:
    """Each set of the rooms' published rules that could matter to this hand, smallest first."""
    structure = VARIANTS[fields["variant"]].structure
    rules = [HALF_BET_RULE, NO_CAP_HEADS_UP] if structure == FIXED_LIMIT else []
    forced = (fields[name] for name in ("starting_stacks", "antes", "blinds_or_straddles"))
    for stack, ante, blind in zip(*forced, strict=True):
        if blind and ante and stack < ante + abs(blind):
            rules.append(BLIND_BEFORE_ANTE)
        if ante < stack < ante + (fields.get("bring_in") or 0):
            rules.append(FULL_BRING_IN)
    rules = sorted(set(rules))
    for count in range(1, len(rules) + 1):
        yield from combinations(rules, count)


def undealt_in_a_room(fields: Fields) -> Hand:
    """A hand before its deal, with the house rules that a room's text takes for granted."""
    variant = VARIANTS[fields["variant"]]
    if variant.structure == FIXED_LIMIT:  # With these named at once, the hand is seldom made twice.
        named, dealt_in = fields.get("house_rules", ()), fields["inactive"].count(0)
        fields = with_rules(fields, *unnamed_limit_rules(variant, named, dealt_in))
    hand = Hand(**fields)
    rules = unnamed_rules(hand)
    return Hand(**with_rules(fields, *rules)) if rules else hand


def replayed_hand(fields: Fields, checked: bool, version: object = None) -> Hand:
    """The hand of a record, under the rules that it names or that its version implies.

    With ``checked``, its result must fit them.
    """
    if type(version) is int and version > RECORD_VERSION:
        raise RecordError(f"a record of version {quote(version)} needs a later release of handrank")
    if version not in (None, RECORD_VERSION):
        raise RecordError(f"the record's version must be {RECORD_VERSION}, not {quote(version)}")
    hand = Hand(**fields) if version else under_earlier_rules(Hand, fields)
    return reconciled(hand) if checked else hand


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
    undealt = replayed_hand(fields | {"actions": ()}, checked=False)
    others = () if plain else (*_published_rules(undealt._fields()), *_ALLOWANCES)
    for allowance in ((), *others):
        short = has_short_blind(undealt, before_antes=BLIND_BEFORE_ANTE in allowance)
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
    is_short_deck = VARIANTS[fields["variant"]].game.name == "short-deck"
    readings = _under_house_rules(fields)
    return _with_trips_too(readings) if is_short_deck else readings


def _with_trips_too(readings: Iterator[Fields]) -> Iterator[Fields]:
    for reading in readings:
        yield reading
        yield reading | {"variant": f"{reading['variant']}T"}


def _under_house_rules(fields: Fields) -> Iterator[Fields]:
    yield fields
    usual = fields.get("house_rules", ())
    allowances = ([SHORT_BLIND_IS_THE_BET], [ANY_BET_SIZE], [ANY_OPENER], [ALL_IN_MAY_FOLD])
    # A published rule says more than an allowance for irregular play, so it is tried sooner.
    exact = (allowances[0], *_published_rules(fields))
    lenient = (*allowances[1:], [rule for (rule,) in allowances], [ANY_BET_SIZE, ANY_OPENER])
    for rules in (*exact, *lenient):
        yield fields | {"house_rules": (*usual, *rules)}
    if any(fields["antes"]):
        other_way = fields | {"ante_trimming": not fields["ante_trimming"]}
        yield other_way
        yield other_way | {"house_rules": (*usual, ANY_BET_SIZE)}
