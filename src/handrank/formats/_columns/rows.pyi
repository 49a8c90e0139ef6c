from collections.abc import Callable
from typing import final

from handrank._stats import HandSummary
from handrank.table import Hand

@final
class Rows:
    def texts(self) -> list[str]: ...
    def cells(self) -> list[memoryview]: ...
    def add(
        self, hand: Hand, summary: HandSummary, index: int, file: str | None, line: int
    ) -> None: ...

known_cards_text: Callable[[tuple[int, ...]], str]
