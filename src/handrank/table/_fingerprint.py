"""Recognises a hand that has been seen before."""

from hashlib import blake2b

from ._actions import parse_action
from ._hand import Hand
from ._money import plain_text


def fingerprint(hand: Hand) -> bytes:
    """Equal for two records of one hand. Databases store it, so it must never change.

    A number alone will not do, since many sources start again from 1. With a venue and a time it
    nearly does, and then hole cards are left out: each player's own history has different ones.
    """
    who, play = hand._play.setup.labels, hand._play
    when = hand.time if hand.timestamp is None else hand.timestamp
    named_by_room = None not in (hand.venue, hand.hand, when)
    parts: list[object] = [hand.venue, hand.table, hand.hand, hand.game_id, when, hand.variant]
    parts += [hand.currency, play.boards]
    for seat in sorted(play.setup.order, key=who.__getitem__):
        cards = () if named_by_room else sorted(play.holes[seat])
        amounts = hand.starting_stacks[seat], hand.blinds_or_straddles[seat]
        parts += [who[seat], *map(plain_text, amounts), *cards]
    for action in map(parse_action, hand.actions):
        if action.verb in ("f", "cbr"):
            parts += [who[action.seat], action.verb, plain_text(action.amount or 0)]
    return blake2b("\n".join(map(str, parts)).encode(), digest_size=16).digest()
