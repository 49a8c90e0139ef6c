from collections.abc import Iterable
from typing import TypeVar

from ..cards import Card
from .play import CompiledPlay

_Event = TypeVar("_Event")

def compiled_events(
    played: CompiledPlay,
    actions: Iterable[object],
    betting_only: bool,
    event_type: type[_Event],
    cards: tuple[Card | None, ...],
) -> list[_Event]: ...
