"""The SQLite store: a row for each hand, and one for each player in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from handrank.table._interface import local_time

from .groups import Scope, month_of
from .memory import Memory
from .results import COUNTS, Result
from .storing import StoredHand, store
from .tallies import fetched_results

if TYPE_CHECKING:
    from sqlite3 import Connection

_AMOUNTS = ("big_blind", "net", "adjusted_net", "rake")
# Every version of SQLite takes so many values in a statement.
_MAX_PLAYERS_SOUGHT = 999
# Each group in the first version of the schema, and in later ones. NULL is "not stored".
_GROUPS = {
    None: ("''", "''"),
    "position": ("position", "position"),
    "variant": ("variant", "variant"),
    "venue": ("coalesce(venue, '')", "coalesce(venue, '')"),
    "stake": ("NULL", "stake"),
    "starting-hand": ("NULL", "starting_hand"),
    "month": (
        "month_of(time, time_zone)",
        "coalesce(nullif(month, ''), month_of(time, time_zone), month)",
    ),
}


class Database:
    """The hands of an open file. Only one of the latest ``version`` can be added to."""

    def __init__(self, connection: Connection, version: int) -> None:
        self._connection, self._version = connection, version
        self.memory = Memory(connection)
        self.outcomes: Counter[str] = Counter()
        """What became of the hands that were added."""
        connection.create_function("month_of", 2, _month_of, deterministic=True)

    def add(self, hands: Sequence[StoredHand]) -> None:
        """Store hands that all differ, or correct and complete the rows that they have."""
        self.outcomes.update(store(self._connection, hands))

    def has_earlier_rows(self) -> bool:
        """Whether any hand is still as an earlier release stored it."""
        query = "SELECT 1 FROM hands WHERE copy_fingerprint IS NULL LIMIT 1"
        return bool(self._connection.execute(query).fetchall())

    def hand_count(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM hands").fetchone()[0])

    def ungrouped_count(self, scope: Scope) -> int:
        """How many hands were stored without what it takes to group them this way."""
        if scope.by is None:
            return 0
        whose, names = _whose(scope)
        query = f"""SELECT count(DISTINCT id) FROM results JOIN hands ON id = hand_id
            WHERE {whose} AND {self._group(scope.by)} IS NULL"""
        return int(self._connection.execute(query, names).fetchone()[0])

    def results(self, scope: Scope) -> Iterator[tuple[Result, str]]:
        """The results in the order stored, each with its group, which is ``""`` if not known."""
        exact = [f"exact_{name}" if self._version > 2 else "NULL" for name in _AMOUNTS]
        whose, names = _whose(scope)
        # Each column is slow to fetch, so the counts come as one.
        query = f"""SELECT coalesce({self._group(scope.by)}, ''), player, position, unit,
            {", ".join((*_AMOUNTS, *exact))}, json_array({", ".join(COUNTS)})
            FROM results JOIN hands ON id = hand_id WHERE {whose} ORDER BY hand_id, ordinal"""
        try:
            yield from fetched_results(Result, self._connection.execute(query, names))
        except (ArithmeticError, TypeError, ValueError):
            raise self._connection.DataError("a stored value is of the wrong kind") from None

    def _group(self, by: str | None) -> str:
        return _GROUPS[by][self._version > 1]


def _whose(scope: Scope) -> tuple[str, list[str]]:
    """A condition that the index of players can serve, and its values."""
    if scope.players is None or len(scope.players) > _MAX_PLAYERS_SOUGHT:
        return "1", []
    # SQLite takes only valid text, which a name from the command line may not be.
    names = [name.encode(errors="replace").decode() for name in scope.players]
    return f"player IN ({', '.join('?' * len(names))})", names


def _month_of(time: str | None, zone: str | None) -> str | None:
    return month_of(local_time(time, zone)) or None
