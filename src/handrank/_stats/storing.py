"""Stores hands in the database, or brings the rows that they already have up to date."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from .fingerprint import fingerprints_to_keep, originals_among
from .results import COUNTS
from .summary import HandSummary
from .tallies import digest_of, stored_amount, stored_results

if TYPE_CHECKING:
    from sqlite3 import Connection

Row = dict[str, Any]
Outcome = Literal["new", "corrected", "filled in", "unchanged"]

_IDENTITY = ("fingerprint", "copy_fingerprint")
_ABOUT = ("venue", "table_name", "number", "time", "time_zone")
_HAND_FIGURES = ("variant", "unit", "big_blind", "exact_big_blind")
_HAND = (*_IDENTITY, *_ABOUT, *_HAND_FIGURES, "stake", "month")
_ADJUSTED = ("adjusted_net", "exact_adjusted_net")
_RESULT_FIGURES = ("position", "net", "exact_net", *_ADJUSTED, "rake", "exact_rake", *COUNTS)
_RESULT = ("ordinal", "player", "starting_hand", *_RESULT_FIGURES)
_KEYS_SOUGHT = 100


class StoredHand(NamedTuple):
    """A hand as the database's rows, which any worker can make."""

    fingerprints: list[bytes]
    former_fingerprints: Sequence[bytes]
    digest: int
    hand: tuple[object, ...]
    results: list[tuple[object, ...]]


def _values(names: Sequence[str]) -> str:
    """sqlite3 is slow to bind ``None``, so an amount with no exact text is given an empty one."""
    return ", ".join("nullif(?, '')" if name.startswith("exact_") else "?" for name in names)


def _columns(names: Sequence[str]) -> str:
    return ", ".join(f"ifnull({name}, '')" if name.startswith("exact_") else name for name in names)


_ADD_HAND = f"INSERT INTO hands (id, digest, {', '.join(_HAND)}) VALUES (?, ?, {_values(_HAND)})"
_ADD_RESULT = f"INSERT INTO results (hand_id, {', '.join(_RESULT)}) VALUES (?, {_values(_RESULT)})"
_SET_DIGEST = "UPDATE hands SET digest = ? WHERE id = ? AND digest IS NOT ?"
_HAND_WITH_ID = f"SELECT {_columns(_HAND)} FROM hands WHERE id = ?"
_RESULTS_OF_HAND = f"SELECT {_columns(_RESULT)} FROM results WHERE hand_id = ?"


def stored_hand(hand: HandSummary) -> StoredHand:
    """The rows of a labelled summary."""
    assert hand.labels is not None
    own, *copy = fingerprints_to_keep(hand.fingerprints)
    texts = [None if value is None else str(value) for value in hand.about]
    money = hand.results[0].unit, *stored_amount(hand.results[0].big_blind)
    row = own, b"".join(copy), *texts, *money, hand.labels.stake, hand.labels.month
    keys = hand.fingerprints, hand.former_fingerprints
    return StoredHand(*keys, digest_of(hand), row, stored_results(hand))


def store(connection: Connection, hands: Sequence[StoredHand]) -> Iterator[Outcome]:
    """Store hands that all differ, and say what each changed.

    They are sought together, and the new ones added together, since each statement has a price.
    """
    sought = {key for hand in hands for key in (*hand.fingerprints, *hand.former_fingerprints)}
    originals = originals_among(sought)
    copies = {row[2] for row in _hands_with(connection, "copy_fingerprint", originals)}
    rows = _hands_with(connection, "fingerprint", sought.difference(originals))
    known, new = {row[1]: row for row in rows}, []
    for hand in hands:
        stored = _digests_by_id(hand, known) if known else {}
        if not stored and copies.isdisjoint(hand.fingerprints):
            new.append(hand)
            yield "new"
        elif not stored or [*stored.values()] == [hand.digest]:
            yield "unchanged"
        else:
            yield _revise(connection, hand, sorted(stored))
            for key in (*hand.fingerprints, *hand.former_fingerprints):
                if key in known and known[key][0] in stored:  # No other hand may claim these rows.
                    del known[key]
    _add(connection, new)


def _digests_by_id(hand: StoredHand, known: dict[bytes, Any]) -> dict[int, int | None]:
    """The stored hands that are records of this one."""
    rows = filter(None, map(known.get, (*hand.fingerprints, *hand.former_fingerprints)))
    # Former fingerprints count only in an earlier release's rows, which have no copy's.
    return {
        hand_id: digest
        for hand_id, own, copy, digest in rows
        if copy is None or own in hand.fingerprints
    }


def _add(connection: Connection, hands: list[StoredHand]) -> None:
    (first,) = connection.execute("SELECT ifnull(max(id), 0) + 1 FROM hands").fetchone()
    numbered = list(enumerate(hands, first))
    connection.executemany(_ADD_HAND, [(at, hand.digest, *hand.hand) for at, hand in numbered])
    connection.executemany(
        _ADD_RESULT, [(at, *row) for at, hand in numbered for row in hand.results]
    )


def _revise(connection: Connection, hand: StoredHand, ids: list[int]) -> Outcome:
    hand_id, *repeats = ids
    for repeat in repeats:  # An earlier release may have stored two readings of the hand.
        connection.execute("DELETE FROM hands WHERE id = ?", (repeat,))
    revision = _Revision(connection, hand_id)
    revision.of_hand(_named(_HAND, hand.hand))
    revision.of_results(hand.results)
    connection.execute(_SET_DIGEST, (hand.digest, hand_id, hand.digest))
    return "corrected" if repeats else revision.outcome


def _hands_with(connection: Connection, column: str, keys: Iterable[bytes]) -> Iterator[Any]:
    values = [*map(bytearray, keys)]  # sqlite3 binds these several times as fast as bytes.
    values += [bytearray(1)] * (-len(values) % _KEYS_SOUGHT)  # So one statement serves them all.
    query = f"""SELECT id, fingerprint, copy_fingerprint, digest FROM hands
        WHERE {column} IN ({", ".join("?" * _KEYS_SOUGHT)})"""
    for start in range(0, len(values), _KEYS_SOUGHT):
        yield from connection.execute(query, values[start : start + _KEYS_SOUGHT])


def _named(names: Sequence[str], values: Sequence[object]) -> Row:
    return dict(zip(names, values, strict=True))


def _changes(old: Row, new: Row, names: Iterable[str]) -> Row:
    return {name: new[name] for name in names if old[name] != new[name]}


def _gaps(old: Row, new: Row, *names: str) -> Row:
    """What the new record can tell that the old one could not."""
    return _changes(old, new, (name for name in names if not old[name]))


class _Revision:
    """Gives a stored hand the figures of a new record, and keeps what only the old one knew.

    Names are left alone, since people rename players and stakes in their databases.
    """

    def __init__(self, connection: Connection, hand_id: int) -> None:
        self._connection, self._hand_id = connection, hand_id
        self.outcome: Outcome = "unchanged"

    def of_hand(self, new: Row) -> None:
        old = _named(_HAND, self._connection.execute(_HAND_WITH_ID, (self._hand_id,)).fetchone())
        corrections, gaps = _changes(old, new, _HAND_FIGURES), _gaps(old, new, "stake", "month")
        self._note(corrections, gaps)
        if corrections:
            corrections |= _changes(old, new, ["stake"])
        self._update("hands", corrections | gaps | _changes(old, new, _IDENTITY), id=self._hand_id)

    def of_results(self, rows: list[tuple[object, ...]]) -> None:
        found = self._connection.execute(_RESULTS_OF_HAND, (self._hand_id,)).fetchall()
        if found == rows:
            return
        stored, results = ([_named(_RESULT, row) for row in each] for each in (found, rows))
        # Another record of the hand may list the players in another order.
        by_name = {row["player"]: row for row in stored}
        names = {row["player"] for row in results}
        renamed = {row["ordinal"]: row for row in stored if row["player"] not in names}
        pairs = [
            (by_name.get(new["player"]) or renamed.get(new["ordinal"]), new) for new in results
        ]
        knows_less = any(
            old and old["starting_hand"] and not new["starting_hand"] for old, new in pairs
        )
        free = sorted({row["ordinal"] for row in results} - {row["ordinal"] for row in stored})
        for old, new in pairs:
            if old:
                self._of_result(old, new, knows_less)
            elif free:
                row = new | {"ordinal": free.pop(0)}
                self._connection.execute(_ADD_RESULT, (self._hand_id, *row.values()))
                self._note({}, row)

    def _of_result(self, old: Row, new: Row, knows_less: bool) -> None:
        corrections, gaps = _changes(old, new, _RESULT_FIGURES), _gaps(old, new, "starting_hand")
        # A folded hand's cards bear on an all-in, and another player's history does not have them.
        if knows_less and corrections.keys() <= set(_ADJUSTED):
            corrections = {}
        self._note(corrections, gaps)
        self._update("results", corrections | gaps, hand_id=self._hand_id, ordinal=old["ordinal"])

    def _note(self, corrections: Row, gaps: Row) -> None:
        if corrections:
            self.outcome = "corrected"
        elif gaps and self.outcome == "unchanged":
            self.outcome = "filled in"

    def _update(self, table: str, changes: Row, **key: int) -> None:
        if changes:
            settings = ", ".join(f"{name} = {_values([name])}" for name in changes)
            which = " AND ".join(f"{name} = ?" for name in key)
            statement = f"UPDATE {table} SET {settings} WHERE {which}"
            self._connection.execute(statement, (*changes.values(), *key.values()))
