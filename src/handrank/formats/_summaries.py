"""The part of ``stats`` that any worker can do: from hands' text to what each adds."""

from collections.abc import Container, Generator
from typing import NamedTuple

from handrank._errors import HandrankError
from handrank.table._fingerprint import fingerprints
from handrank.table._money import exact_arithmetic
from handrank.table._results import Result, results

from ._errors import FormatError
from ._excerpts import Excerpt, hand_or_error
from ._files import Histories

# About a tenth of a second of work, which repays sending it. Hundreds may be in memory at once.
_MAX_HANDS = 100
_MAX_CHARACTERS = 200_000


class Summary(NamedTuple):
    fingerprints: list[bytes]
    """The hand's own, and then any others under which it may have been counted."""
    about: tuple[str | int | None, ...]
    """Venue, table, number, time, time zone and variant."""
    results: list[Result]
    refusal: FormatError | None = None
    """Why there are no results, which matters only if the hand is not a repeat."""


class Batch:
    """Not a tuple or a list, which Dask would search for tasks of its own."""

    def __init__(self) -> None:
        self.excerpts: list[Excerpt | FormatError] = []
        self.size = 0
        self.fraction_read = 0.0


class Batches:
    """Runs of hands, which pay no heed to where files end.

    Workers are fed ahead of the counting, so an ``OSError`` waits in ``failure`` for its turn.
    """

    def __init__(self, histories: Histories, *, measured: bool) -> None:
        self._histories, self._measured = histories, measured
        self.failure: OSError | None = None

    def each(self) -> Generator[Batch, None, None]:
        batch = Batch()
        try:
            for found in self._histories.excerpts():
                if len(batch.excerpts) >= _MAX_HANDS or batch.size >= _MAX_CHARACTERS:
                    yield self._marked(batch)
                    batch = Batch()
                batch.excerpts.append(found)
                batch.size += found.size if isinstance(found, Excerpt) else 0
        except OSError as error:
            self.failure = error
        yield self._marked(batch)

    def _marked(self, batch: Batch) -> Batch:
        batch.fraction_read = self._histories.fraction_read() if self._measured else 0.0
        return batch


@exact_arithmetic
def summarise(
    batch: Batch, seen: Container[list[bytes]] = ()
) -> tuple[list[Summary | FormatError], float]:
    """Also hands back the fraction read. A hand known to be a repeat is spared its results."""
    return [_summary(found, seen) for found in batch.excerpts], batch.fraction_read


def _summary(found: Excerpt | FormatError, seen: Container[list[bytes]]) -> Summary | FormatError:
    if isinstance(found, FormatError):
        return found
    if isinstance(hand := hand_or_error(found), FormatError):
        return hand
    if not hand.is_complete():
        return found.refusal(hand, "the hand is not complete")
    keys = fingerprints(hand)
    about = hand.venue, hand.table, hand.hand, hand.time, hand.time_zone, hand.variant
    try:
        return Summary(keys, about, [] if keys in seen else results(hand))
    except HandrankError as error:
        return Summary(keys, about, [], found.refusal(hand, error))
