"""The SQLite store: a row for each hand, and one for each player in it."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from operator import index
from typing import TYPE_CHECKING

from handrank.table._interface import plain_text

from .results import COUNTS, Result
from .summary import HandSummary

if TYPE_CHECKING:
    from sqlite3 import Connection

# Far more than any hand can have, on either side of the point.
_MAX_DIGITS = 100
_ADD_HAND = """INSERT INTO hands
    (fingerprint, venue, table_name, number, time, time_zone, variant, unit, big_blind)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_ADD_RESULT = f"""INSERT INTO results
    (hand_id, ordinal, player, position, net, adjusted_net, rake, {", ".join(COUNTS)})
    VALUES (?, ?, ?, ?, ?, ?, ?{", ?" * len(COUNTS)})"""
_ALL_RESULTS = f"""SELECT player, position, unit, big_blind, net, adjusted_net, rake,
    {", ".join(COUNTS)} FROM results JOIN hands ON id = hand_id ORDER BY hand_id, ordinal"""


class Database:
    def __init__(self, connection: Connection, version: int) -> None:
        self._connection, self._version = connection, version
        self.added = 0

    def add(self, hand: HandSummary) -> None:
        """Store a hand, unless it is there already."""
        results, known_as = hand.results, hand.fingerprints
        stored = f"SELECT 1 FROM hands WHERE fingerprint IN ({', '.join('?' * len(known_as))})"
        if self._connection.execute(stored, known_as).fetchall():
            return
        texts = [None if value is None else str(value) for value in hand.about]
        cursor = self._connection.execute(
            _ADD_HAND, (known_as[0], *texts, results[0].unit, plain_text(results[0].big_blind))
        )
        self.added += 1
        for ordinal, row in enumerate(results, start=1):
            amounts = map(plain_text, (row.net, row.adjusted, row.rake))
            self._connection.execute(
                _ADD_RESULT,
                (cursor.lastrowid, ordinal, row.player, row.position, *amounts, *row.counts),
            )

    def hand_count(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM hands").fetchone()[0])

    def results(self) -> Iterator[Result]:
        for player, position, unit, *rest in self._connection.execute(_ALL_RESULTS):
            try:
                blind, net, adjusted, rake = map(_amount, rest[:4])
                counts = tuple(map(index, rest[4:]))
                sound = blind > 0 and type(player) is type(position) is type(unit) is str
            except (ArithmeticError, TypeError, ValueError):
                sound = False
            if not sound:
                raise self._connection.DataError("a stored value is of the wrong kind")
            yield Result(player, position, unit, blind, net, adjusted, rake, counts)


def _amount(text: str) -> Decimal:
    amount = Decimal(text)
    if not amount.is_finite() or abs(amount.adjusted()) > _MAX_DIGITS:
        raise ValueError(text)
    return amount
