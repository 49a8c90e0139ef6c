"""``columns``: workers turn batches of hands into blocks of rows, which the caller stacks."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from handrank._errors import HandrankError
from handrank._stats import fingerprints, fingerprints_to_keep
from handrank._support import check_executor, public
from handrank.table._interface import exact_arithmetic

from .._batches import NOT_COMPLETE, Batch, Batches, Mark, Note, Read
from .._errors import FormatError
from .._files import OnSkip, Skipped
from .._reading import OnError, error_handler, skip_handler
from .._sources import GivenHand, Source, hands_in
from .rows import TABLES, Row, rows_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray

# Their texts seldom come twice, so looking for an earlier copy would only cost memory.
_UNSHARED = ("hand", "board")


@public("handrank.formats")
def columns(
    source: Source,
    *,
    on_error: OnError | None = None,
    on_skip: OnSkip | None = None,
    executor: Executor | None = None,
) -> dict[str, dict[str, NDArray[Any]]]:
    """Return many hands as three tables: ``"hands"``, ``"players"`` and ``"actions"``.

    ``source`` is a file, folder or archive, a list of them, or an iterable of ``Hand`` records.
    Each table is a dict of NumPy arrays that a pandas or polars ``DataFrame`` takes, and the tables
    join on ``"hand_index"``. Errors, what is skipped, repeated hands and the ``executor`` are
    treated as in ``stats``.
    """
    tell = skip_handler(on_skip)
    gathered = _Gathered(error_handler(on_error), Skipped(tell))
    check_executor(executor)
    batches = Batches(hands_in(source, tell), measured=False)
    with closing(batches.results(tabulate, executor)) as blocks:
        for block in blocks:
            gathered.add(block)
    return gathered.tables()


class Outcome(NamedTuple):
    """What became of a hand that was read."""

    fingerprints: list[bytes]
    refusal: FormatError | None = None


class Block(NamedTuple):
    outcomes: list[Outcome | Note]
    """All that came of the reading, in order."""
    tables: list[NDArray[Any]]
    """Structured arrays, in which ``hand_index`` counts from the batch's first hand."""


@exact_arithmetic
def tabulate(batch: Batch) -> Block:
    import numpy as np

    outcomes: list[Outcome | Note] = []
    tables: list[list[Row]] = [[] for _ in TABLES]
    index = -1
    for item in batch.read():
        if not isinstance(item, Read):
            outcomes.append(item)
            continue
        found, hand = item
        index += 1
        if not hand.is_complete():
            outcomes.append(Outcome([], found.refusal(hand, NOT_COMPLETE)))
            continue
        place = (None, 0) if isinstance(found, GivenHand) else (found.path, found.line)
        refusal = None
        try:
            for table, rows in zip(tables, rows_of(hand, index, *place), strict=True):
                table += rows
        except HandrankError as error:
            refusal = found.refusal(hand, error)
        outcomes.append(Outcome(fingerprints(hand), refusal))
    return Block(outcomes, list(map(np.array, tables, TABLES.values())))


class _Gathered:
    """The tables so far. Numbers grow in buffers that become the arrays without a copy."""

    def __init__(self, on_error: OnError, skipped: Skipped) -> None:
        self._on_error, self._skipped = on_error, skipped
        self._columns: dict[str, dict[str, Any]] = {
            table: {name: [] if kind == "O" else bytearray() for name, kind in fields}
            for table, fields in TABLES.items()
        }
        self._texts: dict[str, str] = {}
        self._row_by_fingerprint: dict[bytes, int] = {}
        self._repeats: Counter[int] = Counter()
        self._hands_read = self._hands_kept = 0

    def add(self, block: Block) -> None:
        import numpy as np

        is_kept = []
        for outcome in block.outcomes:
            assert not isinstance(outcome, Mark)  # Only an import into a database has those.
            if isinstance(outcome, Outcome):
                is_kept.append(self._admit(outcome))
            elif isinstance(outcome, FormatError):
                self._on_error(outcome)
            else:
                self._skipped.take(outcome)
        for stacked, table in zip(self._columns.values(), block.tables, strict=True):
            rows = table if all(is_kept) else table[np.array(is_kept)[table["hand_index"]]]
            rows["hand_index"] += self._hands_read
            for name, column in stacked.items():
                if isinstance(column, bytearray):
                    column.extend(rows[name].tobytes())
                else:
                    texts = rows[name].tolist()
                    shared = map(self._texts.setdefault, texts, texts)
                    column.extend(texts if name in _UNSHARED else shared)
        self._hands_read += len(is_kept)

    def _admit(self, outcome: Outcome) -> bool:
        """Whether a hand gets rows. If not, count it as a repeat or report it."""
        rows = self._row_by_fingerprint
        for fingerprint in outcome.fingerprints:
            if fingerprint in rows:
                self._repeats[rows[fingerprint]] += 1
                return False
        if outcome.refusal:
            self._on_error(outcome.refusal)
            return False
        rows.update(dict.fromkeys(fingerprints_to_keep(outcome.fingerprints), self._hands_kept))
        self._hands_kept += 1
        return True

    def tables(self) -> dict[str, dict[str, NDArray[Any]]]:
        import numpy as np

        self._row_by_fingerprint.clear()
        for table, fields in TABLES.items():
            stacked = self._columns[table]
            for name, kind in fields:
                if not stacked[name]:  # polars would not know an empty column of objects for text.
                    stacked[name] = np.empty(0, "U1" if kind == "O" else kind)
                elif kind == "O":
                    stacked[name] = np.array(stacked[name], object)
                else:
                    stacked[name] = np.frombuffer(stacked[name], kind)
        for row, repeats in self._repeats.items():
            self._columns["hands"]["copies"][row] += repeats
        return self._columns
