"""How finely a hand's money divides: the steps of its bets, its rake and its split pots."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from .money import MAX_PLACES, UNKNOWN_STACK, Money, finest_place


class Chips(NamedTuple):
    """The steps in which a hand's money moves.

    They are decided once, when the hand is made. Nothing else asks whether an amount is an ``int``.
    """

    bet_step: Money | None
    """Bets are multiples of this; ``None`` allows any amount."""
    pay_step: Money | None
    """Rake and shares are multiples of this; ``None`` rakes in cents and splits exactly."""
    stated: bool = False
    """Whether the hand names its chip, or only has whole numbers."""

    def fitting(self, amounts: Iterable[Money]) -> "Chips":
        """These chips, or exact ones if whole chips were only inferred and an amount is finer."""
        inferred = self.pay_step and not self.stated
        return DECIMAL_CHIPS if inferred and any(amount % 1 for amount in amounts) else self

    def step_for(self, amount: Money) -> Money:
        """The unit in which a part of this amount is rounded."""
        return self.fitting([amount]).pay_step or finest_place(amount)

    def half(self, amount: Money) -> Money:
        """Half of an amount, rounded down to the chip."""
        return self.fitting([amount]).divide(amount, 2)[1]

    def divide(self, amount: Money, ways: int) -> list[Money]:
        """Split into equal shares, of which the first takes what is left over."""
        if ways == 1:
            return [amount]
        step = self.pay_step
        share: Money = Decimal(amount) / ways if step is None else 0
        if step is not None or share != round(share, MAX_PLACES):
            step = step or finest_place(amount)
            share = int(amount // (step * ways)) * step
        return [amount - share * (ways - 1), *[share] * (ways - 1)]


WHOLE_CHIPS = Chips(bet_step=1, pay_step=1)
DECIMAL_CHIPS = Chips(bet_step=None, pay_step=None)
# An unknown stack may hold cents, so any bet is possible.
_WHOLE_AS_FAR_AS_KNOWN = Chips(bet_step=None, pay_step=1)


def chips_for(chip: Money | None, amounts_in_play: Iterable[Money]) -> Chips:
    """The stated chip; failing that, whole chips if every amount was written as an integer."""
    if chip is not None:
        return Chips(chip, chip, stated=True)
    decimals = [amount for amount in amounts_in_play if type(amount) is not int]
    if not decimals:
        return WHOLE_CHIPS
    return _WHOLE_AS_FAR_AS_KNOWN if set(decimals) == {UNKNOWN_STACK} else DECIMAL_CHIPS
