from typing import Self, final

from handrank._equity.deals.deal import Deal
from handrank._equity.engines.sampled.hand_list import HandList

MAX_NARROW_COMBOS: int

@final
class Redraw:
    def __new__(cls, player: int) -> Self: ...
    @staticmethod
    def of_narrow_range(deal: Deal, player: int) -> Redraw: ...
    @staticmethod
    def of_wide_range(hands: HandList, player: int, taken: int) -> Redraw: ...
    @property
    def player(self) -> int: ...
