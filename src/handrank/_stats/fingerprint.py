"""Recognises a hand that has been seen before."""

from hashlib import blake2b

from handrank.table import Hand
from handrank.table._interface import Verb, as_ids, lineup_of, parse_action, plain_text

_HOUR = 3_600_000
_OTHER_SHORT_DECK = {"S": "ST", "ST": "S"}


def fingerprints(hand: Hand) -> list[bytes]:
    """The hand's fingerprint, and then those that other readings of the same text would have.

    Two records of one hand share a fingerprint. Databases store it, so it must never change.

    A number alone will not do, since many sources start again from 1. With a venue and a time it
    nearly does, and then hole cards are left out: each player's own history has different ones.
    """
    lineup, state = lineup_of(hand), hand.state
    who, holes = lineup.names, state.hole_cards
    when = hand.time if hand.timestamp is None else hand.timestamp
    named_by_room = None not in (hand.venue, hand.hand, when)
    parts: list[object] = [hand.currency, tuple(map(as_ids, state.boards))]
    for seat in sorted(lineup.order, key=who.__getitem__):
        cards = () if named_by_room else sorted(as_ids(holes[seat]))
        amounts = hand.starting_stacks[seat], hand.blinds_or_straddles[seat]
        parts += [who[seat], *map(plain_text, amounts), *cards]
    for action in map(parse_action, hand.actions):
        if action.verb in (Verb.FOLD, Verb.BET_OR_RAISE):
            parts += [who[action.seat], action.verb, plain_text(action.amount or 0)]
    name = "\n".join(map(str, (hand.venue, hand.table, hand.hand, hand.game_id)))
    rest = "\n".join(map(str, parts))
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
