from typing import Self, final

from handrank._core.equity.deal import Deal
from handrank._core.equity.pots import Pots
from handrank._core.equity.sampled.range_draw import RangeDraw
from handrank._core.equity.sampled.redraw import Redraw
from handrank._core.equity.tally import Tally

@final
class Sampler:
    def __new__(
        cls, deal: Deal, draws: list[RangeDraw], category_of: bytes | None, pots: Pots | None = None
    ) -> Self: ...
    def acceptance(self, enough: int, max_attempts: int) -> float: ...
    def use_redraws(self, redraws: list[Redraw]) -> bool: ...
    def run_pots(
        self, seed: int, chunk: int, trials: int, earlier: int
    ) -> tuple[Tally, dict[bytes, float]]: ...
    def run(self, seed: int, chunk: int, trials: int, earlier: int) -> Tally: ...
