"""Adds histories to a database, and reads no file that the database remembers as it is now.

There are two savings. A file that has not changed gives its remembered summaries, which are then
counted and stored like any others. If no file has changed, even that is spared: the database holds
the outcome of the run, and drops it when a stored hand is changed or deleted.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import compress, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from handrank import __version__
from handrank._stats import (
    Database,
    Ledger,
    Scope,
    nothing_seen,
    open_database,
    packed,
    recalled_summary,
    remembered_summary,
    stored_hand,
    unpacked,
)
from handrank.table._interface import exact_arithmetic

from ._batches import Batch, Item, Items, Mark, Note
from ._counting import HandCounter, Progress
from ._errors import FormatError
from ._files import Histories, OnSkip, PassedOver, PathLike, Skip, Skipped
from ._reading import OnError
from ._sources import GivenHands
from ._summaries import Share, Summarised, share_of, summaries

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A run with more is not remembered as a whole, since they would all have to be held at once.
_MAX_REFUSALS = 10_000
_READ_SIZE = 1 << 20


class _Start(Mark):
    """Comes before the hands of a file that is being read."""

    def __init__(self, place: bytes, digest: bytes) -> None:
        self.place, self.digest = place, digest


class _End(Mark):
    """Comes after them, if the file did not change meanwhile."""

    def __init__(self, name: str, skipped: Skipped) -> None:
        self.note = name, skipped.saved()


class _Part(Mark):
    """What to remember of a run of a file's hands."""

    def __init__(self, contents: bytes) -> None:
        self.contents = contents


class _Known(_Part):
    """A remembered part, which stands in for the text of its hands."""

    def __init__(self, contents: bytes, name_then: str, name: str) -> None:
        super().__init__(contents)
        self._name_then, self._name = name_then, name
        self.size = 4 * len(contents)  # About the text that would take as long.

    def recalled(self) -> list[Summarised | Note]:
        return unpacked(self.contents, lambda part: list(map(self._recalled, part)))

    def _recalled(self, item: Any) -> Summarised | Note:
        kind, value, place = item
        if place:  # The path may be spelt another way now. After it may come an archive's member.
            *about, path = place
            place = *about, self._name + path.removeprefix(self._name_then)
        if kind == "lines":
            return PassedOver(*place)
        error = place and FormatError(*place)
        if kind == "hand":
            return Summarised(recalled_summary(value), error)
        return Skip(error) if kind == "skip" else error


def _remembered(found: Summarised | Note) -> object:
    assert not isinstance(found, Mark)
    if isinstance(found, PassedOver):
        return "lines", None, found
    if isinstance(found, Summarised):
        kind, value, error = "hand", remembered_summary(found.summary), found.refusal
    elif isinstance(found, Skip):
        kind, value, error = "skip", None, found.error
    else:
        kind, value, error = "error", None, found
    return kind, value, error and (error.cause, error.line, error.path or "")


@exact_arithmetic
def _prepare(batch: Batch, scope: Scope, *, former: bool, remembering: bool) -> Share:
    """A worker's share of an import: the sums, the rows to store and the parts to remember.

    Repeats are worked out too, since a file may one day be given without the one that it repeats.
    """
    found: list[Summarised | Note] = []
    each = summaries(batch, labelled=True, former=former)
    for are_marks, group in groupby(each, lambda item: isinstance(item, Mark)):
        run = list(group)
        for item in run:
            found += item.recalled() if isinstance(item, _Known) else [item]
        if remembering and not are_marks:
            found.append(_Part(packed(list(map(_remembered, run)))))
    hands = [item for item in found if isinstance(item, Summarised) and not item.refusal]
    rows = [stored_hand(hand.summary) for hand in hands]
    return share_of(found, scope, batch.fraction_read)._replace(rows=rows)


class Importer(HandCounter):
    """Counts hands into a database as well. Given none, it counts those that are stored."""

    def __init__(
        self,
        ledger: Ledger,
        on_error: OnError,
        on_skip: OnSkip | None,
        path: str,
        on_wait: Callable[[], object],
    ) -> None:
        super().__init__(ledger, on_error, on_skip)
        self._path, self._on_wait = path, on_wait
        self._file: _Start | None = None
        """The one being recorded. With no ``_End``, what was recorded of it is never used."""
        self._refusals: list[tuple[str, int | None, str | None]] = []

    def run(
        self,
        source: Histories | GivenHands | None,
        executor: Executor | None,
        progress: Progress | None,
    ) -> None:
        writing, scope = source is not None, self.ledger.scope
        if not writing:
            os.stat(self._path)
        # A check of every page would take longer than a report on a few players.
        checking = writing or scope.players is None
        with open_database(
            self._path, writing=writing, checking=checking, on_wait=self._on_wait
        ) as self._database:
            self.outcomes = self._database.outcomes
            if isinstance(source, Histories):
                self._import_files(source.paths, executor, progress)
            elif source:
                self._import(source, executor, progress)
            else:
                self.ledger.add(self._database.results(scope))
                self.read = self._database.hand_count()
                self.ungrouped = self._database.ungrouped_count(scope)
                _report_done(progress)

    def _import_files(
        self, paths: Sequence[PathLike], executor: Executor | None, progress: Progress | None
    ) -> None:
        memory, survey, ledger = self._database.memory, _Survey(paths), self.ledger
        settings = ledger.scope, ledger.keeps_curves
        key = sha256(ascii((survey.digest(), survey.skipped, settings)).encode()).digest()
        # A run's outcome only counts what was skipped, whereas a file's parts can name it.
        if not self._on_skip and (refusals := memory.run(key, self._recall_run)) is not None:
            for refusal in refusals:
                self._on_error(refusal)
            _report_done(progress)
            return
        source = _Changes(paths, self._database)
        self._import(source, executor, progress)
        self.skipped.add(source.histories.skipped)
        if source.steady and source.digest() == survey.digest() and self.refused <= _MAX_REFUSALS:
            counts = self.read, self.refused, self.repeated
            memory.add_run(key, (counts, self.skipped.saved(), ledger.saved(), self._refusals))

    def _import(self, source: Items, executor: Executor | None, progress: Progress | None) -> None:
        former, remembering = self._database.has_earlier_rows(), isinstance(source, _Changes)
        work = partial(_prepare, scope=self.ledger.scope, former=former, remembering=remembering)
        with nothing_seen() as self._seen:
            self._count(source, work, executor, progress)

    def _recall_run(self, outcome: Any) -> list[FormatError]:
        (self.read, self.refused, self.repeated), skipped, accounts, refusals = outcome
        self.skipped.add(Skipped.restored(skipped))
        self.ledger.merge(accounts)
        return [FormatError(*refusal) for refusal in refusals]

    def _keep(self, share: Share, is_new: list[bool]) -> None:
        super()._keep(share, is_new)
        self._database.add(list(compress(share.rows, is_new)))

    def _note(self, note: Note) -> None:
        memory = self._database.memory
        if not isinstance(note, Mark):
            if isinstance(note, FormatError) and self.refused < _MAX_REFUSALS:
                self._refusals.append((note.cause, note.line, note.path))
            super()._note(note)
        elif isinstance(note, _Start):
            self._file = note
            memory.forget_file(note.place)
        elif isinstance(note, _Part) and self._file:
            memory.add_part(self._file.place, note.contents)
        elif isinstance(note, _End) and self._file:
            memory.add_file(self._file.place, self._file.digest, note.note)
            self._file = None


def _report_done(progress: Progress | None) -> None:
    if progress:
        progress(1.0)


def _digest_of(path: Path) -> bytes | None:
    """Stands for a file's contents and the release that reads them. A pipe has none.

    Sizes and dates would be quicker, but a file can change and keep both.
    """
    if not os.path.isfile(path):
        return None
    digest = sha256(f"{__version__}\n".encode())
    with open(path, "rb", buffering=0) as stream:
        start = stream.tell()
        while piece := stream.read(_READ_SIZE):
            digest.update(piece)
        stream.seek(start)  # On some systems, every opening of /dev/stdin shares one position.
    return digest.digest()


class _Listing:
    """Sums up the names and contents of the files that a pass comes to, and what would not open."""

    def __init__(self, paths: Sequence[PathLike]) -> None:
        self.histories = Histories(paths)
        self._digest = sha256()

    def digest(self) -> bytes:
        return self._digest.digest()

    def _note(self, *what: object) -> None:
        self._digest.update(ascii(what).encode())

    def _noted_digest_of(self, path: Path) -> bytes | None:
        digest = _digest_of(path)
        self._note(str(path), digest and digest.hex())
        return digest


class _Survey(_Listing):
    """A pass that reads no hands."""

    def __init__(self, paths: Sequence[PathLike]) -> None:
        super().__init__(paths)
        for found in self.histories.each_file(lambda path: [self._noted_digest_of(path)]):
            if isinstance(found, FormatError):
                self._note(str(found))
        self.skipped = self.histories.skipped.saved()


class _Changes(_Listing):
    """Stands in for ``Histories``, with marks in place of known files and around the others."""

    def __init__(self, paths: Sequence[PathLike], database: Database) -> None:
        super().__init__(paths)
        self._memory = database.memory
        self.histories.skipped.keeps_untold = True  # A later run may want to be told.
        self.fraction_read = self.histories.fraction_read
        self.steady = True
        """Whether every file was read to its end, and would give the same again."""

        self._reading = False

    def pieces(self) -> Iterator[Item]:
        for found in self.histories.each_file(self._in_file):
            if not self._reading and isinstance(found, FormatError):
                self._note(str(found))
            yield found

    def _in_file(self, path: Path) -> Iterator[Item]:
        if (digest := self._noted_digest_of(path)) is None:
            self.steady = False
            yield from self.histories.in_file(path)
            return
        name, skipped = str(path), self.histories.skipped
        place = sha256(os.fsencode(os.path.abspath(path))).digest()[:16]
        if known := self._memory.file(place, digest, _recalled_note):
            skipped.add(known[1])
            self.histories.pass_over(path)
            yield from (_Known(part, known[0], name) for part in self._memory.parts(place))
            return
        yield _Start(place, digest)
        before, steady = Skipped.restored(skipped.saved()), self.steady
        self._reading, self.steady = True, False  # It stays so if the reading fails.
        failures = self.histories.failed_reads
        yield from self.histories.in_file(path)
        if self.histories.failed_reads == failures and _digest_of(path) == digest:
            self._reading, self.steady = False, steady
            yield _End(name, skipped.since(before))


def _recalled_note(note: Any) -> tuple[str, Skipped]:
    name, skipped = note
    return name, Skipped.restored(skipped)
