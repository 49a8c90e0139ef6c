"""Applies an action to a ``Play``, and moves the hand on to whatever must happen next."""

from __future__ import annotations

from .._errors import ActionError
from . import betting, dealing, showing
from .actions import (
    BETTING_VERBS,
    CHECK_OR_CALL,
    DEAL_BOARD,
    DEAL_HOLE,
    DISCARD,
    FOLD,
    MESSAGE,
    SHOW_OR_MUCK,
    Action,
)
from .play import BETTING, COMPLETE, DEALING, DRAWING, SHOWDOWN, WAITING, Play
from .pots import settle
from .setup import Table
from .variants import ALL_IN_MAY_FOLD, ANY_OPENER


def new_play(hand: Table) -> Play:
    """The state of a hand before its first action."""
    play = Play(hand)
    if len(play.live) > 1:
        dealing.begin_street(play)
    return play


def perform(play: Play, action: Action) -> None:
    """Apply an action, or raise ``ActionError``, which leaves the play half changed."""
    verb, seat, phase = action.verb, action.seat, play.phase
    if seat >= len(play.stacks):
        raise ActionError(f"there is no p{seat + 1}: the hand has {len(play.stacks)} players")
    if not verb or verb is MESSAGE:
        return
    spare_check, play.spare_check = play.spare_check, None
    if verb is CHECK_OR_CALL and seat == spare_check:
        return
    if verb in BETTING_VERBS and phase is BETTING and seat in play.pending:
        if play.any_opener:
            play.pending = tuple([s for s in play.live_after(seat - 1) if s in play.pending])
            play.first_to_show = seat
        if seat != play.pending[0]:
            raise ActionError(what_is_due(play))
        betting.take_turn(play, action)
    elif verb is FOLD and _is_folded_while_all_in(play, seat):
        betting.fold(play, seat)
        betting.skip_a_pointless_turn(play)
    elif verb is DEAL_HOLE and phase is DEALING:
        dealing.deal_hole_cards(play, action)
    elif verb is DEAL_BOARD and phase is DEALING:
        dealing.deal_board(play, action)
    elif verb is DISCARD and phase is DRAWING and seat == play.pending[0]:
        dealing.discard(play, action)
    elif verb is SHOW_OR_MUCK and _may_show(play, action):
        was_hiding = showing.is_hiding_cards(play, seat)
        showing.show_or_muck(play, action)
        if was_hiding and phase is COMPLETE:
            play.first_award = play.first_award or play.winnings
            settle(play)
    else:
        raise ActionError(what_is_due(play))
    if action.stamp is not None:
        play.last_stamp = action.stamp
    if phase is not COMPLETE and not (phase in (BETTING, DRAWING) and play.pending):
        _move_on(play)


def _is_folded_while_all_in(play: Play, seat: int) -> bool:
    """Whether an all-in player may be folded, as some sites do to one who is absent."""
    allowed = ALL_IN_MAY_FOLD in play.setup.house_rules and seat in play.live
    between_cards = play.phase is BETTING or (play.phase is DEALING and not any(play.owed))
    return allowed and between_cards and not play.stacks[seat]


def _may_show(play: Play, action: Action) -> bool:
    """Whether a show or muck is allowed now. Showing early harms nobody, but a muck must wait."""
    if play.phase is COMPLETE:
        return bool(play.holes[action.seat])
    if action.seat not in play.live or not (play.closed_at or play.phase is SHOWDOWN):
        return False
    in_turn = play.phase is SHOWDOWN and (
        action.seat == play.pending[0] or showing.is_hiding_cards(play, action.seat)
    )
    return action.cards != () or in_turn or ANY_OPENER in play.setup.house_rules


def what_is_due(play: Play, *, advice: bool = True) -> str:
    """Say what must happen next, and with ``advice``, which call does it."""
    if play.phase is WAITING:
        return "the hand needs two active players" + ": next() seats those who are waiting" * advice
    if play.phase is COMPLETE:
        return "the hand is complete"
    if play.phase is DEALING:
        return "it is the dealer's turn" + ": call advance() to deal" * advice
    task = {BETTING: "bet", DRAWING: "draw", SHOWDOWN: "show or muck"}[play.phase]
    return f"it is the turn of {play.setup.name(play.pending[0])}, to {task}"


def _move_on(play: Play) -> None:
    """Pass every step that needs no action, until a deal or a decision is due or the hand ends."""
    streets = play.setup.variant.streets
    while True:
        if play.phase is DRAWING and not play.pending:
            play.phase = DEALING
        if play.phase is DEALING and len(play.live) > 1:
            if play.board_owed or any(play.owed):
                return
            if not play.closed_at:
                betting.begin_round(play)
        if play.phase in (BETTING, DRAWING) and play.pending:
            return
        if play.phase is BETTING:
            betting.end_round(play)
            _note_if_betting_is_over(play)
        if play.phase is SHOWDOWN or len(play.live) < 2:
            play.pending = showing.yet_to_show(play) if len(play.live) > 1 else ()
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
        dealing.begin_street(play)


def _note_if_betting_is_over(play: Play) -> None:
    to_come = play.setup.variant.streets[play.street_index + 1 :]
    with_chips = len([seat for seat in play.live if play.stacks[seat]])
    if with_chips < 2 and to_come and not any(street.draw for street in to_come):
        play.closed_at = play.street_index + 1, play.boards[0]
