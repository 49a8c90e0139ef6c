"""The tables of the database, and the steps that bring each older version up to date."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handrank._errors import ArgumentError

from .results import COUNTS

if TYPE_CHECKING:
    from sqlite3 import Connection

_APPLICATION_ID = int.from_bytes(b"HRNK")
# Amounts are text because SQLite's only other fractions are binary.
_TO_VERSION_1 = (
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
)
_TO_VERSION_2 = (
    """CREATE TABLE files (
    place BLOB PRIMARY KEY, digest BLOB NOT NULL, parts INTEGER NOT NULL, note BLOB NOT NULL
) WITHOUT ROWID""",
    "CREATE TABLE file_parts (id INTEGER PRIMARY KEY, place BLOB NOT NULL, contents BLOB NOT NULL)",
    "CREATE INDEX file_parts_by_place ON file_parts (place)",
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, digest BLOB NOT NULL, outcome BLOB NOT NULL)",
    # SQLite ignores ON DELETE CASCADE unless it is asked not to, but always runs triggers.
    "DELETE FROM results WHERE hand_id NOT IN (SELECT id FROM hands)",
    """CREATE TRIGGER hand_deleted AFTER DELETE ON hands BEGIN
    DELETE FROM results WHERE hand_id = old.id;
    DELETE FROM runs;
END""",
    # These are NULL in older rows, and empty where the hand itself does not say.
    "ALTER TABLE hands ADD COLUMN stake TEXT",
    "ALTER TABLE hands ADD COLUMN month TEXT",
    "ALTER TABLE results ADD COLUMN starting_hand TEXT",
    # A run is remembered only for as long as all its hands are sure to be there.
    "CREATE TRIGGER result_deleted AFTER DELETE ON results BEGIN DELETE FROM runs; END",
    "CREATE TRIGGER file_deleted AFTER DELETE ON files BEGIN DELETE FROM runs; END",
)
# A change to the tables, to COUNTS or to the fingerprint needs a further step. A new database
# takes every step, so that it is the same as an old one brought up to date.
_STEPS = (_TO_VERSION_1, _TO_VERSION_2)
VERSION = len(_STEPS)


def version_of(connection: Connection, path: str, *, may_be_new: bool) -> int:
    """The schema's version, or 0 for an empty file. Raises if this release cannot use the file."""
    owner, version, tables = connection.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if may_be_new and not (owner or version or tables):
        return 0
    if owner != _APPLICATION_ID or version < 1:
        raise ArgumentError(f"{path} is not a handrank database")
    if version > VERSION:
        raise ArgumentError(
            f"{path} has schema version {version}, but this handrank knows only up to {VERSION}: "
            "upgrade handrank"
        )
    return int(version)


def migrate(connection: Connection, version: int) -> None:
    """Bring the schema up to date, as part of the transaction that is open."""
    for reached, step in enumerate(_STEPS[version:], start=version + 1):
        for statement in step:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {reached}")
