from collections.abc import Sequence
from typing import Self, final

from typing_extensions import Buffer

from handrank._cards.cards import Card
from handrank._cards.games import Game
from handrank._ranges.store import ComboStore

LEAST_RELATIVE_WEIGHT: float
PLAYER_LIMIT: int

@final
class Deal:
    def __new__(
        cls,
        game: Game,
        holdings: Sequence[tuple[dict[int, float] | ComboStore, int]],
        board: Sequence[Card],
        dead: Sequence[Card],
        board_size: int,
        blocked: int = 0,
    ) -> Self: ...
    @property
    def game(self) -> Game: ...
    @property
    def players(self) -> int: ...
    @property
    def to_come(self) -> int: ...
    @property
    def weighted(self) -> bool: ...
    def twin_suits(self) -> tuple[int, ...]: ...
    def spell_out_holdem_hands(self) -> None: ...

def can_be_dealt(deal: Deal, players: list[int], steps: int) -> bool | None: ...
def weight_bands(weights: Buffer, most_hands: float) -> tuple[bytearray, dict[int, float]]: ...
def weigh_deals(stores: list[ComboStore], units: list[float]) -> float: ...
