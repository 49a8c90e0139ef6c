"""``Hits``: the result of ``board_hits``."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add, or_
from typing import TYPE_CHECKING, NamedTuple

from handrank._cards import game_named
from handrank._errors import ArgumentError, DealError, quote
from handrank._support import Progress, ProgressCallback, public, thread_count

from ..range import Range, store_of
from .conditions import Condition, steps_of
from .flop_text import read_flops
from .names import vocabulary_of
from .sorter import HandSorter
from .words import Steps

if TYPE_CHECKING:
    from .over_flops import FlopSums

HIT_HEADINGS = {
    "made": "Made hand",
    "kickers": "Kicker",
    "draws": "Draw",
    "backdoors": "Backdoor draw",
    "lows": "Low",
    "blockers": "Blocker",
}


class _OverFlops(NamedTuple):
    """What was asked about a class of flops, in the plain values that pickles hold."""

    flop: str
    dead: int
    condition: str | None
    stderr: float
    threads: int | None

    def sums(self, live: Range, game: str) -> FlopSums:
        from .over_flops import FlopSums  # It loads NumPy.

        rules = game_named(game)
        flops = read_flops(self.flop, rules).without(self.dead)
        if not flops:
            raise DealError(f"the dead cards block every flop that is {quote(self.flop)}")
        required = () if self.condition is None else Condition(self.condition, game).steps
        return FlopSums(rules, store_of(live), flops, required, thread_count(self.threads))


@public("handrank")
@dataclass(frozen=True, repr=False, eq=False)
class Hits:
    """A range's combos, sorted by what they make and draw to on a board.

    ``hits["top pair"]`` gives those combos as a ``Range``, and ``hits["top pair+"]`` adds all
    better made hands. Names may be joined by ``not``, ``and``, ``or`` and brackets. ``in`` asks
    whether any combo goes by a name. Iteration gives the names in ``made``, ``draws``, ``lows``
    and ``blockers`` that have at least one combo.

    Over a class of flops, ``hits[name]`` multiplies each combo's weight by the chance that it goes
    by that name on such a flop.
    """

    live: Range
    """The combos that the board and dead cards do not block."""
    _parts: tuple[tuple[str, Range], ...] = ()
    """Only in a pickle from 0.2.0, which has these in place of the fields below."""
    _game: str = "holdem"
    _board: bytes = b""
    _totals: tuple[float, ...] = ()
    _over: _OverFlops | None = None
    stderr: float = 0.0
    """If the shares were sampled, none has a greater standard error than this; otherwise 0."""

    @property
    def exact(self) -> bool:
        """Whether every combo was counted on every flop. On one board, it always is."""
        return not self.stderr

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
        if not totals:
            return {name: self._weight(name) / whole for name in names}
        shares = {}
        for name in names:  # Without calls, which would cost more than sorting a small range.
            weight = 0.0
            for place in words.places[name]:
                weight += totals[place]
            shares[name] = weight / whole
        return shares

    def _weight(self, name: str) -> float:
        places = vocabulary_of(self._game).places
        if self._totals and isinstance(name, str) and name in places:
            # Added in turn, as the tables do: sum() rounds differently from Python 3.12 on.
            return reduce(add, [self._totals[place] for place in places[name]], 0.0)
        if self._over is None:
            return self[name].total_weight
        sums = self._over.sums(self.live, self._game)
        shares = sums.shares(self._over.stderr, Progress(None), self._steps(name))
        return shares.by_class[0] * self.live.total_weight

    def _steps(self, name: str) -> Steps:
        if not isinstance(name, str):
            raise ArgumentError(f"{quote(name)} is not a name such as 'top pair'")
        return steps_of(name, self._game, ArgumentError)

    def __getitem__(self, name: str) -> Range:
        steps = self._steps(name)
        if self._over:
            return self.live._derived(self._over.sums(self.live, self._game).hitting(steps))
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
        if self._over or other._over:
            return self._question() == other._question()
        if self._board and self._board == other._board:
            return True
        return list(self) == list(other) and all(self[name] == other[name] for name in self)

    def _question(self) -> object:
        if self._over is None:
            return None
        flop, dead, condition, *_ = self._over
        return read_flops(flop, game_named(self._game)).without(dead), condition, self._totals

    def __hash__(self) -> int:
        return hash(self.live)

    def __reduce__(self) -> tuple[object, ...]:
        # The totals are left out, so that no pickle depends on how the classes are numbered.
        if self._over:
            return Hits._over_flops, (self.live, self._game, tuple(self._over))
        if not self._board:
            return Hits, (self.live, self._parts)
        return Hits._of, (self.live, self._game, self._board)

    @classmethod
    def _of(cls, live: Range, game: str, board: bytes) -> Hits:
        """Sort combos that the board does not block. Stored pickles call this."""
        return cls(live, (), game, board, tuple(_sorter(game, board).totals(store_of(live))))

    @classmethod
    def _over_flops(
        cls,
        live: Range,
        game: str,
        asked: tuple[str, int, str | None, float, int | None],
        progress: ProgressCallback | None = None,
    ) -> Hits:
        """Sum over a class of flops. Stored pickles call this."""
        over = _OverFlops(*asked)
        shares, error = over.sums(live, game).shares(over.stderr, Progress(progress))
        whole = live.total_weight
        return cls(live, (), game, b"", tuple(share * whole for share in shares), over, error)

    def __repr__(self) -> str:
        shares = self._listed().items()
        return f"<Hits {', '.join(f'{name} {share:.1%}' for name, share in shares if share)}>"


def _sorter(game: str, board: bytes) -> HandSorter:
    return HandSorter(game_named(game), board)


def hit_tables(hits: Hits) -> dict[str, dict[str, float]]:
    """Return the tables of shares that the game has."""
    return {table: shares for table in HIT_HEADINGS if (shares := getattr(hits, table))}
