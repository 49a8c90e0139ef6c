"""Tells the pot from what the room paid to players who sold their all-in."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from ..table import Hand, PlayerStats
from ..table._money import Money, as_money
from ..table._stats import _rake_by_player

# Payments that the record's winnings leave out, and payments that they include.
_BESIDE_WINNINGS, _IN_WINNINGS = "_cashOuts", "_cashedOut"


def cash_outs(hand: Hand) -> dict[int, Money]:
    return _payments(hand, _BESIDE_WINNINGS) | _payments(hand, _IN_WINNINGS)


def room_rake(hand: Hand) -> Money:
    """Where winnings include cash-outs, the record's rake includes the room's gain on them."""
    stated = _amount(hand.extras.get("_siteRake"))
    return (hand.rake or 0) if stated is None else stated


def pot_rows(hand: Hand) -> dict[int, PlayerStats]:
    """The hand's statistics by player index, with cash-outs left out of the money."""
    rows = dict(zip(sorted(hand._play.setup.order), hand.stats(), strict=False))
    if not (included := _payments(hand, _IN_WINNINGS)):
        return rows
    rakes = _rake_by_player(room_rake(hand), hand._play.winnings)
    for seat, row in rows.items():
        paid = included.get(seat, 0)
        rows[seat] = replace(row, won=row.won - paid, net=row.net - paid, rake=rakes[seat])
    return rows


def _payments(hand: Hand, key: str) -> dict[int, Money]:
    paid = hand.extras.get(key)
    if not isinstance(paid, Mapping):
        return {}
    amounts = enumerate(_amount(paid.get(name)) for name in hand.players)
    return {seat: amount for seat, amount in amounts if amount is not None}


def _amount(value: object) -> Money | None:
    return as_money(value, "a cash-out") if type(value) in (int, Decimal) else None
