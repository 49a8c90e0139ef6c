"""The pots that a question's deals are paid into, and the counts that every plan returns."""

from typing import Self, TypeAlias

from handrank._equity.deals import Pots, Tally

from ..question import LiveCombos

MAX_OUTCOMES = 100_000

Tiers: TypeAlias = list[tuple[list[int], float]]
"""From the deepest: the players who put in the same amount, and the last pot that they contest."""


def pots_to_pay(live: LiveCombos, tiers: Tiers | None) -> Pots | None:
    """Return the pots; or None for a plain question, which the quicker engines of equity serve.

    Without ``tiers`` there is one pot, and its outcomes are not kept.
    """
    if tiers is None and live.is_plain:
        return None
    everyone = list(range(len(live.situation.holdings)))
    return Pots(tiers or [(everyone, 1.0)], live.situation.second_board, tiers is not None)


class PotCounts:
    """Each player's share of all the pots, and the weight of each outcome unless there are many."""

    def __init__(self, tally: Tally, outcomes: dict[bytes, float]) -> None:
        self.tally = tally
        self.outcomes = outcomes if len(outcomes) <= MAX_OUTCOMES else None

    def add(self, other: Self, scale: float = 1, copies: int = 1) -> None:
        self.tally.add(other.tally, scale, copies)
        if self.outcomes is not None and other.outcomes is not None:
            for payouts, weight in other.outcomes.items():
                self.outcomes[payouts] = self.outcomes.get(payouts, 0.0) + weight * scale
            if len(self.outcomes) <= MAX_OUTCOMES:
                return
        self.outcomes = None
