"""The tasks of ``stats`` and ``columns``: what a worker is sent, and how it reads that."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from handrank._support import results_in_order
from handrank.table import Hand

from ._errors import FormatError
from ._files import PASSAGE_SIZE, Passage, PassedOver, Piece, Skip
from ._sources import GivenHand
from ._text import HandText, hand_or_error

if TYPE_CHECKING:
    from concurrent.futures import Executor

Outcome = TypeVar("Outcome")

_MAX_ITEMS, _HANDS_IN_A_RUN = 500, 32


class Mark:
    """Keeps its place among the hands, and comes back from reading as it went in."""

    size = 0


class Read(NamedTuple):
    text: HandText | GivenHand
    hand: Hand


Item = Piece | GivenHand | Skip | Mark
# All that reading gives, apart from hands.
Note = FormatError | PassedOver | Skip | Mark


class Items(Protocol):
    """Where hands come from, such as ``Histories``."""

    def pieces(self) -> Iterator[Item]: ...

    def fraction_read(self) -> float: ...


class Batch:
    """A run of hands that are still to be read. Dask would search a list for tasks of its own."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.size = 0
        self.fraction_read = 0.0

    def runs(self) -> Iterator[list[Read | Note]]:
        """What is read, a few hands at a time: repeating one step keeps it in the CPU's caches."""
        each = self._each()
        while run := list(islice(each, _HANDS_IN_A_RUN)):
            yield run

    def _each(self) -> Iterator[Read | Note]:
        for item in self.items:
            for found in item.hand_texts() if isinstance(item, Passage) else [item]:
                if isinstance(found, HandText):
                    yield from _read(found)
                else:
                    yield Read(found, found.hand) if isinstance(found, GivenHand) else found


def _read(text: HandText) -> Iterator[Read | Note]:
    if text.other_lines:
        yield PassedOver(text.other_lines, text.line, text.path)
    hand = hand_or_error(text)
    if text.passed_over:
        yield PassedOver(len(text.passed_over), text.passed_over[0], text.path)
    yield hand if isinstance(hand, FormatError) else Read(text, hand)


class Batches:
    """Runs of hands, which pay no heed to where files end.

    Workers are fed ahead of the counting, so an ``OSError`` waits for its turn.
    """

    def __init__(self, source: Items, *, measured: bool) -> None:
        self._source, self._measured = source, measured
        self._failure: OSError | None = None

    def results(
        self, work: Callable[[Batch], Outcome], executor: Executor | None
    ) -> Generator[Outcome, None, None]:
        """What ``work`` makes of each batch, in order. Close it to stop the workers."""
        with closing(self._each()) as unsent:
            if executor is None:
                yield from map(work, unsent)
            else:
                yield from results_in_order(executor, work, unsent)
        if self._failure:
            raise self._failure

    def _each(self) -> Generator[Batch, None, None]:
        batch = Batch()
        try:
            for item in self._source.pieces():
                batch.items.append(item)
                batch.size += getattr(item, "size", 0)
                if len(batch.items) >= _MAX_ITEMS or batch.size >= PASSAGE_SIZE:
                    yield self._marked(batch)
                    batch = Batch()
        except OSError as error:
            self._failure = error
        if batch.items:
            yield self._marked(batch)

    def _marked(self, batch: Batch) -> Batch:
        batch.fraction_read = self._source.fraction_read() if self._measured else 0.0
        return batch
