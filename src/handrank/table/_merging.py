"""Takes into one copy of a hand what another copy may add to it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from handrank._errors import HandrankError

from ._actions import UNKNOWN, Action, parse_action, with_cards, without_stamps
from ._clock import Moment
from ._seating import usual_stakes
from ._validation import PER_PLAYER

if TYPE_CHECKING:
    from ._hand import Hand

_IDENTITY = ("variant", "venue", "table", "hand", "min_bet", "small_bet", "big_bet", "bring_in")
_THE_SERVERS_WORD = ("run_outs", "rake", "total_pot")
_Entry = tuple[Action, str]


class _Refused(Exception):
    pass


def merge(old: Hand, new: Hand, unsafe: bool, author: str | None, now: Moment | None) -> Hand:
    try:
        shared = _shared_players(old, new)
        history, added = _compare_histories(old, new, unsafe)
        if unsafe:
            return _take_everything(old, new, shared, history, added)
        return _take_the_authors(old, new, shared, added, author, now)
    except (_Refused, HandrankError):
        return old


def _require(condition: object) -> None:
    if not condition:
        raise _Refused


def _shared_players(old: Hand, new: Hand) -> int:
    """How many players both have. Beyond those, each may only have some who just joined."""
    _require(all(getattr(old, name) == getattr(new, name) for name in _IDENTITY))
    shared = 0
    for one, other in zip(old.players, new.players, strict=False):
        if one != other:
            break
        shared += 1
    _require(all(old.inactive[shared:]) and all(new.inactive[shared:]))
    _require(old.starting_stacks[:shared] == new.starting_stacks[:shared])
    _require(usual_stakes(old) == usual_stakes(new))
    if old._play.dealt and new._play.dealt:
        for name in ("blinds_or_straddles", "antes"):
            _require(getattr(old, name)[:shared] == getattr(new, name)[:shared])
    return shared


def _essence(action: Action) -> tuple[object, ...]:
    """Hole cards are not compared: a refusal would tell a client that its guess was wrong."""
    cards = action.cards if action.verb == "db" else len(action.cards or ())
    cards = action.cards == () if action.verb == "sm" else cards
    return action.verb, action.seat, cards, action.amount if action.verb == "cbr" else None


def _compare_histories(old: Hand, new: Hand, unsafe: bool) -> tuple[list[str], list[_Entry]]:
    """Old's actions, with the cards that a trusted copy knows; and what the new one adds.

    Messages cross in flight, so they are matched by content and never make histories diverge.
    """
    history = list(old.actions)
    parsed = list(map(parse_action, history))
    said = Counter((a.seat, without_stamps(a.message)) for a in parsed if a.verb == "m")
    played = iter([index for index, action in enumerate(parsed) if action.verb not in ("", "m")])
    added = []
    for text in new.actions:
        action = parse_action(text)
        if action.verb == "m" and said[key := (action.seat, without_stamps(action.message))]:
            said[key] -= 1
        elif action.verb not in ("", "m") and (index := next(played, None)) is not None:
            own = parsed[index]
            _require(_essence(own) == _essence(action))
            if unsafe and own.verb in ("dh", "sd") and UNKNOWN in (own.cards or ()):
                pairs = zip(own.cards or (), action.cards or (), strict=True)
                history[index] = with_cards(own, (b if a == UNKNOWN else a for a, b in pairs))
        elif action.verb:
            added.append((action, text))
    return history, added


def _with_newcomers(hand: Hand, new: Hand, shared: int, only: str | None) -> Hand:
    for seat in range(shared, len(new.players)):
        name = new.players[seat]
        if name not in hand.players:
            _require(only in (None, name))
            place = new.seats[seat] if new.seats else None
            hand = hand.join(name, new.starting_stacks[seat], seat=place)
    return hand


def _take_the_authors(
    old: Hand, new: Hand, shared: int, added: list[_Entry], author: str | None, now: Moment | None
) -> Hand:
    _require(author)
    hand = _with_newcomers(old, new, shared, author)
    seat, seat_in_new = hand.player_index(author or ""), new.player_index(author or "")
    if seat is None or seat_in_new is None:
        raise _Refused
    for action, text in added:
        _require(not action.by_dealer and action.seat == seat_in_new)
        # A record that does not know their cards cannot vouch for the ones they name.
        _require(set(action.cards or ()) <= {*hand._play.holes[seat], UNKNOWN})
        words = without_stamps(text if action.verb == "m" else text.partition("#")[0])
        hand = hand.apply_action(f"p{seat + 1} {words.split(None, 1)[1].strip()}", now=now)
    intents = (*hand.intents[:seat], new.intents[seat_in_new], *hand.intents[seat + 1 :])
    return hand if intents == hand.intents else hand._changed(intents=intents)


def _take_everything(
    old: Hand, new: Hand, shared: int, history: list[str], added: list[_Entry]
) -> Hand:
    hand = _with_newcomers(old, new, shared, None)
    fields = hand._fields()
    fields["actions"] = (*history, *(text for _, text in added))
    intents = dict(zip(new.players, new.intents, strict=True))
    fields["intents"] = [
        intents.get(n, own) for n, own in zip(hand.players, hand.intents, strict=True)
    ]
    taken = list(_THE_SERVERS_WORD if added else ())
    if new._play.dealt and not old._play.dealt:
        taken += ["blinds_or_straddles", "antes", "button", "stakes"]
    if new.finishing_stacks and hand.players == new.players and (added or not old.finishing_stacks):
        taken += ["finishing_stacks", "winnings", "rake", "total_pot"]
    for name in taken:
        value = getattr(new, name)
        fields[name] = (
            value + fields[name][len(value) :] if name in PER_PLAYER and fields[name] else value
        )
    merged = type(hand)(**fields)
    return merged.finish() if merged.is_complete() else merged
