"""Lines up the actions of two copies of a hand, to find what one adds to the other."""

from collections import defaultdict
from collections.abc import Sequence

from handrank._core.record import common_start

from .._record import Record
from .._rules import (
    BET_OR_RAISE,
    COMMENT,
    DEAL_BOARD,
    DEAL_HOLE,
    DISCARD,
    MESSAGE,
    SHOW_OR_MUCK,
    UNKNOWN,
    Action,
    parse_action,
    with_cards,
    without_stamps,
)

Entry = tuple[Action, str]
_TALK = (COMMENT, MESSAGE)


class Refused(Exception):
    """The other copy is of another hand, or asks for more than it may."""


def require(condition: object) -> None:
    if not condition:
        raise Refused


def compare_histories(old: Record, new: Record, unsafe: bool) -> tuple[list[str], list[Entry]]:
    """Old's actions, with the cards that a trusted copy knows; and what the new one adds.

    Messages cross in flight, so they are matched by content and never make histories diverge.
    """
    # Copies mostly run side by side, and then only the actions after that need reading.
    start = common_start(old.actions, new.actions, unsafe) if old.players == new.players else 0
    history, played = list(old.actions), []
    said: defaultdict[tuple[object, str], int] = defaultdict(int)
    for index in reversed(range(start, len(history))):
        own = parse_action(history[index])
        if own.verb is MESSAGE:
            said[_what_was_said(old, own)] += 1
        elif own.verb:
            played.append((index, own))
    added = []
    for text in new.actions[start:]:
        action = parse_action(text)
        if action.verb is MESSAGE and said[key := _what_was_said(new, action)]:
            said[key] -= 1
        elif action.verb not in _TALK and played:
            index, own = played.pop()
            history[index] = _matched(history[index], own, action, unsafe)
        elif action.verb:
            added.append((action, text))
    return history, added


def _what_was_said(hand: Record, message: Action) -> tuple[object, str]:
    """A message by its speaker's name, since newcomers can have other indexes in another copy."""
    return hand.players[message.seat] or message.seat, without_stamps(message.message)


def _matched(text: str, own: Action, other: Action, unsafe: bool) -> str:
    """Our text of an action that both copies have, with any cards that a trusted copy adds."""
    require(_comparable(own) == _comparable(other))
    if unsafe and own.verb in (DEAL_HOLE, DISCARD) and UNKNOWN in (own.cards or ()):
        pairs = zip(own.cards or (), other.cards or (), strict=True)
        return with_cards(own, (b if a == UNKNOWN else a for a, b in pairs))
    return text


def _comparable(action: Action) -> tuple[object, ...]:
    """What two copies of an action must share.

    Hole cards are left out, because a refusal would tell a client that its guess was wrong.
    """
    verb, seat, cards, amount = action[:4]
    if verb is SHOW_OR_MUCK:
        return verb, seat, cards == ()
    if verb is DEAL_BOARD:
        return verb, cards
    return verb, seat, amount if verb is BET_OR_RAISE else len(cards or ())


def by_player(seat: int, text: str) -> str:
    """A player's action, given to the player at this index."""
    return f"p{seat + 1} {text.split(None, 1)[1].strip()}"


def renumbered(history: list[str], names: Sequence[str], hand: Record) -> list[str]:
    """The actions of the players with these names, with each message following its speaker."""
    kept = []
    for text in history:
        action = parse_action(text)
        name = names[action.seat] if action.verb is MESSAGE else ""
        seat = hand.player_index(name) if name else action.seat
        if seat is not None:
            kept.append(text if seat == action.seat else by_player(seat, text))
    return kept
