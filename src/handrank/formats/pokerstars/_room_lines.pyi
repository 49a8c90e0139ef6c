from collections.abc import Callable, Iterable
from decimal import Decimal
from re import Pattern
from typing import Any, Self, final

AMOUNT: str
BARE_WORDS: dict[str, str | None]
SIDE_DEAL: Pattern[str]

@final
class RoomLines:
    def __new__(
        cls,
        posts: Iterable[str],
        stud_markers: Iterable[str],
        pass_over: Callable[[Any, Any, int, str], object],
    ) -> Self: ...
    def read(self, hand: Any, dialect: Any, lines: list[tuple[int, str]]) -> None: ...

def read_amount(digits: str) -> int | Decimal: ...
