from collections.abc import Callable
from typing import Any

from handrank._core.cards import Card
from handrank._core.equity.tally import Tally
from handrank._core.games import Game

def answer(
    players: object,
    board: object,
    dead: object,
    name: str,
    read_range: Callable[[object, Game], object],
) -> tuple[Tally, tuple[Any, ...], tuple[Card, ...], tuple[Card, ...]] | None: ...
