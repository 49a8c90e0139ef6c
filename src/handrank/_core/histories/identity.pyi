from collections.abc import Callable, Iterable, Sequence
from typing import Any

def identifying_text(
    hand: Any,
    names: list[str],
    seats: Iterable[int],
    holes: Sequence[Sequence[int]] | None,
    parse_action: Callable[[str], Any],
    plain_text: Callable[[Any], str],
) -> str: ...
