"""``icm`` at a final table and in a large field, beside pokerkit at the final table."""

from collections.abc import Sequence

import numpy as np
from pokerkit import calculate_icm

import handrank as hr
from contest import Contest, check

STACKS = [48_200, 35_100, 27_900, 22_400, 17_300, 12_800, 9_100, 5_600, 2_300]
PRIZES = [3_000, 2_000, 1_400, 1_000, 800, 600, 500, 400, 300]


def _pokerkit() -> Sequence[float]:
    return calculate_icm(PRIZES, STACKS)


def icm_of_a_final_table() -> Contest:
    def ours() -> np.ndarray:
        return hr.icm(STACKS, PRIZES, threads=1)

    check(np.allclose(ours(), _pokerkit(), rtol=1e-9), "pokerkit")
    title = "`icm`: nine players and nine prizes"
    return Contest(title, ours, {"pokerkit": _pokerkit}, {"pokerkit": 15_000})


def icm_of_a_large_field() -> Contest:
    stacks = np.random.default_rng(1).lognormal(10, 0.8, 1_000).round()
    prizes = 100_000 / np.arange(1, 151)

    def ours() -> np.ndarray:
        return hr.icm(stacks, prizes, threads=1)

    # pokerkit would never finish this field, so the answer is checked by identities.
    check(abs(ours().sum() / prizes.sum() - 1) < 1e-9, "the sum of the prizes")
    check((np.diff(ours()[stacks.argsort()]) >= 0).all(), "the order of the stacks")
    check(np.allclose(hr.icm(stacks, [stacks.sum()]), stacks, rtol=1e-9), "the share of the chips")
    return Contest("`icm`: 1,000 players and 150 prizes", ours)


CONTESTS = [icm_of_a_final_table, icm_of_a_large_field]
