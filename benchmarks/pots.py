"""``all_in`` and second boards, checked against the same deals counted with the array calls."""

from itertools import combinations

import numpy as np

import handrank as hr
from contest import Contest, check

ARRAYS = "evaluate_many and NumPy"
HANDS, INVESTED = ["AhAd", "KsKc", "8h7h"], [20, 50, 100]


def _ranks(boards: np.ndarray) -> np.ndarray:
    holes = [np.tile(hr.card_ids([hand]), (len(boards), 1)) for hand in HANDS]
    return np.array([hr.evaluate_many(np.hstack([hole, boards]), threads=1) for hole in holes])


def _shares(ranks: np.ndarray) -> np.ndarray:
    winners = ranks == ranks.min(axis=0)
    return np.asarray(winners / winners.sum(axis=0))


def _deck(gone: str) -> list[int]:
    return sorted(set(range(52)) - {card.id for card in hr.parse_cards("".join(HANDS) + gone)})


def side_pots() -> Contest:
    boards = np.array(list(combinations(_deck(""), 5)), np.uint8)

    def ours() -> tuple[float, ...]:
        return hr.all_in(HANDS, INVESTED, method="exact", threads=1).chips

    def with_arrays() -> np.ndarray:
        ranks = _ranks(boards)
        chips = 60 * _shares(ranks).mean(axis=1)
        chips[1:] += 60 * _shares(ranks[1:]).mean(axis=1) + (0, 50)
        return np.asarray(chips)

    check(np.allclose(ours(), with_arrays()), ARRAYS)
    return Contest("`all_in`: three hands before the flop, exact", ours)


def running_it_twice() -> Contest:
    flop = "Kd6h5h"
    ends = np.array(list(combinations(_deck(flop), 2)), np.uint8)
    boards = np.hstack([np.tile(hr.card_ids([flop]), (len(ends), 1)), ends])

    def ours() -> tuple[float, ...]:
        return hr.equity(HANDS, flop, second_board=flop, method="exact", threads=1).tie

    def with_arrays() -> list[float]:
        masks = (1 << ends.astype(np.int64)).sum(axis=1)
        fits = (masks[:, None] & masks) == 0
        totals = [(share[:, None] + share)[fits] for share in _shares(_ranks(boards))]
        return [((total > 0) & (total < 2)).mean() for total in totals]

    check(np.allclose(ours(), with_arrays()), ARRAYS)
    return Contest("`equity`: three hands run a flop twice, exact", ours)


CONTESTS = [side_pots, running_it_twice]
