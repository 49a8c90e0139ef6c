"""A hand retold street by street, as data for ``handrank replay`` to print."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from handrank._core import Card
from handrank._ranking import Showdown, showdown_of_shown_cards
from handrank.table import Hand
from handrank.table._actions import UNKNOWN, Action, parse_action
from handrank.table._betting import cost_of
from handrank.table._engine import fresh_play, perform
from handrank.table._money import Money
from handrank.table._play import BETTING, COMPLETE, SHOWDOWN, Play
from handrank.table._pots import Pot, pots


class Event(NamedTuple):
    seat: int
    kind: str
    amount: Money | None = None
    cards: tuple[int, ...] = ()
    message: str | None = None
    all_in: bool = False


@dataclass
class Chapter:
    name: str
    run_out: int
    start: Play
    """Once the street's cards are out."""
    events: list[Event] = field(default_factory=list)


class Contest(NamedTuple):
    """One pot on one board, before rake."""

    pot: int
    amount: Money
    run_out: int
    result: Showdown


def chapters(hand: Hand) -> list[Chapter]:
    play = fresh_play(hand)
    told = [Chapter(play.street.name, 1, play, list(_forced_bets(hand, play)))]
    for action in map(parse_action, hand.actions):
        before, play = play, play.copy()
        perform(play, action)
        name = "showdown" if before.phase == SHOWDOWN else before.street.name
        # Talk, and cards shown early or late, belong to the street that was last dealt.
        aside = action.verb in ("", "m") or (action.verb == "sm" and before.phase != SHOWDOWN)
        spare_check = action.verb == "cc" and before.phase != BETTING
        place = name, len(before.boards)
        if not (aside or spare_check) and place != (told[-1].name, told[-1].run_out):
            told.append(Chapter(*place, before))
        if action.by_dealer:
            told[-1].start = _after_deal(before, play, action)
        else:
            told[-1].events += _events(before, play, action)
    return told


def _after_deal(before: Play, after: Play, action: Action) -> Play:
    """With nobody left to bet, the engine has moved on to the next street or run-out."""
    moment = after.copy()
    moment.boards = after.boards[: len(before.boards)]
    if before.board_owed + sum(before.owed) == len(action.cards or ()):
        moment.board_owed, moment.owed = 0, ()
    return moment


def _forced_bets(hand: Hand, play: Play) -> Iterator[Event]:
    for seat in play.setup.order:
        posted = play.dead[seat] + play.matched[seat]
        ante, all_in = min(posted, hand.antes[seat]), not (play.stacks[seat] or play.bets[seat])
        if ante:
            yield Event(seat, "ante", ante, all_in=all_in)
        if posted > ante:
            yield Event(seat, "dead blind", posted - ante)
    for seat in sorted(play.setup.order, key=lambda seat: play.bets[seat]):
        if play.bets[seat]:
            yield Event(seat, "blind", play.bets[seat], all_in=not play.stacks[seat])


def _events(before: Play, after: Play, action: Action) -> Iterator[Event]:
    seat, verb = action.seat, action.verb
    paid = cost_of(before, action)
    all_in = paid == before.stacks[seat]
    if verb == "m":
        yield Event(seat, "message", message=action.message)
    elif verb == "f":
        yield Event(seat, "fold")
    elif verb == "sd":
        yield Event(seat, "discard" if action.cards else "stand pat", cards=action.cards or ())
    elif verb == "sm":
        mucked = action.cards == ()
        yield Event(seat, "muck") if mucked else Event(seat, "show", cards=after.shown[seat])
    elif verb == "cbr":
        kind = "raise" if before.current_bet else "bet"
        yield Event(seat, kind, action.amount, all_in=all_in)
    elif verb == "pb":
        yield Event(seat, "bring-in", paid, all_in=all_in)
    elif verb == "cc":
        yield Event(seat, "call", paid, all_in=all_in) if paid else Event(seat, "check")
    for other in before.live:
        put_in = _invested(before, other) + (paid if other == seat else 0)
        if returned := put_in - _invested(after, other):
            yield Event(other, "uncalled", returned)


def _invested(play: Play, seat: int) -> Money:
    return play.matched[seat] + play.bets[seat]


def contests(hand: Hand) -> list[Contest]:
    play, who, game = hand._play, hand._play.setup.labels, hand._play.setup.variant.game
    found = []
    for number, pot in enumerate(pots(play) if play.phase == COMPLETE else ()):
        for run_out, board in enumerate(play.boards if len(pot.players) > 1 else (), start=1):
            shown = {who[seat]: _known(play.shown[seat]) for seat in pot.players}
            result = showdown_of_shown_cards(_known(board), shown, game)
            if paid := _paid_on_hidden_cards(hand, pot):
                reason = f"the record pays {' and '.join(paid)} on cards that were not all shown"
                result = replace(result, complete=False, winners=(), reason=reason)
            found.append(Contest(number, pot.amount, run_out, result))
    return found


def _known(cards: tuple[int, ...]) -> tuple[Card, ...]:
    return tuple([Card(card) for card in cards if card != UNKNOWN])


def _paid_on_hidden_cards(hand: Hand, pot: Pot) -> list[str]:
    """Who a recorded result pays, if the room saw cards that the record does not have."""
    play, recorded = hand._play, hand.winnings or ()
    hidden = any(UNKNOWN in play.shown[seat] for seat in pot.players)
    if hidden and any(bool(recorded[seat]) != bool(play.winnings[seat]) for seat in pot.players):
        return [play.setup.labels[seat] for seat in pot.players if recorded[seat]]
    return []
