"""What the database remembers of the files that it has read, so as not to read them again.

Nothing here is needed for a report on the database, and all of it can be worked out afresh.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from .results import Result
from .summary import HandSummary, Labels
from .tallies import plain_results, recalled_results

if TYPE_CHECKING:
    from sqlite3 import Connection

Value = TypeVar("Value")

_MAX_RUNS = 8


class Memory:
    """Holds JSON values: a series of parts for each file, and the outcome of the latest runs.

    A file has a ``place``, which stands for its path, and a ``digest`` of its contents.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def file(self, place: bytes, digest: bytes, decode: Callable[[Any], Value]) -> Value | None:
        """The note kept with a file, if all of it is remembered as it is now."""
        found = self._connection.execute(
            """SELECT note FROM files WHERE place = :place AND digest = :digest
            AND parts = (SELECT count(*) FROM file_parts WHERE place = :place)""",
            {"place": place, "digest": digest},
        ).fetchone()
        return unpacked(found[0], decode) if found else None

    def parts(self, place: bytes) -> Iterator[bytes]:
        """Each as ``packed`` made it."""
        query = "SELECT contents FROM file_parts WHERE place = ? ORDER BY id"
        return (contents for (contents,) in self._connection.execute(query, (place,)))

    def forget_file(self, place: bytes) -> None:
        self._connection.execute("DELETE FROM files WHERE place = ?", (place,))
        self._connection.execute("DELETE FROM file_parts WHERE place = ?", (place,))

    def add_part(self, place: bytes, contents: bytes) -> None:
        self._connection.execute(
            "INSERT INTO file_parts (place, contents) VALUES (?, ?)", (place, contents)
        )

    def add_file(self, place: bytes, digest: bytes, note: object) -> None:
        """Declare that the parts added since ``forget_file`` are the whole file."""
        self._connection.execute(
            "INSERT INTO files SELECT ?, ?, count(*), ? FROM file_parts WHERE place = ?",
            (place, digest, packed(note), place),
        )

    def run(self, digest: bytes, decode: Callable[[Any], Value]) -> Value | None:
        query = "SELECT outcome FROM runs WHERE digest = ?"
        found = self._connection.execute(query, (digest,)).fetchone()
        return unpacked(found[0], decode) if found else None

    def add_run(self, digest: bytes, outcome: object) -> None:
        self._connection.execute("DELETE FROM runs WHERE digest = ?", (digest,))
        added = self._connection.execute(
            "INSERT INTO runs (digest, outcome) VALUES (?, ?)", (digest, packed(outcome))
        )
        self._connection.execute("DELETE FROM runs WHERE id <= ? - ?", (added.lastrowid, _MAX_RUNS))


def unpacked(contents: bytes, decode: Callable[[Any], Value]) -> Value:
    try:  # SQLite's own check does not look inside a value, but zlib has a checksum.
        return decode(json.loads(zlib.decompress(contents)))
    except (zlib.error, ArithmeticError, LookupError, TypeError, ValueError):
        from sqlite3 import DataError

        raise DataError("its record of a file cannot be read") from None


def packed(value: object) -> bytes:
    """Tuples become lists."""
    text = json.dumps(value, separators=(",", ":"), check_circular=False)
    return zlib.compress(text.encode(), 1)


def recalled_summary(value: Any) -> HandSummary:
    """The inverse of ``remembered_summary``."""
    fingerprints, about, rows, fault, labels, former = value
    results = recalled_results(Result, rows)
    keys, old_keys = list(map(bytes.fromhex, fingerprints)), list(map(bytes.fromhex, former))
    return HandSummary(keys, tuple(about), results, fault, labels and Labels(*labels), old_keys)


def remembered_summary(hand: HandSummary) -> tuple[object, ...]:
    """A summary in a form that ``Memory`` can hold."""
    keys, old_keys = map(bytes.hex, hand.fingerprints), map(bytes.hex, hand.former_fingerprints)
    rows = plain_results(hand.results)
    return list(keys), hand.about, rows, hand.fault, hand.labels, list(old_keys)
