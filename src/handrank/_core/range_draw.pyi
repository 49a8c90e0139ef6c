from typing import Self, final

from handrank._core.deal import Deal

@final
class RangeDraw:
    def __new__(cls, deal: Deal, player: int, joined: object = None) -> Self: ...
    @property
    def player(self) -> int: ...
