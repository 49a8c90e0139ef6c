from typing import Any, Self, final

from typing_extensions import Buffer

from handrank._cards.games import Game

MAX_HANDS_ON_DEALS: int

@final
class HandsOnDeals:
    def __new__(
        cls,
        game: Game,
        hands: list[int],
        common: int,
        hole: int,
        board: int,
        opponents: int,
        seats: int,
        steps: tuple[Any, ...],
    ) -> Self: ...
    def play(self, deals: Buffer) -> bytearray: ...

@final
class ChunkSums:
    def add(self, numbers: list[int], played: bytearray) -> None: ...
    def figures(self, number: int, chunks: float) -> tuple[float, float, float]: ...
