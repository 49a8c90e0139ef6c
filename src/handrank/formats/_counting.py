"""Merges the workers' shares, counting each hand once and reporting errors in the order read."""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING

from handrank._stats import Ledger, SeenHands, fingerprints_to_keep, nothing_seen

from ._batches import Batch, Batches, Items, Mark, Note
from ._errors import FormatError
from ._files import Histories, OnSkip, Skipped
from ._reading import OnError
from ._sources import GivenHands
from ._summaries import Faulty, Share, summarise

if TYPE_CHECKING:
    from concurrent.futures import Executor

Progress = Callable[[float], object]


class HandCounter:
    """Goes through hands once, and adds each new one to a ledger.

    The counts are up to date whenever it calls back.
    """

    def __init__(self, ledger: Ledger, on_error: OnError, on_skip: OnSkip | None = None) -> None:
        self.ledger, self._on_error, self._on_skip = ledger, on_error, on_skip
        self.read = self.refused = self.repeated = 0
        self.skipped = Skipped(on_skip)
        self.outcomes: Counter[str] = Counter()
        """What became of the hands in a database, such as ``"new"``."""
        self.ungrouped = 0
        """How many hands of a report were stored without what it takes to group them."""

    def run(
        self,
        source: Histories | GivenHands | None,
        executor: Executor | None,
        progress: Progress | None,
    ) -> None:
        assert source is not None  # Only a database has hands of its own.
        with nothing_seen() as self._seen:
            # In this process, a hand that has been counted is spared the work of its results.
            spared = self._seen if executor is None else ()
            work = partial(summarise, scope=self.ledger.scope, seen=spared)
            self._count(source, work, executor, progress)
        if isinstance(source, Histories):
            self.skipped.add(source.skipped)

    _seen: SeenHands

    def _count(
        self,
        source: Items,
        work: Callable[[Batch], Share],
        executor: Executor | None,
        progress: Progress | None,
    ) -> None:
        batches = Batches(source, measured=progress is not None)
        report = (lambda fraction: None) if progress is None else progress
        report(0.0)
        with closing(batches.results(work, executor)) as shares:
            for share in shares:
                self._keep(share, self._new_among(share))
                if share.fraction_read < 1:
                    report(share.fraction_read)
        report(1.0)

    def _new_among(self, share: Share) -> list[bool]:
        """Count and report all that a share found, and say which of its sound hands are new."""
        seen, is_new = self._seen, []
        for found in share.found:
            if isinstance(found, list):
                self.read += 1
                is_new.append(found not in seen)
                if is_new[-1]:
                    seen.add(fingerprints_to_keep(found))
                else:
                    self.repeated += 1
            elif not isinstance(found, Faulty):
                self._note(found)
            elif found.fingerprints in seen:
                self.read += 1
                self.repeated += 1
            else:
                self._note(found.refusal)
        return is_new

    def _keep(self, share: Share, is_new: list[bool]) -> None:
        if self.ledger.keeps_curves or not all(compress(is_new, share.entries)):
            self.ledger.add_entries(compress(share.entries, is_new))
        else:
            self.ledger.merge(pickle.loads(share.sums))

    def _note(self, note: Note) -> None:
        assert not isinstance(note, Mark)  # Only an import into a database has those.
        if isinstance(note, FormatError):
            self.refused += 1
            self._on_error(note)
        else:
            self.skipped.take(note)
