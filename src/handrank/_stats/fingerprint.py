"""Recognises a hand that has been seen before."""

from collections.abc import Sequence
from hashlib import blake2b

from handrank._core.histories import identifying_text
from handrank.table import Hand
from handrank.table._interface import card_ids, lineup_of, parse_action, plain_text

_HOUR = 3_600_000
_FORMER_CURRENCIES: dict[str | None, tuple[str | None]] = {
    "USDT": (None,),
    "CAD": ("USD",),
    "AUD": ("USD",),
}
_OTHER_SHORT_DECK = {"S": "ST", "ST": "S"}


def fingerprints(hand: Hand) -> list[bytes]:
    """The hand's fingerprint, and then those that other readings of the same text would have.

    Two records of one hand share a fingerprint. Databases store it, so it must never change.

    A number alone will not do, since many sources start again from 1. With a venue and a time it
    nearly does, and then hole cards are left out: each player's own history has different ones.
    """
    when = hand.time if hand.timestamp is None else hand.timestamp
    return _digests(hand, (when, *_other_times(hand)), hand.currency)


def former_fingerprints(hand: Hand) -> list[bytes]:
    """The fingerprints that 0.2.0 may have stored, where it read only part of a room's first line.

    It knew fewer currency signs and time zones, and lost whatever e-mail had wrapped.
    """
    if hand.venue is None or hand.hand is None or hand.time is None:
        return []
    times: list[object] = [hand.time, f"{hand.time[:16]}:00"]
    if hand.timestamp is not None:
        times += (hand.timestamp, *_other_times(hand))
    return [
        digest
        for currency in (hand.currency, *_FORMER_CURRENCIES.get(hand.currency, ()))
        for digest in (*_digests(hand, times, currency), *_digests(hand, [None], currency))
    ]


def _digests(hand: Hand, times: Sequence[object], currency: str | None) -> list[bytes]:
    lineup, (holes, boards) = lineup_of(hand), card_ids(hand)
    named_by_room = None not in (hand.venue, hand.hand, times[0])
    names = lineup.names
    if "" in hand.players:  # Here a nameless p2 is p2 even if that is somebody's name.
        names = [name or f"p{number}" for number, name in enumerate(hand.players, start=1)]
    seats = sorted(lineup.order, key=names.__getitem__)
    play = identifying_text(
        hand, names, seats, None if named_by_room else holes, parse_action, plain_text
    )
    name = f"{hand.venue}\n{hand.table}\n{hand.hand}\n{hand.game_id}"
    rest = f"{currency}\n{boards}\n{play}" if play else f"{currency}\n{boards}"
    variants = hand.variant, *_other_variants(hand)
    return [
        blake2b(f"{name}\n{time}\n{variant}\n{rest}".encode(), digest_size=16).digest()
        for time in times
        for variant in variants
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
