from collections.abc import Callable, Iterable, Mapping
from typing import Any

from handrank._core.rules import CompiledPlay

def play_entries(
    undealt: CompiledPlay,
    entries: Iterable[Any],
    mucked: Mapping[str, tuple[int, ...]],
    message_text: Callable[[int, str], str | None],
) -> tuple[CompiledPlay, list[str], list[Any]] | None: ...
