"""Finds the house rules under which a record of a hand is legal, for one that names none."""

from collections.abc import Iterator
from itertools import combinations

from ._errors import ActionError, RecordError
from ._hand import Hand, stored_hand
from ._record import Fields
from ._rules import (
    ALL_IN_MAY_FOLD,
    ANY_BET_SIZE,
    ANY_OPENER,
    BLIND_BEFORE_ANTE,
    FIXED_LIMIT,
    FULL_BLINDS_IN_POT_LIMIT,
    FULL_BRING_IN,
    HALF_BET_RULE,
    NO_CAP_HEADS_UP,
    POT_LIMIT,
    SHORT_BLIND_IS_THE_BET,
    VARIANTS,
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
        if blind and stack < ante + abs(blind):
            rules += [BLIND_BEFORE_ANTE] if ante else []
            rules += [FULL_BLINDS_IN_POT_LIMIT] if structure == POT_LIMIT else []
        if ante < stack < ante + (fields.get("bring_in") or 0):
            rules.append(FULL_BRING_IN)
    rules = sorted(set(rules))
    for count in range(1, len(rules) + 1):
        yield from combinations(rules, count)


def replayed_hand(fields: Fields, checked: bool) -> Hand:
    """The hand under the rules that it names. With ``checked``, its result must fit them."""
    hand = stored_hand(fields)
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
    for reading in _under_house_rules(fields):
        yield reading
        if VARIANTS[reading["variant"]].game.name == "short-deck":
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
