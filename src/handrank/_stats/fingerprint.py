"""Recognises a hand that has been seen before."""

from hashlib import blake2b

from handrank._core.histories import identifying_text
from handrank.table import Hand
from handrank.table._interface import card_ids, lineup_of, parse_action, plain_text

_HOUR = 3_600_000
_OTHER_SHORT_DECK = {"S": "ST", "ST": "S"}


def fingerprints(hand: Hand) -> list[bytes]:
    """The hand's fingerprint, and then those that other readings of the same text would have.

    Two records of one hand share a fingerprint. Databases store it, so it must never change.

    A number alone will not do, since many sources start again from 1. With a venue and a time it
    nearly does, and then hole cards are left out: each player's own history has different ones.
    """
    lineup, (holes, boards) = lineup_of(hand), card_ids(hand)
    when = hand.time if hand.timestamp is None else hand.timestamp
    named_by_room = None not in (hand.venue, hand.hand, when)
    names = lineup.names
    if "" in hand.players:  # Here a nameless p2 is p2 even if that is somebody's name.
        names = [name or f"p{number}" for number, name in enumerate(hand.players, start=1)]
    seats = sorted(lineup.order, key=names.__getitem__)
    play = identifying_text(
        hand, names, seats, None if named_by_room else holes, parse_action, plain_text
    )
    name = f"{hand.venue}\n{hand.table}\n{hand.hand}\n{hand.game_id}"
    rest = f"{hand.currency}\n{boards}\n{play}" if play else f"{hand.currency}\n{boards}"
    return [
        blake2b(f"{name}\n{time}\n{variant}\n{rest}".encode(), digest_size=16).digest()
        for time in (when, *_other_times(hand))
        for variant in (hand.variant, *_other_variants(hand))
    ]


def _other_times(hand: Hand) -> tuple[int, ...]:
    """The hours on either side, since 0.2.0 misread some times that summer time makes ambiguous."""
    if hand.timestamp is None or hand.time_zone is None or hand.timestamp % 1000:
        return ()
    return hand.timestamp - _HOUR, hand.timestamp + _HOUR


def _other_variants(hand: Hand) -> tuple[str, ...]:
    """Short deck's other ranking, which 0.2.0 assumed where a room's text does not say."""
    other = _OTHER_SHORT_DECK.get(hand.variant[1:])
    return (hand.variant[0] + other,) if other and hand.venue else ()
