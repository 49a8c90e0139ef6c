"""An equity question, once it has been read."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, TypeAlias

from handrank._cards import Card, PartlyKnownCards
from handrank._ranges import Range
from handrank._ranges.store import ComboStore

if TYPE_CHECKING:
    from handrank._ranges import Condition

Player: TypeAlias = PartlyKnownCards | Range
Holding: TypeAlias = tuple[Card, ...] | Range
"""The cards that a player is known to hold, the rest being random; or a range."""


@dataclass  # Nothing changes one, but freezing it would slow small questions by a tenth.
class Situation:
    """An equity question as it was asked: the game, what each player holds, and the other cards."""

    game: str
    holdings: tuple[Holding, ...]
    board: tuple[Card, ...]
    dead: tuple[Card, ...]
    hole_size: int = 2
    board_size: int = 5
    folded: tuple[Holding, ...] = ()
    second_board: tuple[Card, ...] | None = None
    flops: ComboStore | None = None
    """The flops that may come, if only some were asked for. Known cards may block some."""
    conditions: tuple[Condition | None, ...] = ()
    """What each player, then each folded hand, must have on the flop that is still to be dealt."""
    unconditioned: tuple[Holding, ...] = ()
    """If the board has already narrowed a holding by its condition, every seat's as it was."""

    @property
    def only_on_second_board(self) -> tuple[Card, ...]:
        """The second board's known cards; none if it repeats the first, to run it twice."""
        second = self.second_board or ()
        return () if set(second) == set(self.board) else second

    def stored(self) -> tuple[Any, ...]:
        """Return the fields as plain values, so that a pickle names no private class."""
        plain = {each.name: getattr(self, each.name) for each in fields(self)}
        plain["flops"] = None if self.flops is None else self.flops.bits()
        plain["conditions"] = tuple(each and each.text for each in self.conditions)
        return tuple(plain.values())

    @staticmethod
    def from_stored(values: tuple[Any, ...]) -> Situation:
        """Undo ``stored``. The tuples of earlier releases are shorter."""
        from handrank._ranges import Condition

        plain: Any = Situation(*values)
        asked: Situation = replace(
            plain,
            flops=plain.flops and ComboStore.from_bits(plain.flops, 3),
            conditions=tuple(text and Condition(text, plain.game) for text in plain.conditions),
        )
        return asked


def seat_name(seat: int, players: int) -> str:
    """Name a seat in an error. The folded hands follow the players."""
    return f"player {seat + 1}" if seat < players else f"folded hand {seat - players + 1}"
