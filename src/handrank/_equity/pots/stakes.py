"""Checks what each player put in, and builds the pots."""

from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from itertools import islice
from math import gcd, lcm
from numbers import Rational, Real
from typing import SupportsFloat, TypeAlias

from handrank._equity.deals import PARTS_PER_CHIP, pot_tiers
from handrank._errors import ArgumentError, quote

Amount: TypeAlias = SupportsFloat
_Ratio: TypeAlias = tuple[int, int]

_MIN_AMOUNT, _MAX_AMOUNT = 1e-18, 1e18
_MAX_WHOLE_DOUBLE = 2**53


class Stakes:
    """The pots that the players contest, and the chips that nobody called.

    ``tiers`` counts in 1/``scale`` of a chip. That makes decimal amounts whole, so that payouts
    which are equal on paper are equal as floats.
    """

    def __init__(self, invested: Iterable[Amount], pot: Amount, players: int) -> None:
        ratios = [*_read_invested(invested, players), _read_amount(pot, "pot")]
        # Amounts are whole numbers of 1/_unit of a chip, so only the last division rounds.
        self._unit = unit = lcm(*[bottom for _, bottom in ratios])
        *amounts, dead_money = [top * (unit // bottom) for top, bottom in ratios]
        most_called = sorted(amounts)[-2]
        called = [min(amount, most_called) for amount in amounts]
        self._uncalled = [amount - part for amount, part in zip(amounts, called, strict=True)]
        self._contested = sum(called) + dead_money
        if not self._contested:
            raise ArgumentError(
                "there is nothing to win: at least two players must invest, or pot be above 0"
            )
        self.invested = tuple([amount / unit for amount in amounts])
        self.contested = self._contested / unit
        self.scale = unit // gcd(unit, dead_money, *called)
        if self._contested * self.scale * PARTS_PER_CHIP > _MAX_WHOLE_DOUBLE * unit:
            self.scale = 1
        in_units = [amount * self.scale / unit for amount in called]
        self.tiers = pot_tiers(in_units, dead_money * self.scale / unit)

    def chips_back(self, player: int, share: float) -> float:
        """Return what a player gets with this share of the contested chips."""
        top, bottom = share.as_integer_ratio()
        return self._with_uncalled(player, top * self._contested, bottom * self._unit)

    def payout(self, player: int, parts: float) -> float:
        """Return what a player gets, from the parts of a chip that an engine paid."""
        top, bottom = parts.as_integer_ratio()
        return self._with_uncalled(player, top, bottom * PARTS_PER_CHIP * self.scale)

    def _with_uncalled(self, player: int, top: int, bottom: int) -> float:
        return (top * self._unit + self._uncalled[player] * bottom) / (bottom * self._unit)


def _read_invested(invested: Iterable[Amount], players: int) -> list[_Ratio]:
    if isinstance(invested, str | bytes | Set | Mapping) or not isinstance(invested, Iterable):
        raise TypeError(f"invested must be a list with each player's chips, not {quote(invested)}")
    listed = list(islice(invested, players + 1))
    if len(listed) != players:
        count = len(listed) if len(listed) < players else "more"
        raise ArgumentError(
            f"invested needs one amount for each of the {players} players, not {count}"
        )
    return [
        _read_amount(amount, f"what player {number} invested")
        for number, amount in enumerate(listed, start=1)
    ]


def _read_amount(amount: object, name: str) -> _Ratio:
    if isinstance(amount, bool) or not isinstance(amount, Real | Decimal):
        raise TypeError(f"{name} must be a number, not {quote(amount)}")
    try:
        size = float(amount)
    except (OverflowError, ValueError):  # A huge integer, or a signalling NaN.
        size = float("nan")
    if not (size == 0 or _MIN_AMOUNT <= size <= _MAX_AMOUNT):
        raise ArgumentError(
            f"{name} must be 0, or from {_MIN_AMOUNT:g} to {_MAX_AMOUNT:g}, not {quote(amount)}"
        )
    if isinstance(amount, Rational):
        return int(amount.numerator), int(amount.denominator)
    return Decimal(repr(size)).as_integer_ratio()  # 0.1 means a tenth.
