from typing import Self, final

from handrank._cards.games import Game
from handrank._equity.deals.tally import Tally
from handrank._ranges.store import ComboStore

@final
class OmahaHandVRange:
    def __new__(
        cls,
        game: Game,
        hole: int,
        board: int,
        dead: int,
        to_come: int,
        hands: ComboStore | None,
        known: int,
        row: bytes = b"",
        seat: int = 0,
        category_of: bytes | None = None,
        unit: float = 0,
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def parts(self) -> int: ...
    @property
    def nanoseconds(self) -> float: ...
    def run(self, start: int, stop: int) -> Tally: ...
    def sums(self, rows: bytes, part: int) -> bytearray: ...
