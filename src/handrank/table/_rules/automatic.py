"""The moves that nobody decides: deals from the deck, shows, and a timed-out player's action."""

from itertools import islice

from .actions import (
    BRING_IN,
    CHECK_OR_CALL,
    DEAL_BOARD,
    DEAL_HOLE,
    DISCARD,
    FOLD,
    SHOW_OR_MUCK,
    UNKNOWN,
    Action,
    with_cards,
)
from .betting import to_call
from .dealing import held_cards
from .deck import shuffled
from .engine import perform
from .play import BETTING, DEALING, DRAWING, SHOWDOWN, Play
from .showing import can_still_win, must_show, yet_to_show


def deal_and_show(play: Play, deck: bytes, seed: int | str, stamp: int | None) -> list[str]:
    """Deal and show until a player must decide; return the actions."""
    texts = []
    while (action := next_show(play)) or play.phase is DEALING:
        action = action or _next_deal(play, deck, seed)
        if stamp is not None:
            action = action._replace(stamp=stamp)
        perform(play, action)
        texts.append(with_cards(action, action.cards or ()))
    return texts


def next_show(play: Play) -> Action | None:
    """The show or muck that is due, if its cards are known. Only a beaten hand is mucked."""
    if play.phase is SHOWDOWN:
        seat = play.pending[0]
    elif play.phase is DEALING and play.closed_at:
        seat = next(
            (s for s in yet_to_show(play) if not play.shown[s] and UNKNOWN not in play.holes[s]), -1
        )
    else:
        return None
    if seat < 0 or UNKNOWN in play.holes[seat]:
        return None
    showing = play.phase is DEALING or must_show(play, seat) or can_still_win(play, seat)
    return Action(SHOW_OR_MUCK, seat, play.holes[seat] if showing else ())


def _next_deal(play: Play, deck: bytes, seed: int | str) -> Action:
    seat = next((seat for seat in play.live if play.owed[seat]), -1)
    count = play.board_owed or play.owed[seat]
    gone = play.seen | (1 << play.setup.variant.game.lowest_id) - 1
    cards = list(islice((card for card in deck if not gone >> card & 1), count))
    if len(cards) < count:
        # The stub has run out: shuffle the muck, with this round's discards as a last resort.
        held = held_cards(play) | sum(1 << card for card in cards)
        muck = [card for card in shuffled(seed, f"muck {play.dealt}") if not held >> card & 1]
        muck.sort(key=lambda card: play.just_discarded >> card & 1)
        cards += muck[: count - len(cards)]
    return Action(DEAL_BOARD if play.board_owed else DEAL_HOLE, seat, tuple(cards))


def action_on_timeout(play: Play) -> str | None:
    if play.phase not in (BETTING, DRAWING, SHOWDOWN):
        return None
    seat = play.pending[0]
    if play.phase is DRAWING:
        verb: str = DISCARD
    elif play.phase is SHOWDOWN:
        verb = "sm -" if must_show(play, seat) else SHOW_OR_MUCK
    else:
        verb = BRING_IN if play.bring_in_due else FOLD if to_call(play, seat) else CHECK_OR_CALL
    return f"p{seat + 1} {verb}"
