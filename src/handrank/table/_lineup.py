"""What other packages need to know of a hand's table, beyond its fields."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from handrank._core.rules import CompiledPlay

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
        return _position_names(self.order, tuple(self.blinds)).copy()


_LINEUP_IN_SETUP = attrgetter("variant", "labels", "order", "button", "blinds", "chips")
_position_names = lru_cache(maxsize=1024)(position_names)


def lineup_of(hand: Record) -> Lineup:
    return tuple.__new__(Lineup, _LINEUP_IN_SETUP(hand._play.setup))  # Its own call is slower.


def compiled_play_of(hand: Record) -> CompiledPlay | None:
    """The hand's state, for compiled code to follow; ``None`` if the twin plays it."""
    return hand._play if isinstance(hand._play, CompiledPlay) else None


def card_ids(hand: Record) -> tuple[tuple[tuple[int, ...], ...], tuple[tuple[int, ...], ...]]:
    """Each player's cards, and each board."""
    return hand._play.holes, hand._play.boards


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
