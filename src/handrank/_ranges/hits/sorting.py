"""``board_hits`` and its result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add, or_
from typing import Literal

from handrank._cards import Cards, game_named, read_cards
from handrank._errors import ArgumentError, CardCountError, DealError, GameError, naming, quote
from handrank._support import public

from ..range import Range, games_of, store_of
from .conditions import steps_of
from .names import vocabulary_of
from .sorter import HandSorter


@public("handrank")
@dataclass(frozen=True, repr=False, eq=False)
class Hits:
    """A range's combos, sorted by what they make and draw to on a board.

    ``hits["top pair"]`` gives those combos as a ``Range``, and ``hits["top pair+"]`` adds all
    better made hands. ``in`` asks whether any combo goes by a name. Iteration gives the names in
    ``made``, ``draws``, ``lows`` and ``blockers`` that have at least one combo.
    """

    live: Range
    """The combos that the board and dead cards do not block."""
    _parts: tuple[tuple[str, Range], ...] = ()
    """Only in a pickle from 0.2.0, which has these in place of the fields below."""
    _game: str = "holdem"
    _board: bytes = b""
    _totals: tuple[float, ...] = ()

    @property
    def made(self) -> dict[str, float]:
        """The share of the range with each made hand, best first. They sum to one."""
        return self._shares("made")

    @property
    def draws(self) -> dict[str, float]:
        """The share of the range with each draw. A combo may have several, or none."""
        return self._shares("draws")

    @property
    def kickers(self) -> dict[str, float]:
        """In two-card games, the shares with trips, top pair and middle pair, by kicker."""
        return self._shares("kickers")

    @property
    def backdoors(self) -> dict[str, float]:
        """In two-card games, the share with each backdoor draw that uses both hole cards."""
        return self._shares("backdoors")

    @property
    def lows(self) -> dict[str, float]:
        """In Omaha hi-lo, the share with each low or low draw, best first. They sum to one."""
        return self._shares("lows")

    @property
    def blockers(self) -> dict[str, float]:
        """In Omaha, the share that blocks each of the best hands and draws without having it."""
        return self._shares("blockers")

    def share(self, name: str) -> float:
        """Return the share of the range, by weight, that goes by a name such as ``"top pair"``."""
        return self._weight(name) / self.live.total_weight

    def _shares(self, table: str) -> dict[str, float]:
        whole = self.live.total_weight
        words, totals = vocabulary_of(self._game), self._totals
        names = words.tables.get(table, ())
        if not self._board:
            return {name: self._weight(name) / whole for name in names}
        shares = {}
        for name in names:  # Without calls, which would cost more than sorting a small range.
            weight = 0.0
            for place in words.places[name]:
                weight += totals[place]
            shares[name] = weight / whole
        return shares

    def _weight(self, condition: str) -> float:
        places = vocabulary_of(self._game).places
        if not (self._board and isinstance(condition, str) and condition in places):
            return self[condition].total_weight
        # Added in turn, as the tables do: sum() rounds differently from Python 3.12 on.
        return reduce(add, [self._totals[place] for place in places[condition]], 0.0)

    def __getitem__(self, name: str) -> Range:
        if not isinstance(name, str):
            raise ArgumentError(f"{quote(name)} is not a name such as 'top pair'")
        steps = steps_of(name, self._game, ArgumentError)
        if not self._board:
            return self._stored_part(name)
        chosen = _sorter(self._game, self._board).select(store_of(self.live), steps)
        return self.live._derived(chosen)

    def _stored_part(self, name: str) -> Range:
        words = vocabulary_of(self._game)
        names = [words.classes[place] for place in words.places.get(name, ())]
        if not names or not set(names) <= {*words.tables["made"], *words.tables["draws"]}:
            raise ArgumentError(
                f"these hits were stored by 0.2.0, without {quote(name)}: call board_hits again"
            )
        return reduce(or_, (part for known, part in self._parts if known in names), Range())

    def __contains__(self, name: str) -> bool:
        return self._weight(name) > 0

    def __iter__(self) -> Iterator[str]:
        return (name for name, share in self._listed().items() if share)

    def _listed(self) -> dict[str, float]:
        return self.made | self.draws | self.lows | self.blockers

    def __eq__(self, other: object) -> bool:
        """Whether the same combos go by the same names, of those that iteration gives."""
        if not isinstance(other, Hits):
            return NotImplemented
        if (self.live, self._game) != (other.live, other._game):
            return False
        if self._board and self._board == other._board:
            return True
        return list(self) == list(other) and all(self[name] == other[name] for name in self)

    def __hash__(self) -> int:
        return hash(self.live)

    def __reduce__(self) -> tuple[object, ...]:
        # The totals are left out, so that no pickle depends on how the classes are numbered.
        if not self._board:
            return Hits, (self.live, self._parts)
        return Hits._of, (self.live, self._game, self._board)

    @classmethod
    def _of(cls, live: Range, game: str, board: bytes) -> Hits:
        """Sort combos that the board does not block. Stored pickles call this."""
        return cls(live, (), game, board, tuple(_sorter(game, board).totals(store_of(live))))

    def __repr__(self) -> str:
        shares = self._listed().items()
        return f"<Hits {', '.join(f'{name} {share:.1%}' for name, share in shares if share)}>"


def _sorter(game: str, board: bytes) -> HandSorter:
    return HandSorter(game_named(game), board)


@public("handrank")
def board_hits(
    hands: str | Range,
    board: Cards,
    dead: Cards | None = "",
    *,
    game: str | None = None,
    syntax: Literal["standard", "generic"] = "standard",
) -> Hits:
    """Sort a range's combos by what they make and draw to on a flop, turn or river.

    ``game`` is hold'em, short deck or Omaha, high or hi-lo. It is by default the game of a
    ``Range``, and hold'em for text.
    """
    games = games_of(hands) if isinstance(hands, Range) else ("holdem",)
    rules = game_named(games[0] if game is None else game)
    game = rules.name
    if isinstance(hands, Range) and hands and game not in games:
        raise GameError(f"a range of {games[0]} is not one of {game}: leave out game=")
    if rules.board_cards != 5:
        raise GameError(f"{game} has no flop: board hits are for hold'em, short deck and Omaha")
    shared = read_cards(board, "board", rules)
    if not 3 <= len(shared) <= 5:
        raise CardCountError(f"the board must have 3 to 5 cards, not {len(shared)}")
    out_of_play = read_cards(dead, "dead cards", rules)
    whole = Range(hands, game=rules.spelling, syntax=syntax)
    with naming("board and dead cards"):
        live = whole.without(shared + out_of_play)
    if not live:
        raise DealError("every combo of the range is blocked" if whole else "the range is empty")
    return Hits._of(live, rules.name, bytes(sorted(card.id for card in shared)))
