"""What every equity engine takes and gives: a deal and a tally."""

# What these modules cimport from loads first, or two threads could deadlock in importing it.
import handrank._ranges.store  # noqa: F401

from .deal import LEAST_RELATIVE_WEIGHT, PLAYER_LIMIT, Deal, can_be_dealt, weigh_deals, weight_bands
from .pots import PARTS_PER_CHIP, Pots, pot_tiers
from .tally import ComboTally, Tally

__all__ = [
    "LEAST_RELATIVE_WEIGHT",
    "PARTS_PER_CHIP",
    "PLAYER_LIMIT",
    "ComboTally",
    "Deal",
    "Pots",
    "Tally",
    "can_be_dealt",
    "pot_tiers",
    "weigh_deals",
    "weight_bands",
]
