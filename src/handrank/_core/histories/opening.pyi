from collections.abc import Callable, Iterable, Sequence
from typing import Any

def seating_fields(transcript: Any) -> dict[str, Any]: ...
def forced_bet_fields(
    posts: Sequence[Any], names: list[str], big_blind: Any, in_full: Callable[[str], Any]
) -> dict[str, Any]: ...
def raises_count_from_the_bet(
    entries: Iterable[Any], raised_by: dict[int, Any], posted: dict[str, Any]
) -> bool: ...
