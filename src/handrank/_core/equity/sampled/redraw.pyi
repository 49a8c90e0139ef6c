from typing import Self, final

from handrank._core.equity.deal import Deal

@final
class Redraw:
    def __new__(cls, deal: Deal, player: int) -> Self: ...
    @property
    def player(self) -> int: ...
