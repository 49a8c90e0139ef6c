from typing import Self, final

from handrank._core.equity.deal import Deal

@final
class RangeDraw:
    def __new__(cls, deal: Deal, players: list[int], joined: object = None) -> Self: ...
    @property
    def players(self) -> list[int]: ...
