from collections.abc import Iterable
from typing import Any, Self, final

@final
class PlainLines:
    def __new__(
        cls,
        entry_type: type[Any],
        seat_type: type[Any],
        card_ids: dict[str, int],
        markers: dict[str, int | None],
        posts: Iterable[str],
    ) -> Self: ...
    def read_play(
        self, hand: Any, verbs: dict[str, str], lines: list[tuple[int, str]], index: int
    ) -> int: ...
    def read_summary(self, hand: Any, lines: list[tuple[int, str]], index: int) -> int: ...
