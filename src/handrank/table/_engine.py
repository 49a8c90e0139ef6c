"""Applies an action to a ``Play``, and moves the hand on to whatever must happen next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handrank._errors import quote

from . import _betting, _dealing, _showing
from ._actions import Action, parse_action
from ._errors import ActionError
from ._play import BETTING, COMPLETE, DEALING, DRAWING, SHOWDOWN, WAITING, Play
from ._pots import settle
from ._variants import ALL_IN_MAY_FOLD, ANY_OPENER

if TYPE_CHECKING:
    from ._hand import Hand

_BETTING_VERBS = ("cc", "f", "cbr", "pb")


def fresh_play(hand: Hand) -> Play:
    play = Play(hand)
    if len(play.live) > 1:
        _dealing.begin_street(play)
    return play


def replay(hand: Hand) -> Play:
    play = fresh_play(hand)
    for index, text in enumerate(hand.actions):
        try:
            perform(play, parse_action(text))
        except ActionError as error:
            raise ActionError(f"actions[{index}], {quote(text)}: {error}") from None
    return play


def perform(play: Play, action: Action) -> None:
    """On an error the play is left half changed, so give it a copy."""
    verb, seat, phase = action.verb, action.seat, play.phase
    if seat >= len(play.stacks):
        raise ActionError(f"there is no p{seat + 1}: the hand has {len(play.stacks)} players")
    if not verb or verb == "m":
        return
    spare_check, play.spare_check = play.spare_check, None
    if verb == "cc" and seat == spare_check:
        return
    if verb in _BETTING_VERBS and phase == BETTING and seat in play.pending:
        if play.any_opener:
            play.pending = tuple([s for s in play.live_after(seat - 1) if s in play.pending])
            play.first_to_show = seat
        if seat != play.pending[0]:
            raise ActionError(what_is_due(play))
        _betting.take_turn(play, action)
    elif verb == "f" and _is_folded_while_all_in(play, seat):
        _betting.fold(play, seat)
        _betting.skip_a_pointless_turn(play)
    elif verb == "dh" and phase == DEALING:
        _dealing.deal_hole_cards(play, action)
    elif verb == "db" and phase == DEALING:
        _dealing.deal_board(play, action)
    elif verb == "sd" and phase == DRAWING and seat == play.pending[0]:
        _dealing.discard(play, action)
    elif verb == "sm" and _may_show(play, action):
        was_hiding = _showing.is_hiding_cards(play, seat)
        _showing.show_or_muck(play, action)
        if was_hiding and phase == COMPLETE:
            play.first_award = play.first_award or play.winnings
            settle(play)
    else:
        raise ActionError(what_is_due(play))
    if action.stamp is not None:
        play.last_stamp = action.stamp
    if phase != COMPLETE and not (phase in (BETTING, DRAWING) and play.pending):
        _move_on(play)


def _is_folded_while_all_in(play: Play, seat: int) -> bool:
    """Some sites fold an absent player whose blind took all their chips."""
    allowed = ALL_IN_MAY_FOLD in play.setup.house_rules and seat in play.live
    between_cards = play.phase == BETTING or (play.phase == DEALING and not any(play.owed))
    return allowed and between_cards and not play.stacks[seat]


def _may_show(play: Play, action: Action) -> bool:
    """Showing early harms nobody, so only a muck must wait its turn."""
    if play.phase == COMPLETE:
        return bool(play.holes[action.seat])
    if action.seat not in play.live or not (play.closed_at or play.phase == SHOWDOWN):
        return False
    in_turn = play.phase == SHOWDOWN and (
        action.seat == play.pending[0] or _showing.is_hiding_cards(play, action.seat)
    )
    return action.cards != () or in_turn or ANY_OPENER in play.setup.house_rules


def what_is_due(play: Play) -> str:
    if play.phase == WAITING:
        return "the hand needs two active players: next() seats those who are waiting"
    if play.phase == COMPLETE:
        return "the hand is complete"
    if play.phase == DEALING:
        return "it is the dealer's turn: call advance() to deal"
    task = {BETTING: "bet", DRAWING: "draw", SHOWDOWN: "show or muck"}[play.phase]
    return f"it is the turn of {play.setup.name(play.pending[0])}, to {task}"


def _move_on(play: Play) -> None:
    streets = play.setup.variant.streets
    while True:
        if play.phase == DRAWING and not play.pending:
            play.phase = DEALING
        if play.phase == DEALING and len(play.live) > 1:
            if play.board_owed or any(play.owed):
                return
            if not play.closed_at:
                _betting.begin_round(play)
        if play.phase in (BETTING, DRAWING) and play.pending:
            return
        if play.phase == BETTING:
            _betting.end_round(play)
            _note_if_betting_is_over(play)
        if play.phase == SHOWDOWN or len(play.live) < 2:
            play.pending = _showing.yet_to_show(play) if len(play.live) > 1 else ()
            if not play.pending:
                play.phase, play.board_owed = COMPLETE, 0
                settle(play)
            return
        if play.street_index + 1 < len(streets):
            play.street_index += 1
        elif play.closed_at and len(play.boards) < play.setup.run_outs:
            play.street_index, board = play.closed_at
            play.boards += (board,)
        else:
            play.phase = SHOWDOWN
            continue
        _dealing.begin_street(play)


def _note_if_betting_is_over(play: Play) -> None:
    to_come = play.setup.variant.streets[play.street_index + 1 :]
    with_chips = len([seat for seat in play.live if play.stacks[seat]])
    if with_chips < 2 and to_come and not any(street.draw for street in to_come):
        play.closed_at = play.street_index + 1, play.boards[0]
