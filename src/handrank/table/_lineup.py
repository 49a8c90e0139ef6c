"""What other packages need to know of a hand's table, beyond its fields."""

from typing import NamedTuple

from ._record import Fields, Record
from ._rules import Chips, Money, Variant, position_names


class Lineup(NamedTuple):
    """The game, and who sits where. Players are indexes into ``Hand.players``."""

    variant: Variant
    names: list[str]
    """Every player's name, or ``p1``, ``p2`` and so on for one who has none."""
    order: tuple[int, ...]
    """Those dealt in, from the left of the button."""
    button: int
    blinds: list[int]
    """Those who post, from the small blind on."""
    chips: Chips

    def positions(self) -> dict[int, str]:
        """Names such as ``"BTN"``. Stud has none."""
        if self.variant.is_stud:
            return dict.fromkeys(self.order, "")
        return position_names(self.order, self.blinds)


def lineup_of(hand: Record) -> Lineup:
    setup = hand._play.setup
    return Lineup(setup.variant, setup.labels, setup.order, setup.button, setup.blinds, setup.chips)


def all_fields(hand: Record) -> Fields:
    return hand._fields()


def given_fields(hand: Record) -> Fields:
    """The fields that a file must hold, since leaving them out would give another hand."""
    return hand._given_fields()


def paid_by_the_rules(hand: Record) -> tuple[Money, ...]:
    """What each player wins by the rules, whatever result the hand records."""
    return hand._play.winnings


def ran_out_all_in(hand: Record) -> bool:
    """Whether betting ended, with cards to come, between players who then saw them all."""
    play = hand._play
    return play.closed_at is not None and len(play.setup.order) - len(play.folded) > 1
