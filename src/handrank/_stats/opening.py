"""Opens the database's file for one transaction, alongside whoever else is using it."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote

from handrank._errors import ArgumentError

from .database import Database
from .schema import VERSION, migrate, version_of

if TYPE_CHECKING:
    from sqlite3 import Connection, Error

Outcome = TypeVar("Outcome")

_MAX_WAIT_SECONDS = 60
# SQLite does not notice Ctrl-C while it waits, so the wait is made of short ones.
_RETRY_SECONDS = 0.5
# An import writes all over the indexes, which this holds for about 300,000 hands.
_CACHE_KIB = 64 * 1024
# Bytes 18 and 19 of a file that uses a write-ahead log.
_NEEDS_LOG = b"\2\2"


@contextmanager
def open_database(
    path: str,
    *,
    writing: bool,
    checking: bool = True,
    on_wait: Callable[[], object] = lambda: None,
) -> Iterator[Database]:
    """Open it for one transaction, so that a run which fails or is interrupted stores nothing.

    ``checking`` looks for damage in every page, and not only in those that are read.
    ``on_wait`` is called when another program's lock starts to hold the run up.
    """
    import sqlite3  # Some builds of Python lack it, and can still read and write hands.

    try:
        with ExitStack() as stack:
            connection = stack.enter_context(closing(_connect(path, writing)))
            version = _patiently(lambda: _begin(connection, path, writing, checking), on_wait)
            if writing:
                migrate(connection, version)
            elif not version:  # A first import that was killed leaves an empty file.
                connection = stack.enter_context(closing(_empty_database()))
                version = VERSION
            yield Database(connection, VERSION if writing else version)
            _patiently(lambda: connection.execute("COMMIT"), on_wait)
    except sqlite3.Error as error:
        raise ArgumentError(f"{path}: {_cause(error)}") from None


def uri_of(path: os.PathLike[str], options: str) -> str:
    """An absolute path as SQLite takes it. With its slashes escaped, no part is taken as a host."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def _connect(path: str, writing: bool) -> Connection:
    import sqlite3

    file = Path(path).absolute()
    options = "mode=rwc" if writing else "mode=ro&immutable=1" if _is_frozen(file) else "mode=rw"
    uri = uri_of(file, options)
    return sqlite3.connect(uri, timeout=_RETRY_SECONDS, isolation_level=None, uri=True)


def _empty_database() -> Connection:
    import sqlite3

    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.execute("BEGIN")
    migrate(connection, 0)
    return connection


def _is_frozen(file: Path) -> bool:
    """Whether nobody is using the file, and SQLite could not make the log that it needs."""
    real = os.path.realpath(file)
    in_use = any(os.path.exists(real + ending) for ending in ("-wal", "-journal"))
    if in_use or os.access(os.path.dirname(real), os.W_OK):
        return False
    with file.open("rb") as stream:
        return stream.read(20)[18:] == _NEEDS_LOG


def _begin(connection: Connection, path: str, writing: bool, checking: bool) -> int:
    """Check the file and start the transaction. Returns the version of the schema."""
    connection.rollback()  # An earlier try may have got part of the way.
    connection.execute("PRAGMA cell_size_check = ON")
    connection.execute("BEGIN")
    version = version_of(connection, path)
    if checking and connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise connection.DataError("some of its pages are not as they were written")
    if not writing:
        return version
    connection.rollback()
    # With a write-ahead log, readers and the writer never wait for each other.
    connection.execute("PRAGMA journal_mode = WAL").fetchall()
    # Where SQLite was built to enforce them, making a table again would empty those that cite it.
    connection.execute("PRAGMA foreign_keys = OFF")
    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
    connection.execute("BEGIN IMMEDIATE")
    return version_of(connection, path)  # Another import may have come first.


def _patiently(attempt: Callable[[], Outcome], on_wait: Callable[[], object]) -> Outcome:
    import sqlite3

    start, told = time.monotonic(), False
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - start
            if not _is(error, "SQLITE_BUSY") or waited >= _MAX_WAIT_SECONDS:
                raise
        if waited >= _RETRY_SECONDS and not told:
            told = True
            on_wait()
        time.sleep(_RETRY_SECONDS / 10)


def _is(error: Error, kind: str) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(kind)


def _cause(error: Error) -> str:
    import sqlite3

    if _is(error, "SQLITE_BUSY"):
        return f"another program has kept the database locked for {_MAX_WAIT_SECONDS} seconds"
    if _is(error, "SQLITE_CORRUPT") or isinstance(error, sqlite3.DataError):
        return f"the database is damaged ({error}): restore a copy, or import into a new file"
    return str(error)
