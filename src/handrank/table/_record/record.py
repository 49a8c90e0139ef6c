"""What can be asked of a hand's fields. ``Hand`` adds the calls that run its table."""

from collections.abc import Sequence
from decimal import Decimal
from inspect import signature
from typing import SupportsIndex, TypeVar

from .._rules import Money, is_secret
from . import extras
from .declaration import FIELD_DEFAULTS, Declaration, Fields
from .played import FieldReader, Played

Player = str | SupportsIndex
AnyRecord = TypeVar("AnyRecord", bound="Record")
_FILLED_IN = {"players", "blinds_or_straddles", "antes", "intents", "inactive", "dead_blinds"}


class Record(Played, Declaration):
    """A hand's checked fields, with the play that its actions lead to."""

    __slots__ = ()
    __signature__ = signature(Declaration)

    def __eq__(self, other: object) -> bool:
        return (
            self._identity() == other._identity() if isinstance(other, Record) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def _given_fields(self) -> Fields:
        """The fields that differ from what leaving them out would give."""
        return {
            name: value
            for name, value in self._fields().items()
            if name == "variant"
            or (_says_something(value) if name in _FILLED_IN else value != FIELD_DEFAULTS[name])
        }

    def __repr__(self) -> str:
        shown = {name: repr(value) for name, value in self._given_fields().items()}
        if self.seed is not None and is_secret(self.seed):
            shown["seed"] = "<secret>"
        return f"Hand({', '.join(f'{name}={text}' for name, text in shown.items())})"

    def is_tournament(self) -> bool:
        """Whether this is a tournament hand: one that has no currency, and names an event.

        An event is named by an integer ``game_id``, or by PHH's ``event`` or ``level`` in
        ``extras``.
        """
        if self.currency or extras.currency_symbol(self.extras):
            return False
        return isinstance(self.game_id, int) or extras.name_a_tournament(self.extras)

    @property
    def cash_outs(self) -> tuple[Money | None, ...]:
        """For each player, what the room paid if they cashed out of an all-in, or else ``None``.

        ``winnings`` includes these amounts.
        """
        return extras.cash_outs(self.extras, self.players)

    def author_index(self) -> int | None:
        """The index of the player whose view this is; ``None`` if it is nobody's at the table."""
        return None if self.author is None else self.player_index(self.author)

    def player_id(self, player: Player) -> int | str | None:
        """The venue's id for a player, if the hand has one."""
        seat = self.player_index(player)
        return None if seat is None or self.venue_ids is None else self.venue_ids[seat]


for _name in FIELD_DEFAULTS.keys() - {"actions"}:
    setattr(Record, _name, FieldReader(_name))


def room_rake(hand: Record) -> Money:
    """The rake of the pot. The record's own also holds the room's gain on any cash-out."""
    stated = extras.stated_rake(hand.extras)
    return (hand.rake or 0) if stated is None else stated


def _says_something(entries: Sequence[object]) -> bool:
    """Whether an array must be stored. A decimal zero must, as it shows that play is in cents."""
    return any(entries) or Decimal in map(type, entries)
