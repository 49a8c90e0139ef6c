"""The result that a complete hand records: its stacks, winnings, rake and pot."""

from decimal import Decimal

from .._errors import ActionError, wrong_value
from .._rules import COMPLETE, UNKNOWN_STACK, Money, exact_arithmetic, what_is_due
from . import extras
from .record import AnyRecord, Record


@exact_arithmetic
def finished(hand: AnyRecord) -> AnyRecord:
    """The hand with the missing parts of its result filled in. What is recorded stands."""
    play = hand._play
    if play.phase is not COMPLETE:
        raise ActionError(f"the hand is not complete: {what_is_due(play)}")
    if None not in (hand.finishing_stacks, hand.winnings, hand.rake, hand.total_pot):
        return hand
    won, stacks = hand.winnings, hand.finishing_stacks
    if won is None and (stacks is None or UNKNOWN_STACK in stacks):
        won = play.winnings
    left = [start - paid for start, paid in zip(hand.starting_stacks, play.invested, strict=True)]
    if won is None:
        won = tuple(end - rest for end, rest in zip(stacks or (), left, strict=True))
    if stacks is None:
        stacks = tuple([rest + own for rest, own in zip(left, won, strict=True)])
    if any(Decimal(own) < 0 for own in won) or Decimal(play.pot - sum(won)) < 0:
        raise wrong_value("finishing_stacks", "or winnings cannot follow from the actions")
    pot = play.pot if hand.total_pot is None else hand.total_pot
    rake = play.pot - sum(won) if hand.finishing_stacks is None or hand.rake is None else hand.rake
    return hand._changed(finishing_stacks=stacks, winnings=won, rake=rake, total_pot=pot)


def room_rake(hand: Record) -> Money:
    """The rake of the pot. The record's own also holds the room's gain on any cash-out."""
    stated = extras.stated_rake(hand.extras)
    return (hand.rake or 0) if stated is None else stated
