from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank._core import Game

def share_pots(
    cards: list[NDArray[Any]],
    hole: int,
    game: Game,
    out: NDArray[np.float32],
    start: int,
    stop: int,
) -> int: ...
