"""The set of the hands counted so far, in bounded memory."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sqlite3 import Connection

# Room for over a million fingerprints. SQLite moves any more to a temporary file.
_MEMORY_KIB = 32 * 1024
_MAX_WAITING = 500
_MARK_COUNT = 2**21
_ADD_WAITING = f"INSERT OR IGNORE INTO seen VALUES {', '.join(['(?)'] * _MAX_WAITING)}"


class SeenHands:
    def __init__(self, connection: "Connection") -> None:
        self._connection = connection
        self._waiting: set[bytes] = set()
        # Each fingerprint marks one place, so most new ones are known to be new without a query.
        self._marks = bytearray(_MARK_COUNT)
        self._run(f"PRAGMA cache_size = -{_MEMORY_KIB}")
        self._run("PRAGMA journal_mode = OFF")
        self._run("CREATE TABLE seen (fingerprint BLOB PRIMARY KEY) WITHOUT ROWID")

    def __contains__(self, fingerprints: Any) -> bool:
        """Whether any of one hand's fingerprints has been added."""
        for key in fingerprints:
            if self._marks[hash(key) % _MARK_COUNT] and (
                key in self._waiting or self._run("SELECT 1 FROM seen WHERE fingerprint = ?", key)
            ):
                return True
        return False

    def add(self, fingerprints: list[bytes]) -> None:
        for key in fingerprints:
            self._marks[hash(key) % _MARK_COUNT] = 1
            self._waiting.add(key)
            if len(self._waiting) == _MAX_WAITING:
                self._run(_ADD_WAITING, *map(bytearray, self._waiting))  # Bytes bind more slowly.
                self._waiting.clear()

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
