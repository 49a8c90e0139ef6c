from collections.abc import Callable
from typing import Any, Literal

from handrank._core.rules import CompiledPlay

def play_entries(
    undealt: CompiledPlay, transcript: Any, message_text: Callable[[int, str], str | None]
) -> tuple[CompiledPlay, list[str], dict[int, Any]] | Literal[False] | None: ...
