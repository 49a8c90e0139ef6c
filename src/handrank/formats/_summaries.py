"""The part of ``stats`` that any worker can do: from a batch of hands to its sums."""

from __future__ import annotations

import pickle
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from handrank._stats import HandSummary, Ledger, Scope, StoredHand, summary_of
from handrank.table._interface import exact_arithmetic

from ._batches import Batch, Note, Read
from ._errors import FormatError


class Summarised(NamedTuple):
    summary: HandSummary
    refusal: FormatError | None
    """The summary's fault, with the hand's place in its file."""


class Faulty(NamedTuple):
    """A hand that has no results, which matters only if it is not a repeat."""

    fingerprints: list[bytes]
    refusal: FormatError


class Share(NamedTuple):
    """A batch's part of the totals. Only the caller knows which of its hands are repeats."""

    found: list[list[bytes] | Faulty | Note]
    """All that came of the reading, in order. A sound hand is there as its fingerprints."""
    sums: bytes
    """The pickled ledger of all the sound hands. As objects, waiting sums would keep the garbage
    collector busy."""
    entries: list[bytes]
    """What each of them added, packed. They are opened only if ``sums`` will not do."""
    fraction_read: float
    rows: Sequence[StoredHand] = ()
    """What a database keeps of each."""


@exact_arithmetic
def summarise(batch: Batch, scope: Scope, seen: Container[list[bytes]] = ()) -> Share:
    return share_of(summaries(batch, seen, labelled=bool(scope.by)), scope, batch.fraction_read)


def summaries(
    batch: Batch, seen: Container[list[bytes]] = (), *, labelled: bool, former: bool = False
) -> Iterator[Summarised | Note]:
    for found in chain.from_iterable(batch.runs()):
        if isinstance(found, Read):
            yield summarised(found, seen, labelled=labelled, former=former)
        else:
            yield found


def summarised(
    read: Read, seen: Container[list[bytes]] = (), *, labelled: bool, former: bool = False
) -> Summarised | FormatError:
    text, hand = read
    if not hand.is_complete():
        return text.refusal(hand, "the hand is not complete")
    summary = summary_of(hand, seen, labelled=labelled, former=former)
    return Summarised(summary, text.refusal(hand, summary.fault) if summary.fault else None)


def share_of(each: Iterable[Summarised | Note], scope: Scope, fraction_read: float) -> Share:
    ledger, entries = Ledger(scope), []
    found: list[list[bytes] | Faulty | Note] = []
    for item in each:
        if not isinstance(item, Summarised):
            found.append(item)
        elif item.refusal:
            found.append(Faulty(item.summary.fingerprints, item.refusal))
        else:
            found.append(item.summary.fingerprints)
            entries.append(ledger.add_hand(item.summary))
    return Share(found, pickle.dumps(ledger.saved()), entries, fraction_read)
