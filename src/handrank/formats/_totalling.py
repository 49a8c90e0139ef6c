"""``stats``, and the choice of counter that it shares with the command."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, final

from handrank._errors import quote
from handrank._stats import Ledger, PlayerTotals, Scope
from handrank._support import check_executor, check_progress, public

from ._counting import HandCounter
from ._files import OnSkip, PathLike
from ._importing import Importer
from ._reading import OnError, error_handler, skip_handler
from ._sources import Source, hands_in

if TYPE_CHECKING:
    from concurrent.futures import Executor


@public("handrank.formats")
@final
@dataclass(frozen=True)
class Stats:
    """The result of ``stats``: each player's totals, and how many hands lie behind them."""

    players: tuple[PlayerTotals, ...]
    """The rows of totals, sorted by unit and then with the most hands first."""
    read: int
    """How many hands were read, repeats included."""
    refused: int
    """How many errors were passed to ``on_error``."""
    repeated: int
    """How many of the hands read had been seen already, and so were not counted again."""

    # Not a field, so that the same totals are equal with and without a database.
    stored = 0
    """How many of the hands were new to the database."""


@public("handrank.formats")
def stats(
    path: Source | None = None,
    *,
    by: str | None = None,
    player: str | Iterable[str] | None = None,
    db: PathLike | None = None,
    on_error: OnError | None = None,
    on_skip: OnSkip | None = None,
    executor: Executor | None = None,
    progress: Callable[[float], object] | None = None,
) -> Stats:
    """Return each player's results and style over many hands.

    ``path`` is a file, folder or archive, a list of them, or an iterable of ``Hand`` records.
    ``by`` gives each player a row for each ``"position"``, ``"stake"``, ``"variant"``,
    ``"starting-hand"``, ``"month"`` or ``"venue"``, which the row's ``group`` names. ``player``
    keeps only the rows of one name, or of several.

    ``db`` names an SQLite file, to which the hands are added. With no ``path``, the totals are
    those of the hands that it already holds.

    A bad or unfinished hand raises ``FormatError``, or is passed to ``on_error``. That and
    ``on_skip`` are as in ``read``. A hand that comes twice counts once. ``progress`` is called with
    the fraction done. An ``executor`` shares out the work, and changes nothing in the result.
    """
    report, tell = error_handler(on_error), skip_handler(on_skip)
    check_executor(executor)
    check_progress(progress)
    if not (db is None or isinstance(db, str | os.PathLike)):
        raise TypeError(f"db must name a file, not {quote(db)}")
    ledger = Ledger(Scope.checked(by, player))
    source = None if path is None and db is not None else hands_in(path, tell)
    counter = hand_counter(ledger, db, report, tell)
    counter.run(source, executor, progress)
    players = [account.totals() for group in ledger.by_unit().values() for account in group]
    result = Stats(tuple(players), counter.read, counter.refused, counter.repeated)
    if stored := counter.outcomes["new"]:
        object.__setattr__(result, "stored", stored)
    return result


def hand_counter(
    ledger: Ledger,
    db: PathLike | None,
    on_error: OnError,
    on_skip: OnSkip | None = None,
    on_wait: Callable[[], object] = lambda: None,
) -> HandCounter:
    """``on_wait`` is called when another program's use of the database holds the run up."""
    if db is None:
        return HandCounter(ledger, on_error, on_skip)
    return Importer(ledger, on_error, on_skip, os.fspath(db), on_wait)
