"""All that the totals and the database keep of one hand."""

from collections.abc import Container
from typing import NamedTuple

from handrank._errors import HandrankError
from handrank.table import Hand

from .fingerprint import fingerprints
from .results import Result, results_of


class HandSummary(NamedTuple):
    fingerprints: list[bytes]
    """The hand's own, and then any others under which it may have been counted."""
    about: tuple[str | int | None, ...]
    """Venue, table, number, time, time zone and variant."""
    results: list[Result]
    fault: str | None = None
    """Why there are no results, which matters only if the hand is not a repeat."""


def summary_of(hand: Hand, seen: Container[list[bytes]] = ()) -> HandSummary:
    """Sum up a complete hand. One that has been seen is spared the work of its results."""
    keys = fingerprints(hand)
    about = hand.venue, hand.table, hand.hand, hand.time, hand.time_zone, hand.variant
    try:
        return HandSummary(keys, about, [] if keys in seen else results_of(hand))
    except HandrankError as error:
        return HandSummary(keys, about, [], str(error))
