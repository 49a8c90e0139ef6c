"""The engines that count every deal."""

from . import shortcut
from .board_values import BoardValues
from .by_ranks import ByRanks
from .every_deal import EveryDeal
from .omaha_hand_v_range import OmahaHandVRange
from .omaha_sweep import HandTally, OmahaSweep
from .omaha_walk import OmahaWalk
from .pot_walk import PotWalk
from .preflop import Preflop
from .preflop_walk import PreflopWalk
from .sweep import Sweep
from .three_sweep import ThreeSweep

__all__ = [
    "BoardValues",
    "ByRanks",
    "EveryDeal",
    "HandTally",
    "OmahaHandVRange",
    "OmahaSweep",
    "OmahaWalk",
    "PotWalk",
    "Preflop",
    "PreflopWalk",
    "Sweep",
    "ThreeSweep",
    "shortcut",
]
