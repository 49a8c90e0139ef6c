"""Tells the pot from what the room paid to players who sold their all-in."""

from dataclasses import replace

from . import _extras
from ._hand import Hand
from ._money import Money
from ._pots import rake_by_player
from ._stats import PlayerStats


def cash_outs(hand: Hand) -> dict[int, Money]:
    """By player index. The record's winnings include these payments."""
    return {seat: amount for seat, amount in enumerate(hand.cash_outs) if amount is not None}


def room_rake(hand: Hand) -> Money:
    """Where winnings include cash-outs, the record's rake includes the room's gain on them."""
    stated = _extras.room_rake(hand.extras)
    return (hand.rake or 0) if stated is None else stated


def pot_rows(hand: Hand) -> dict[int, PlayerStats]:
    """The hand's statistics by player index, with cash-outs left out of the money."""
    rows = dict(zip(sorted(hand._play.setup.order), hand.stats(), strict=False))
    if not (included := cash_outs(hand)):
        return rows
    rakes = rake_by_player(room_rake(hand), hand._play.winnings, hand._play.setup.chips)
    for seat, row in rows.items():
        paid = included.get(seat, 0)
        rows[seat] = replace(row, won=row.won - paid, net=row.net - paid, rake=rakes[seat])
    return rows
