import numpy as np
from numpy.typing import NDArray

MAX_PLAYERS_BY_SUBSETS: int

def first_fault(amounts: NDArray[np.float64], least: float, most: float) -> int: ...
def add_prize_money(
    stacks: NDArray[np.float64],
    prizes: NDArray[np.float64],
    standings: bytes,
    part: int,
    parts: int,
    money: NDArray[np.float64],
) -> None: ...
