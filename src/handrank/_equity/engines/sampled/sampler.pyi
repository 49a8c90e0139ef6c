from typing import Self, final

from handrank._equity.deals.deal import Deal
from handrank._equity.deals.pots import Pots
from handrank._equity.deals.tally import Tally
from handrank._equity.engines.sampled.hand_stream import HandStream
from handrank._equity.engines.sampled.redraw import Redraw

MIN_TRIALS_TO_STOP: int

@final
class Sampler:
    def __new__(
        cls,
        deal: Deal,
        stream: HandStream,
        ranged: list[int],
        run_outs: int,
        category_of: bytes | None,
        pots: Pots | None,
    ) -> Self: ...
    def lay_cycles(self) -> None: ...
    def use_redraws(self, redraws: list[Redraw]) -> bool: ...
    def deals(self, seed: int, chunk: int, count: int) -> bytes: ...
    def run_pots(
        self, seed: int, chunk: int, trials: int, earlier: int, stderr: float
    ) -> tuple[Tally, dict[bytes, float]]: ...
    def run(self, seed: int, chunk: int, trials: int, earlier: int, stderr: float) -> Tally: ...
