from typing import TypeAlias, final

from handrank._cards.games import Game
from handrank._ranges.store import ComboStore

_Steps: TypeAlias = tuple[tuple[int, int, int], ...]

HOLDEM_CLASSES: tuple[str, ...]
OMAHA_CLASSES: tuple[str, ...]
TEXTURES: tuple[str, ...]
STEP_LIMIT: int
ENDINGS: tuple[int, int]

@final
class HandSorter:
    def __new__(cls, game: Game, board: bytes) -> HandSorter: ...
    def totals(self, store: ComboStore) -> list[float]: ...
    def select(self, store: ComboStore, steps: _Steps) -> ComboStore: ...

def texture_of(board: bytes, game: Game) -> frozenset[str]: ...
def select_flops(flops: ComboStore, game: Game, steps: _Steps) -> ComboStore: ...
