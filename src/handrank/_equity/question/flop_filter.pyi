from collections.abc import Iterable
from typing import Any

from handrank._cards import Game
from handrank._ranges.store import ComboStore

def flops_met(
    flops: ComboStore, hands: Iterable[int], game: Game, steps: tuple[Any, ...], are_alike: bool
) -> ComboStore: ...
