"""Tells the pot from what the room paid to players who sold their all-in."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from ._hand import Hand
from ._money import Money, as_money
from ._pots import rake_by_player
from ._stats import PlayerStats


def cash_outs(hand: Hand) -> dict[int, Money]:
    """By player index. The record's winnings include these payments."""
    paid = hand.extras.get("_cashedOut")
    if not isinstance(paid, Mapping):
        return {}
    amounts = enumerate(_amount(paid.get(name)) for name in hand.players)
    return {seat: amount for seat, amount in amounts if amount is not None}


def room_rake(hand: Hand) -> Money:
    """Where winnings include cash-outs, the record's rake includes the room's gain on them."""
    stated = _amount(hand.extras.get("_siteRake"))
    return (hand.rake or 0) if stated is None else stated


def pot_rows(hand: Hand) -> dict[int, PlayerStats]:
    """The hand's statistics by player index, with cash-outs left out of the money."""
    rows = dict(zip(sorted(hand._play.setup.order), hand.stats(), strict=False))
    if not (included := cash_outs(hand)):
        return rows
    rakes = rake_by_player(room_rake(hand), hand._play.winnings)
    for seat, row in rows.items():
        paid = included.get(seat, 0)
        rows[seat] = replace(row, won=row.won - paid, net=row.net - paid, rake=rakes[seat])
    return rows


def _amount(value: object) -> Money | None:
    return as_money(value, "a cash-out") if type(value) in (int, Decimal) else None
