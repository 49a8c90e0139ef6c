"""The SQLite store: a row for each hand, and one for each player in it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from handrank._errors import ArgumentError
from handrank.table._interface import plain_text

from .results import COUNTS, Result
from .summary import HandSummary

if TYPE_CHECKING:
    from sqlite3 import Connection


_APPLICATION_ID = int.from_bytes(b"HRNK")
# A change to the tables, to COUNTS or to the fingerprint needs a new version and a migration.
_VERSION = 1
# Amounts are text because SQLite's only other fractions are binary.
_SCHEMA = (
    """CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    fingerprint BLOB NOT NULL UNIQUE,
    venue TEXT,
    table_name TEXT,
    number TEXT,
    time TEXT,
    time_zone TEXT,
    variant TEXT NOT NULL,
    unit TEXT NOT NULL,
    big_blind TEXT NOT NULL
)""",
    f"""CREATE TABLE results (
    hand_id INTEGER NOT NULL REFERENCES hands (id) ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    player TEXT NOT NULL,
    position TEXT NOT NULL,
    net TEXT NOT NULL,
    adjusted_net TEXT NOT NULL,
    rake TEXT NOT NULL,
    {", ".join(f"{name} INTEGER NOT NULL" for name in COUNTS)},
    PRIMARY KEY (hand_id, ordinal)
) WITHOUT ROWID""",
    "CREATE INDEX results_by_player ON results (player)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_VERSION}",
)
_ADD_HAND = """INSERT INTO hands
    (fingerprint, venue, table_name, number, time, time_zone, variant, unit, big_blind)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_ADD_RESULT = f"""INSERT INTO results
    (hand_id, ordinal, player, position, net, adjusted_net, rake, {", ".join(COUNTS)})
    VALUES (?, ?, ?, ?, ?, ?, ?{", ?" * len(COUNTS)})"""
_ALL_RESULTS = f"""SELECT player, position, unit, big_blind, net, adjusted_net, rake,
    {", ".join(COUNTS)} FROM results JOIN hands ON id = hand_id ORDER BY hand_id, ordinal"""


class Database:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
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
                blind, net, adjusted, rake = map(Decimal, rest[:4])
                counts = tuple(map(int, rest[4:]))
            except (ArithmeticError, TypeError, ValueError):
                raise self._connection.DataError(
                    "a stored amount or count is not a number"
                ) from None
            yield Result(player, position, unit, blind, net, adjusted, rake, counts)


@contextmanager
def open_database(path: str, *, writing: bool) -> Iterator[Database]:
    """Open it for one transaction, so that a run which fails or is interrupted stores nothing."""
    import sqlite3  # Some builds of Python lack it, and can still read and write hands.

    # As a URI, a name such as ":memory:" is just a file.
    uri = f"{Path(path).absolute().as_uri()}?mode={'rwc' if writing else 'rw'}"
    try:
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _prepare(connection, path, writing)
            yield Database(connection)
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise ArgumentError(f"{path}: {error}") from None


def _prepare(connection: Connection, path: str, writing: bool) -> None:
    owner, version, tables = (
        connection.execute(query).fetchone()[0]
        for query in (
            "PRAGMA application_id",
            "PRAGMA user_version",
            "SELECT count(*) FROM sqlite_master",
        )
    )
    if writing and not (owner or version or tables):
        for statement in _SCHEMA:
            connection.execute(statement)
    elif owner != _APPLICATION_ID or version < 1:
        raise ArgumentError(f"{path} is not a handrank database")
    elif version > _VERSION:
        raise ArgumentError(
            f"{path} has schema version {version}, but this handrank knows only {_VERSION}: "
            "upgrade handrank"
        )
