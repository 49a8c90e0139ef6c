"""What the dealer does next, and what is done for a player who runs out of time."""

from itertools import islice

from ._actions import UNKNOWN, Action, with_cards
from ._betting import to_call
from ._dealing import held_cards
from ._deck import shuffled
from ._engine import perform
from ._play import BETTING, DEALING, DRAWING, SHOWDOWN, Play
from ._showing import can_still_win, must_show, yet_to_show


def take_turn(play: Play, deck: list[int], seed: int | str, stamp: int | None) -> list[str]:
    """Deal and show until a player must decide; return the actions."""
    texts = []
    while (action := next_show(play)) or play.phase == DEALING:
        action = action or _next_deal(play, deck, seed)
        if stamp is not None:
            action = action._replace(stamp=stamp)
        perform(play, action)
        texts.append(with_cards(action, action.cards or ()))
    return texts


def next_show(play: Play) -> Action | None:
    """A hand is mucked only when it is beaten. One that the record does not know must wait."""
    if play.phase == SHOWDOWN:
        seat = play.pending[0]
    elif play.phase == DEALING and play.closed_at:
        seat = next(
            (s for s in yet_to_show(play) if not play.shown[s] and UNKNOWN not in play.holes[s]), -1
        )
    else:
        return None
    if seat < 0 or UNKNOWN in play.holes[seat]:
        return None
    showing = play.phase == DEALING or must_show(play, seat) or can_still_win(play, seat)
    return Action("sm", seat, play.holes[seat] if showing else ())


def _next_deal(play: Play, deck: list[int], seed: int | str) -> Action:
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
    return Action("db" if play.board_owed else "dh", seat, tuple(cards))


def action_on_timeout(play: Play) -> str | None:
    if play.phase not in (BETTING, DRAWING, SHOWDOWN):
        return None
    seat = play.pending[0]
    if play.phase == DRAWING:
        verb = "sd"
    elif play.phase == SHOWDOWN:
        verb = "sm -" if must_show(play, seat) else "sm"
    else:
        verb = "pb" if play.bring_in_due else "f" if to_call(play, seat) else "cc"
    return f"p{seat + 1} {verb}"
