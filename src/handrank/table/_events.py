"""A hand as a stream of events, which is how everything outside this package follows one."""

from collections.abc import Iterator
from typing import NamedTuple

from handrank._core import Card
from handrank._core.rules import CompiledPlay, compiled_events
from handrank._support import public

from ._record import Record, finished, room_rake
from ._rules import (
    BET_OR_RAISE,
    BETTING,
    BETTING_VERBS,
    BRING_IN,
    CHECK_OR_CALL,
    COMMENT,
    DEAL_BOARD,
    DEAL_HOLE,
    DISCARD,
    FOLD,
    MESSAGE,
    SHOW_OR_MUCK,
    SHOWDOWN,
    UNKNOWN,
    Action,
    Money,
    Play,
    Verb,
    as_cards,
    cost_of,
    may_raise,
    new_play,
    parse_action,
    perform,
    pots_of,
    to_call,
)

_CARDS = as_cards([*range(52), UNKNOWN])


@public("handrank.table")
class Event(NamedTuple):
    """One thing that happened in a hand. Read its fields by name, since more may be added."""

    kind: str
    """What happened.

    - A forced bet is ``"ante"``, ``"dead blind"``, ``"blind"`` or ``"bring-in"``.
    - Cards move in ``"deal"``, ``"board"``, ``"discard"``, ``"stand pat"``, ``"show"`` and
      ``"muck"``.
    - A decision is ``"fold"``, ``"check"``, ``"call"``, ``"bet"`` or ``"raise"``.
    - Chips are settled in ``"refund"``, ``"all-in pot"``, ``"pot"``, ``"win"``, ``"cash out"`` and
      ``"rake"``.
    - Chat is ``"message"``.
    """
    player: int | None
    """An index into ``Hand.players``; ``None`` for the board, a pot and the rake."""
    street: str
    """The street that was last dealt, as ``State.street`` names it, or ``"showdown"``."""
    run_out: int
    """Which board is being dealt, counting from 1."""
    pot: Money
    """All that has been put in, this event included."""
    amount: Money = 0
    """The chips that move. For a pot, its size before rake."""
    all_in: bool = False
    """Whether the player has just put in their last chip."""
    total: Money = 0
    """What the player's bet for the round comes to: for a raise, the amount raised to."""
    raise_by: Money = 0
    """How far a bet or raise lifts the bet that others must match."""
    to_call: Money | None = None
    """What calling would have cost; ``None`` unless the player chose to fold, call or raise."""
    could_raise: bool = False
    """Whether the player, in choosing to fold, call or raise, was allowed to bet or raise."""
    cards: tuple[Card | None, ...] = ()
    """The cards dealt, discarded or shown. ``None`` is a card that is not known."""
    contenders: tuple[int, ...] = ()
    """The players who can win a pot."""
    message: str | None = None
    """The text of a ``"message"`` event."""


def play_events(hand: Record, *, betting_only: bool = False) -> list[Event]:
    """The forced bets, and then what each action leads to.

    With ``betting_only``, there are no events for cards, talk, refunds or pots.
    """
    if isinstance(play := hand._play, CompiledPlay):
        return compiled_events(play, map(parse_action, hand.actions), betting_only, Event, _CARDS)
    return list(_twin_events(hand, betting_only))


def _twin_events(hand: Record, betting_only: bool) -> Iterator[Event]:
    play = new_play(hand)
    street, run_out = play.street.name, 1
    yield from _forced_bets(hand, play)
    for action in map(parse_action, hand.actions):
        verb = action.verb
        if verb is COMMENT:
            continue
        if not _is_aside(play, verb):
            street = "showdown" if play.phase is SHOWDOWN else play.street.name
            run_out = len(play.boards)
        if betting_only:
            if verb in BETTING_VERBS:
                yield _bet_event(play, action, street, run_out)
            perform(play, action)
            continue
        before, play = play, play.copy()
        perform(play, action)
        if verb in BETTING_VERBS:
            yield (event := _bet_event(before, action, street, run_out))
        else:
            yield (event := _card_or_talk_event(before, play, action, street, run_out))
        if (event.amount or any(before.bets)) and not any(play.bets):  # A round has ended.
            yield from _refunds(before, play, event)
        if play.closed_at and not before.closed_at and len(play.live) > 1:
            yield from _pot_events("all-in pot", play, street, run_out)


def result_events(hand: Record) -> Iterator[Event]:
    """The pots of a complete hand, and who is paid. A recorded result stands."""
    if not hand.is_complete():
        return
    hand, play = finished(hand), hand._play
    street = "showdown" if len(play.setup.order) - len(play.folded) > 1 else play.street.name
    place = street, len(play.boards), play.pot
    yield from _pot_events("pot", play, *place[:2])
    for seat, sold in enumerate(hand.cash_outs):
        if won := (hand.winnings or ())[seat] - (sold or 0):
            yield Event("win", seat, *place, won)
        if sold is not None:
            yield Event("cash out", seat, *place, sold)
    if rake := room_rake(hand):
        yield Event("rake", None, *place, rake)


def _forced_bets(hand: Record, play: Play) -> Iterator[Event]:
    street = play.street.name
    pot: Money = 0
    for seat in play.setup.order:
        posted = play.dead[seat] + play.matched[seat]
        ante, all_in = min(hand.antes[seat], posted), not (play.stacks[seat] or play.bets[seat])
        if ante:
            yield Event("ante", seat, street, 1, pot + ante, ante, all_in)
        pot += posted
        if posted > ante:
            yield Event("dead blind", seat, street, 1, pot, posted - ante)
    for seat in sorted(play.setup.order, key=play.bets.__getitem__):
        if blind := play.bets[seat]:
            pot += blind
            yield Event("blind", seat, street, 1, pot, blind, not play.stacks[seat], blind)


def _is_aside(before: Play, verb: Verb) -> bool:
    """Whether an action leaves the street as it is: talk, an early or late show, a spare check."""
    if verb is SHOW_OR_MUCK:
        return before.phase is not SHOWDOWN
    return verb is MESSAGE or (verb is CHECK_OR_CALL and before.phase is not BETTING)


def _bet_event(before: Play, action: Action, street: str, run_out: int) -> Event:
    verb, seat = action.verb, action.seat
    chose = verb is not BRING_IN and before.phase is BETTING and seat in before.pending
    owed = to_call(before, seat) if chose else None
    paid = (owed or 0) if verb is CHECK_OR_CALL else 0 if verb is FOLD else cost_of(before, action)
    total = before.bets[seat] + paid
    raise_by: Money = 0
    if verb is BET_OR_RAISE:
        total = action.amount or 0
        kind, raise_by = "raise" if before.current_bet else "bet", total - before.current_bet
    elif verb is CHECK_OR_CALL:
        kind = "call" if paid else "check"
    else:
        kind = "fold" if verb is FOLD else "bring-in"
    pot, all_in = before.pot + paid, paid > 0 and paid == before.stacks[seat]
    could_raise = chose and (verb is BET_OR_RAISE or may_raise(before, seat))
    return Event(kind, seat, street, run_out, pot, paid, all_in, total, raise_by, owed, could_raise)


def _card_or_talk_event(
    before: Play, after: Play, action: Action, street: str, run_out: int
) -> Event:
    verb, seat, cards, place = action.verb, action.seat, action.cards, (street, run_out, before.pot)
    if verb is DEAL_HOLE:
        return Event("deal", seat, *place, cards=as_cards(cards or ()))
    if verb is DEAL_BOARD:
        return Event("board", None, *place, cards=as_cards(cards or ()))
    if verb is DISCARD:
        return Event("discard" if cards else "stand pat", seat, *place, cards=as_cards(cards or ()))
    if verb is MESSAGE:
        return Event("message", seat, *place, message=action.message)
    if cards == ():
        return Event("muck", seat, *place)
    return Event("show", seat, *place, cards=as_cards(after.shown[seat]))


def _refunds(before: Play, after: Play, last: Event) -> Iterator[Event]:
    for seat in before.setup.order:
        put_in = before.matched[seat] + before.bets[seat]
        put_in += last.amount if seat == last.player else 0
        if returned := put_in - after.matched[seat]:
            yield Event("refund", seat, last.street, last.run_out, after.pot, returned)


def _pot_events(kind: str, play: Play, street: str, run_out: int) -> Iterator[Event]:
    for amount, players in pots_of(play):
        yield Event(kind, None, street, run_out, play.pot, amount, contenders=players)
