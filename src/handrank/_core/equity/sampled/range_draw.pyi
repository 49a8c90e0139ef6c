from typing import Self, final

from handrank._core.equity.deal import Deal
from handrank._core.ranges import ComboStore

@final
class RangeDraw:
    def __new__(
        cls, deal: Deal, players: list[int], joined: object = None, wide: ComboStore | None = None
    ) -> Self: ...
    @property
    def players(self) -> list[int]: ...
