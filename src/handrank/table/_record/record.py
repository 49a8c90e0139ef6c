"""The fields of a hand, and what can be asked of them. ``Hand`` adds the calls that change it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeVar

from handrank._core.record import quick_is_complete
from handrank._errors import quote

from .._rules import COMPLETE, Money, Play, exact_arithmetic, replay
from . import extras
from .validation import NO_EXTRAS, Fields, normalise

Player = str | SupportsIndex
AnyRecord = TypeVar("AnyRecord", bound="Record")


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Record:
    """A hand's checked fields, with the ``Play`` that its actions lead to."""

    variant: str = "NT"
    players: Sequence[str] = ()
    starting_stacks: Sequence[Money] = ()
    blinds_or_straddles: Sequence[Money] = ()
    antes: Sequence[Money] = ()
    min_bet: Money | None = None
    small_bet: Money | None = None
    big_bet: Money | None = None
    bring_in: Money | None = None
    actions: Sequence[str] = ()

    ante_trimming: bool = False
    betting_cap: Money | None = None
    chip: Money | None = None
    run_outs: int = 1
    house_rules: Sequence[str] = ()
    rake_percentage: Money | None = None
    rake_cap: Money | None = None
    time_limit: Money | None = None

    button: int | None = None
    seats: Sequence[int] | None = None
    seat_count: int | None = None
    intents: Sequence[int] = ()
    inactive: Sequence[int] = ()
    dead_blinds: Sequence[Money] = ()
    stakes: Sequence[Money] = ()

    finishing_stacks: Sequence[Money] | None = None
    winnings: Sequence[Money] | None = None
    rake: Money | None = None
    total_pot: Money | None = None

    game_id: int | str | None = None
    table: int | str | None = None
    hand: int | str | None = None
    venue: str | None = None
    venue_ids: Sequence[int | str | None] | None = None
    currency: str | None = None
    time: str | None = None
    time_zone: str | None = None
    timestamp: int | None = None
    author: str | None = None
    seed: int | str | None = None
    extras: Mapping[str, Any] = field(default=NO_EXTRAS)

    if TYPE_CHECKING:

        @property
        def _play(self) -> Play: ...

    def __post_init__(self) -> None:
        normalise(given := self.__dict__)
        given["_play"] = replay(self, given["actions"])

    def _identity(self) -> tuple[object, ...]:
        """What equal hands share. The chips count, since 100 and 100.0 split a pot differently."""
        return *self._fields().values(), self._play.setup.chips

    def __eq__(self, other: object) -> bool:
        return (
            self._identity() == other._identity() if isinstance(other, Record) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def _fields(self) -> Fields:
        return {name: self.__dict__[name] for name in FIELD_DEFAULTS}

    def _given_fields(self) -> Fields:
        """The fields that differ from what leaving them out would give."""
        filled_in = (
            "players",
            "blinds_or_straddles",
            "antes",
            "intents",
            "inactive",
            "dead_blinds",
        )
        return {
            name: value
            for name, value in self._fields().items()
            if name == "variant"
            or (_says_something(value) if name in filled_in else value != FIELD_DEFAULTS[name])
        }

    def _changed(self, **changes: object) -> Self:
        """A copy with changes known to be valid, and to agree with its ``_play``."""
        twin = object.__new__(type(self))
        object.__setattr__(twin, "__dict__", self.__dict__ | changes)
        return twin

    def __repr__(self) -> str:
        return f"Hand({', '.join(f'{n}={v!r}' for n, v in self._given_fields().items())})"

    def is_playable(self) -> bool:
        """Whether two or more players are active."""
        return len(self._play.setup.order) > 1

    @quick_is_complete
    def is_complete(self) -> bool:
        """Whether the pot has been won."""
        return self._play.phase is COMPLETE

    def is_tournament(self) -> bool:
        """Whether the chips are a tournament's: they have no currency, and an event is named.

        An integer ``game_id`` names one, as does PHH's ``event`` or ``level``.
        """
        if self.currency or extras.currency_symbol(self.extras):
            return False
        return isinstance(self.game_id, int) or extras.name_a_tournament(self.extras)

    @property
    @exact_arithmetic
    def cash_outs(self) -> tuple[Money | None, ...]:
        """What the room paid each player who sold their all-in. ``winnings`` includes it."""
        return tuple([extras.cash_out(self.extras, name) for name in self.players])

    def player_index(self, player: Player) -> int | None:
        """The index of a player given by name or index; ``None`` if there is no such player."""
        if isinstance(player, str):
            return self.players.index(player) if player and player in self.players else None
        if isinstance(player, bool) or not hasattr(player, "__index__"):
            raise TypeError(f"a player is a name or an index, not {quote(player)}")
        return player.__index__() if 0 <= player.__index__() < len(self.players) else None

    def author_index(self) -> int | None:
        """The index of the player whose view this is; ``None`` if it is nobody's at the table."""
        return None if self.author is None else self.player_index(self.author)

    def player_id(self, player: Player) -> int | str | None:
        """The venue's id for a player, if the hand has one."""
        seat = self.player_index(player)
        return None if seat is None or self.venue_ids is None else self.venue_ids[seat]


FIELD_DEFAULTS: Fields = {each.name: each.default for each in fields(Record)}


def _says_something(entries: Sequence[object]) -> bool:
    """Whether an array must be stored. A decimal zero must, as it shows that play is in cents."""
    return any(entries) or Decimal in map(type, entries)
