"""The SQLite store: a row for each hand, and one for each player in it."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from operator import index
from typing import TYPE_CHECKING

from handrank.table._interface import local_time, plain_text

from .groups import month_of
from .memory import Memory
from .results import COUNTS, Result
from .summary import HandSummary, Labels

if TYPE_CHECKING:
    from sqlite3 import Connection

# Far more than any hand can have, on either side of the point.
_MAX_DIGITS = 100
_ADD_HAND = """INSERT INTO hands (fingerprint, venue, table_name, number, time, time_zone, variant,
    unit, big_blind, stake, month) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_ADD_RESULT = f"""INSERT INTO results
    (hand_id, ordinal, player, position, net, adjusted_net, rake, starting_hand,
    {", ".join(COUNTS)})
    VALUES (?, ?, ?, ?, ?, ?, ?, ?{", ?" * len(COUNTS)})"""
# Each group in the first version of the schema, and in later ones. NULL is "not stored".
_GROUPS = {
    None: ("''", "''"),
    "position": ("position", "position"),
    "variant": ("variant", "variant"),
    "venue": ("coalesce(venue, '')", "coalesce(venue, '')"),
    "stake": ("NULL", "stake"),
    "starting-hand": ("NULL", "starting_hand"),
    "month": ("month_of(time, time_zone)", "coalesce(month, month_of(time, time_zone))"),
}


class Database:
    """The hands of an open file. Only one of the latest ``version`` can be added to."""

    def __init__(self, connection: Connection, version: int) -> None:
        self._connection, self._version = connection, version
        self.memory = Memory(connection)
        self.added = 0
        self.completed = 0
        """Hands that were there already, but lacked their groups or a player's row."""
        connection.create_function("month_of", 2, _month_of, deterministic=True)

    def add(self, hand: HandSummary) -> None:
        """Store a hand, or whatever is missing of it. Its summary must be labelled."""
        results, labels = hand.results, hand.labels
        known_as = *hand.fingerprints, *hand.former_fingerprints
        assert labels is not None
        stored = self._connection.execute(
            f"""SELECT id, stake IS NULL OR ? > (SELECT count(*) FROM results WHERE hand_id = id)
            FROM hands WHERE fingerprint IN ({", ".join("?" * len(known_as))})""",
            (len(results), *known_as),
        ).fetchone()
        if stored:
            if stored[1]:
                self._complete(stored[0], results, labels)
            return
        texts = [None if value is None else str(value) for value in hand.about]
        money = results[0].unit, plain_text(results[0].big_blind)
        row = known_as[0], *texts, *money, labels.stake, labels.month
        hand_id = self._connection.execute(_ADD_HAND, row).lastrowid
        self._connection.executemany(_ADD_RESULT, _rows(hand_id, results, labels))
        self.added += 1

    def _complete(self, hand_id: int, results: list[Result], labels: Labels) -> None:
        """Fill in what is missing, and change no figure that is there."""
        run = self._connection.execute
        run(
            "UPDATE hands SET stake = ?, month = ? WHERE id = ? AND stake IS NULL",
            (labels.stake, labels.month, hand_id),
        )
        # Another record of the hand may list the players in another order.
        stored = dict(run("SELECT ordinal, player FROM results WHERE hand_id = ?", (hand_id,)))
        free = [ordinal for ordinal in range(len(results), 0, -1) if ordinal not in stored]
        for row, cards in zip(_rows(hand_id, results, labels), labels.starting_hands, strict=True):
            if (player := row[2]) in stored.values():
                run(
                    """UPDATE results SET starting_hand = ?
                    WHERE hand_id = ? AND +player = ? AND starting_hand IS NULL""",
                    (cards, hand_id, player),
                )
            elif free:
                run(_ADD_RESULT, (hand_id, free.pop(), *row[2:]))
        self.completed += 1

    def hand_count(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM hands").fetchone()[0])

    def ungrouped_count(self, by: str) -> int:
        """How many hands were stored without what it takes to group them this way."""
        query = f"""SELECT count(DISTINCT id) FROM results JOIN hands ON id = hand_id
            WHERE {self._group(by)} IS NULL"""
        return int(self._connection.execute(query).fetchone()[0])

    def results(self, by: str | None = None) -> Iterator[tuple[Result, str]]:
        """Every result in the order stored, with its group, which is ``""`` if not known."""
        query = f"""SELECT coalesce({self._group(by)}, ''), player, position, unit, big_blind, net,
            adjusted_net, rake, {", ".join(COUNTS)}
            FROM results JOIN hands ON id = hand_id ORDER BY hand_id, ordinal"""
        for group, player, position, unit, *rest in self._connection.execute(query):
            try:
                blind, net, adjusted, rake = map(_amount, rest[:4])
                counts = tuple(map(index, rest[4:]))
                sound = blind > 0 and type(group) is type(player) is type(unit) is str
            except (ArithmeticError, TypeError, ValueError):
                sound = False
            if not sound:
                raise self._connection.DataError("a stored value is of the wrong kind")
            yield Result(player, position, unit, blind, net, adjusted, rake, counts), group

    def _group(self, by: str | None) -> str:
        return _GROUPS[by][self._version > 1]


def _rows(hand_id: int | None, results: list[Result], labels: Labels) -> list[tuple[object, ...]]:
    return [
        (
            *(hand_id, ordinal, row.player, row.position),
            *(plain_text(row.net), plain_text(row.adjusted), plain_text(row.rake), cards),
            *row.counts,
        )
        for ordinal, (row, cards) in enumerate(zip(results, labels.starting_hands, strict=True), 1)
    ]


def _month_of(time: str | None, zone: str | None) -> str | None:
    return month_of(local_time(time, zone)) or None


def _amount(text: str) -> Decimal:
    amount = Decimal(text)
    if not amount.is_finite() or abs(amount.adjusted()) > _MAX_DIGITS:
        raise ValueError(text)
    return amount
