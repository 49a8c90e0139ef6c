"""Equities at a moment in a recorded hand, and what an all-in was worth."""

from collections.abc import Sequence
from decimal import Decimal

from handrank._errors import DealError

from ._actions import UNKNOWN, cards_text, parse_action
from ._engine import fresh_play, perform
from ._hand import Hand
from ._play import Play
from ._pots import pots

# Only jobs too large to count exactly are sampled; this gives an error under 0.1%.
_TRIALS = 400_000


def holes_at(moment: Play, end: Play) -> list[tuple[int, ...]]:
    """What each player held, including what came to light only later."""
    if moment.setup.variant.has_draws:
        return list(moment.holes)
    return [last[: len(then)] for then, last in zip(moment.holes, end.holes, strict=True)]


def equities(moment: Play, end: Play, seats: Sequence[int]) -> dict[int, float] | None:
    """These players' shares of a pot; ``None`` if their cards or their draws are not known."""
    from handrank import equity  # Most programs that read hands never need it loaded.

    variant, holes, board = moment.setup.variant, holes_at(moment, end), moment.boards[-1]
    in_play = {card for cards in (board, *(holes[seat] for seat in seats)) for card in cards}
    half_dealt = moment.board_owed or any(moment.owed)
    if variant.has_draws or half_dealt or UNKNOWN in in_play or len(seats) < 2:
        return None
    dead = {card for cards in (*holes, *moment.boards) for card in cards} - in_play - {UNKNOWN}
    try:
        result = equity(
            [cards_text(holes[seat]) for seat in seats],
            cards_text(board),
            cards_text(sorted(dead)),
            game=variant.game.name,
            trials=_TRIALS,
            seed=0,
        )
    except DealError:  # A full stud table, which one deck cannot see through to the end.
        return None
    return dict(zip(seats, result.equity, strict=True))


def all_in_shares(hand: Hand) -> dict[int, Decimal] | None:
    """Each player's expected part of all the pots, if betting ended with cards still to come."""
    end = hand._play
    if not end.closed_at or len(end.setup.order) - len(end.folded) < 2:
        return None
    moment, actions = fresh_play(hand), map(parse_action, hand.actions)
    while not moment.closed_at:
        perform(moment, next(actions))
    # The engine has already asked for the next street's cards; the last street's are all out.
    moment.board_owed, moment.owed = 0, ()
    shares = dict.fromkeys(moment.live, Decimal(0))
    for amount, seats in pots(moment):
        parts = {seats[0]: 1.0} if len(seats) == 1 else equities(moment, end, seats)
        if parts is None:
            return None
        for seat, part in parts.items():
            shares[seat] += Decimal(part) * amount / moment.pot
    return shares
