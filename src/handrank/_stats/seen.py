"""The set of the hands counted so far, in bounded memory."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sqlite3 import Connection

# Room for over a million fingerprints. SQLite moves any more to a temporary file.
_MEMORY_KIB = 32 * 1024
_IS_SEEN = "EXISTS (SELECT 1 FROM seen WHERE fingerprint = ?)"


class SeenHands:
    def __init__(self, connection: "Connection") -> None:
        self._connection = connection
        self._run(f"PRAGMA cache_size = -{_MEMORY_KIB}")
        self._run("PRAGMA journal_mode = OFF")
        self._run("CREATE TABLE seen (fingerprint BLOB PRIMARY KEY) WITHOUT ROWID")

    def __contains__(self, fingerprints: Any) -> bool:
        """Whether any of one hand's fingerprints has been added."""
        # With IN, SQLite would build a table of the values for each question.
        found = " OR ".join([_IS_SEEN] * len(fingerprints))
        return self._run(f"SELECT 1 WHERE {found}", *fingerprints)

    def add(self, fingerprint: bytes) -> None:
        self._run("INSERT INTO seen VALUES (?)", fingerprint)

    def _run(self, statement: str, *values: object) -> bool:
        try:
            return bool(self._connection.execute(statement, values).fetchall())
        except self._connection.OperationalError as error:
            raise OSError(f"the temporary file of hands already counted: {error}") from None


@contextmanager
def nothing_seen() -> Iterator[SeenHands]:
    import sqlite3  # Some builds of Python lack it, and can still read and write hands.

    with closing(sqlite3.connect("")) as connection:
        yield SeenHands(connection)
