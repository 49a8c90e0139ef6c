"""Equities at a moment in a recorded hand, and what an all-in was worth."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from handrank._errors import DealError
from handrank.table import Hand
from handrank.table._interface import (
    UNKNOWN,
    CardsOut,
    Variant,
    as_ids,
    cards_text,
    lineup_of,
    play_events,
    ran_out_all_in,
)

# Only jobs too large to count exactly are sampled; this gives an error under 0.1%.
_TRIALS = 400_000


class CardsAtMoment(NamedTuple):
    """The card ids in play at one point of a hand, with those that came to light only later."""

    variant: Variant
    holes: list[tuple[int, ...]]
    boards: list[tuple[int, ...]]


def cards_at_moment(hand: Hand, dealt: CardsOut) -> CardsAtMoment:
    variant, holes = lineup_of(hand).variant, list(dealt.holes)
    if not variant.has_draws:
        ends = hand.state.hole_cards
        holes = [as_ids(end[: len(then)]) for then, end in zip(holes, ends, strict=True)]
    return CardsAtMoment(variant, holes, list(dealt.boards))


def equities(moment: CardsAtMoment, seats: Sequence[int]) -> dict[int, float] | None:
    """These players' shares of a pot; ``None`` if their cards or their draws are not known."""
    from handrank._equity import equity  # Most programs that read hands never need it loaded.

    variant, holes, boards = moment
    in_play = {card for cards in (boards[-1], *(holes[seat] for seat in seats)) for card in cards}
    if variant.has_draws or UNKNOWN in in_play or len(seats) < 2:
        return None
    dead = {card for cards in (*holes, *boards) for card in cards} - in_play - {UNKNOWN}
    try:
        result = equity(
            [cards_text(holes[seat]) for seat in seats],
            cards_text(boards[-1]),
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
    if not ran_out_all_in(hand):
        return None
    dealt = CardsOut(len(hand.players))
    shares: dict[int, Decimal] = {}
    for event in play_events(hand):
        dealt.follow(event)
        if event.kind != "all-in pot":
            continue
        seats = event.contenders
        parts = equities(cards_at_moment(hand, dealt), seats) if seats[1:] else {seats[0]: 1.0}
        if parts is None:
            return None
        for seat, part in parts.items():
            shares[seat] = shares.get(seat, 0) + Decimal(part) * event.amount / event.pot
    return shares
