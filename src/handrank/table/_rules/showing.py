"""The rules of showing and mucking."""

from handrank._core import NO_LOW

from .._errors import ActionError
from .actions import UNKNOWN, Action
from .dealing import identify
from .play import COMPLETE, Play, put
from .pots import hand_rank


def yet_to_show(play: Play) -> tuple[int, ...]:
    """Who must still show or muck, in turn. In stud, an early show leaves a card to come."""
    order = play.live_after(play.first_to_show - 1)
    return tuple([seat for seat in order if len(play.shown[seat]) < len(play.holes[seat])])


def show_or_muck(play: Play, action: Action) -> None:
    seat = action.seat
    cards = play.holes[seat] if action.cards is None else action.cards
    if cards and len(cards) != len(play.holes[seat]):
        raise ActionError(
            f"{play.setup.name(seat)} has {len(play.holes[seat])} cards: write ?? for any not shown"
        )
    if cards:
        play.holes = put(play.holes, seat, identify(play, seat, cards))
        # What has been shown stays shown.
        known = dict.fromkeys(card for card in (*cards, *play.shown[seat]) if card != UNKNOWN)
        play.shown = put(play.shown, seat, (*known, *[UNKNOWN] * (len(cards) - len(known))))
    elif is_hiding_cards(play, seat):
        play.give_up(seat)
    elif play.phase is not COMPLETE:
        if play.shown[seat]:
            raise ActionError(f"{play.setup.name(seat)} has shown, so cannot muck")
        play.give_up(seat)


def is_hiding_cards(play: Play, seat: int) -> bool:
    """Whether a player who contests the pot wrote ``??`` in a show, and may still show or muck."""
    return len(play.live) > 1 and seat in play.live and UNKNOWN in play.shown[seat]


def must_show(play: Play, seat: int) -> bool:
    """Whether a player may not muck. When anyone is all-in, every hand is shown."""
    all_in = not all(play.stacks[other] for other in play.live)
    return all_in or bool(play.shown[seat])


def can_still_win(play: Play, seat: int) -> bool:
    """Whether the hand at least ties, in some half, all that have been shown."""
    shown = [play.shown[other] for other in play.live if play.shown[other]]
    for low in (False, True) if play.setup.variant.game.low_ranking else (False,):
        own, *others = (hand_rank(play, c, play.boards[0], low) for c in (play.holes[seat], *shown))
        if own != NO_LOW and own <= min(others, default=NO_LOW):
            return True
    return False
