from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank._core import Game

def patterns_by_rank(game: Game, low: bool) -> bytes: ...
def find_best_cards(
    hands: NDArray[Any],
    boards: NDArray[Any],
    game: Game,
    low: bool,
    patterns: bytes,
    out: NDArray[np.uint8],
    start: int,
    stop: int,
) -> int: ...
