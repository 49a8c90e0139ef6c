"""Opens hands that were recorded under other rules than a new hand's.

PHH, the card rooms' text and handrank up to 0.3.0 all share some departures from the rule books.
Such a hand is given those house rules, as far as they could matter to it.
"""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from ._errors import ActionError
from ._record import AnyRecord, Fields, Record
from ._rules import FIXED_LIMIT, Money, Variant, house_rules

# Stored with a hand that names all its house rules. One with no version is from before that.
RECORD_VERSION = 2


def unnamed_rules(hand: Record) -> list[str]:
    """The house rules that a record with no version takes for granted, other than on odd chips."""
    setup, named, rules = hand._play.setup, hand.house_rules, []
    if setup.variant.structure == FIXED_LIMIT:
        rules += unnamed_limit_rules(setup.variant, named, len(setup.order))
    if hand.bring_in and house_rules.FULL_BRING_IN not in named:
        behind = hand._play.restarted().stacks
        if any(behind[seat] <= hand.bring_in for seat in setup.order):
            rules.append(house_rules.SHORT_BRING_IN_IS_THE_BET)
    if any(hand.antes) and not all(hand.antes) and house_rules.BLIND_BEFORE_ANTE not in named:
        paying = [seat for seat in setup.order if hand.antes[seat]]
        behind, blinds = hand._play.restarted().stacks, hand.blinds_or_straddles
        if len(paying) < len(setup.order) and any(blinds[s] and not behind[s] for s in paying):
            rules.append(house_rules.ANTE_BEFORE_BLIND)
    return rules and [rule for rule in rules if rule not in named]


def unnamed_limit_rules(variant: Variant, named: Sequence[str], dealt_in: int) -> list[str]:
    """Those of them that follow from the game, which must have fixed limits."""
    rules = []
    if house_rules.HALF_BET_RULE not in named:
        rules.append(house_rules.FULL_BET_RULE)
    if not variant.is_stud and house_rules.BLIND_COUNTS_AS_BET not in named:
        rules.append(house_rules.BLIND_IS_NOT_A_BET)
    if dealt_in == 2 and house_rules.NO_CAP_HEADS_UP not in named:
        rules.append(house_rules.CAP_HEADS_UP)
    return rules


def needs_version(hand: Record) -> bool:
    """Whether a record with no version could be taken for a hand under other rules."""
    odd_chips = hand._play.had_odd_chips and house_rules.ODD_CHIPS_TO_FIRST not in hand.house_rules
    return odd_chips or bool(unnamed_rules(hand))


def with_rules(fields: Fields, *rules: str) -> Fields:
    return fields | {"house_rules": (*fields.get("house_rules", ()), *rules)}


def with_odd_chips_to_first(hand: AnyRecord, paid: Sequence[Money] | None) -> AnyRecord:
    """The hand under the rule that the first winner takes every odd chip, if that changes it.

    It is left alone if what was ``paid`` is just what the rule books give.
    """
    play = hand._play
    if not play.had_odd_chips or (paid and tuple(paid) == play.winnings):
        return hand
    other = type(hand)(**with_rules(hand._fields(), house_rules.ODD_CHIPS_TO_FIRST))
    same = (other._play.winnings, other._play.first_award) == (play.winnings, play.first_award)
    return hand if same else other


def under_earlier_rules(
    kind: type[AnyRecord], given: Fields, *, in_cents: bool = False
) -> AnyRecord:
    """Make a hand from a record with no version. If only the rule books allow it, they stand."""
    hand = None
    with suppress(ActionError):
        hand = kind(**given)
    undealt: Fields = given | {"actions": ()}
    rules = unnamed_rules(hand or kind(**undealt))
    if rules or hand is None:
        try:
            hand = as_first_released(kind, with_rules(given, *rules), in_cents)
        except ActionError:
            if hand is None:
                raise
    return with_odd_chips_to_first(hand, hand.winnings)


def as_first_released(kind: type[AnyRecord], given: Fields, in_cents: bool = False) -> AnyRecord:
    """Make a hand, allowing for the bets that 0.2.0 took.

    It let the cents of a player who was not dealt in put the whole table in cents,
    and it let an open pair double the bet in razz.
    """
    try:
        return kind(**given)
    except ActionError:
        rules = given.get("house_rules", ())
        in_razz = given.get("variant") == "FR" and house_rules.OPEN_PAIR_DOUBLE_BET in rules
        if in_razz and house_rules.RAZZ_DOUBLE_BET not in rules:
            with suppress(ActionError):
                doubling = with_rules(given, house_rules.RAZZ_DOUBLE_BET)
                return as_first_released(kind, doubling, in_cents)
        amounts = (*given["starting_stacks"], *given.get("antes", ()))
        size = "min_bet" if given.get("min_bet") else "small_bet"
        if in_cents or Decimal in map(type, amounts):
            with suppress(ActionError):
                cents: Fields = {size: Decimal(given[size])}
                return kind(**given | cents)
        raise
