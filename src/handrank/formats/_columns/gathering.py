"""``columns``: workers turn batches of hands into blocks of rows, which the caller stacks."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from handrank._stats import fingerprints_to_keep
from handrank._support import check_executor, public
from handrank.table._interface import exact_arithmetic

from .._batches import Batch, Batches, Mark, Note, Read
from .._errors import FormatError
from .._files import OnSkip, Skipped
from .._reading import OnError, error_handler, skip_handler
from .._sources import GivenHand, Source, hands_in
from .._summaries import Summarised, summarised
from .layout import TABLES
from .rows import Rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray

# A column of text is held as codes until the end.
_CODE = "i4"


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
    tables: list[dict[str, NDArray[Any]]]
    """Here ``hand_index`` counts from the batch's first hand, and a text is its code."""
    texts: list[str]


@exact_arithmetic
def tabulate(batch: Batch) -> Block:
    outcomes: list[Outcome | Note] = []
    rows, indexes = Rows(), count()
    for run in batch.runs():
        summed = iter([summarised(item, labelled=True) for item in run if isinstance(item, Read)])
        for item in run:
            if isinstance(item, Read):
                outcomes.append(_add(rows, next(indexes), item, next(summed)))
            else:
                outcomes.append(item)
    return Block(outcomes, list(map(_columns_of, rows.cells(), TABLES.values())), rows.texts())


def _add(rows: Rows, index: int, read: Read, found: Summarised | FormatError) -> Outcome:
    if isinstance(found, FormatError):
        return Outcome([], found)
    if not found.refusal:
        text, hand = read
        place = (None, 0) if isinstance(text, GivenHand) else (text.path, text.line)
        rows.add(hand, found.summary, index, *place)
    return Outcome(found.summary.fingerprints, found.refusal)


def _columns_of(cells: memoryview, fields: list[tuple[str, str]]) -> dict[str, NDArray[Any]]:
    import numpy as np

    columns = np.frombuffer(cells).reshape(-1, len(fields)).T
    return {
        name: column.astype({"O": _CODE, "M8[ms]": "i8"}.get(kind, kind))
        for (name, kind), column in zip(fields, columns, strict=True)
    }


class _Gathered:
    """The tables so far. Numbers grow in buffers that become the arrays without a copy."""

    def __init__(self, on_error: OnError, skipped: Skipped) -> None:
        self._on_error, self._skipped = on_error, skipped
        self._columns: dict[str, dict[str, Any]] = {
            table: {name: bytearray() for name, _ in fields} for table, fields in TABLES.items()
        }
        self._texts: list[str] = []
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
        for (table, fields), columns in zip(TABLES.items(), block.tables, strict=True):
            kept = slice(None) if all(is_kept) else np.array(is_kept)[columns["hand_index"]]
            for name, kind in fields:
                column = columns[name][kept]
                if kind == "O" or name == "hand_index":
                    column = column + (len(self._texts) if kind == "O" else self._hands_read)
                self._columns[table][name].extend(column.data)
        self._texts += block.texts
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
        texts = np.array(self._texts, object)
        for table, fields in TABLES.items():
            stacked = self._columns[table]
            for name, kind in fields:
                if not stacked[name]:  # polars would not know an empty column of objects for text.
                    stacked[name] = np.empty(0, "U1" if kind == "O" else kind)
                elif kind == "O":
                    stacked[name] = texts[np.frombuffer(stacked[name], _CODE)]
                else:
                    stacked[name] = np.frombuffer(stacked[name], kind)
        for row, repeats in self._repeats.items():
            self._columns["hands"]["copies"][row] += repeats
        return self._columns
