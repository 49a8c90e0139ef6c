"""The engines that count every deal."""

# What these modules cimport from loads first, or two threads could deadlock in importing it.
import handrank._equity.deals
import handrank._ranges.store
import handrank._ranking.simd  # noqa: F401

from .board_values import BoardValues
from .every_deal import EveryDeal, count_if_small
from .omaha_hand_v_range import OmahaHandVRange
from .omaha_hands import HandTally, OmahaHands
from .omaha_sweep import OmahaSweep
from .pot_sweep import PotSweep, TwoBoards
from .preflop import Preflop, PreflopCategories
from .rank_walk import RankWalk
from .sweep import ByFlop, Sweep
from .three_sweep import ThreeSweep

__all__ = [
    "BoardValues",
    "ByFlop",
    "EveryDeal",
    "HandTally",
    "OmahaHandVRange",
    "OmahaHands",
    "OmahaSweep",
    "PotSweep",
    "Preflop",
    "PreflopCategories",
    "RankWalk",
    "Sweep",
    "ThreeSweep",
    "TwoBoards",
    "count_if_small",
]
