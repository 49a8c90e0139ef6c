"""Takes into one copy of a hand what another copy may add to it."""

from __future__ import annotations

from collections import Counter

from handrank._errors import HandrankError

from .._record import (
    PER_PLAYER,
    AnyRecord,
    Moment,
    Record,
    finished,
    warn_of_blind_showdown,
    with_action,
)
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
from .blinds import usual_stakes
from .seats import joined

_IDENTITY = ("variant", "venue", "table", "hand", "min_bet", "small_bet", "big_bet", "bring_in")
_THE_SERVERS_WORD = ("run_outs", "rake", "total_pot")
_Entry = tuple[Action, str]


class _Refused(Exception):
    pass


def merged(
    old: AnyRecord, new: Record, unsafe: bool, author: str | None, now: Moment | None
) -> AnyRecord:
    """``old`` with what ``new`` may add, or ``old`` itself if ``new`` asks for anything more."""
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


def _shared_players(old: Record, new: Record) -> int:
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


def _comparable(action: Action) -> tuple[object, ...]:
    """What two copies of an action must share.

    Hole cards are left out, because a refusal would tell a client that its guess was wrong.
    """
    cards = action.cards if action.verb is DEAL_BOARD else len(action.cards or ())
    cards = action.cards == () if action.verb is SHOW_OR_MUCK else cards
    return action.verb, action.seat, cards, action.amount if action.verb is BET_OR_RAISE else None


def _compare_histories(old: Record, new: Record, unsafe: bool) -> tuple[list[str], list[_Entry]]:
    """Old's actions, with the cards that a trusted copy knows; and what the new one adds.

    Messages cross in flight, so they are matched by content and never make histories diverge.
    """
    history = list(old.actions)
    parsed = list(map(parse_action, history))
    said = Counter((a.seat, without_stamps(a.message)) for a in parsed if a.verb is MESSAGE)
    played = iter(
        [index for index, action in enumerate(parsed) if action.verb not in (COMMENT, MESSAGE)]
    )
    added = []
    for text in new.actions:
        action = parse_action(text)
        if action.verb is MESSAGE and said[key := (action.seat, without_stamps(action.message))]:
            said[key] -= 1
        elif action.verb not in (COMMENT, MESSAGE) and (index := next(played, None)) is not None:
            own = parsed[index]
            _require(_comparable(own) == _comparable(action))
            if unsafe and own.verb in (DEAL_HOLE, DISCARD) and UNKNOWN in (own.cards or ()):
                pairs = zip(own.cards or (), action.cards or (), strict=True)
                history[index] = with_cards(own, (b if a == UNKNOWN else a for a, b in pairs))
        elif action.verb:
            added.append((action, text))
    return history, added


def _with_newcomers(hand: AnyRecord, new: Record, shared: int, only: str | None) -> AnyRecord:
    for seat in range(shared, len(new.players)):
        name = new.players[seat]
        if name not in hand.players:
            _require(only in (None, name))
            place = new.seats[seat] if new.seats else None
            hand = type(hand)(**joined(hand, name, new.starting_stacks[seat], place, None))
    return hand


def _take_the_authors(
    old: AnyRecord,
    new: Record,
    shared: int,
    added: list[_Entry],
    author: str | None,
    now: Moment | None,
) -> AnyRecord:
    _require(author)
    hand = _with_newcomers(old, new, shared, author)
    seat, seat_in_new = hand.player_index(author or ""), new.player_index(author or "")
    if seat is None or seat_in_new is None:
        raise _Refused
    for action, text in added:
        _require(not action.by_dealer and action.seat == seat_in_new)
        # A record that does not know their cards cannot vouch for the ones they name.
        _require(set(action.cards or ()) <= {*hand._play.holes[seat], UNKNOWN})
        words = without_stamps(text if action.verb is MESSAGE else text.partition("#")[0])
        before, hand = (
            hand,
            with_action(hand, f"p{seat + 1} {words.split(None, 1)[1].strip()}", now),
        )
        warn_of_blind_showdown(before, hand)
    intents = (*hand.intents[:seat], new.intents[seat_in_new], *hand.intents[seat + 1 :])
    return hand if intents == hand.intents else hand._changed(intents=intents)


def _take_everything(
    old: AnyRecord, new: Record, shared: int, history: list[str], added: list[_Entry]
) -> AnyRecord:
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
    hand = type(hand)(**fields)
    return finished(hand) if hand.is_complete() else hand
