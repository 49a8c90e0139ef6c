from typing import Self, final

from handrank._core.equity.deal import Deal
from handrank._core.equity.sampled.range_draw import RangeDraw
from handrank._core.equity.tally import Tally

@final
class Sampler:
    def __new__(cls, deal: Deal, draws: list[RangeDraw], category_of: bytes | None) -> Self: ...
    def acceptance(self, enough: int, max_attempts: int) -> float: ...
    def run(self, seed: int, chunk: int, trials: int) -> Tally: ...
