"""Building ranges, beside the least that a Python dict of the same hands can cost."""

from itertools import combinations

import numpy as np

import handrank as hr
from contest import Contest, check

DICT = "a dict of masks"
_CARDS = [1 << card for card in range(52)]


def every_omaha_hand() -> Contest:
    def ours() -> hr.Range:
        return hr.Range("****", game="omaha")

    def as_dict() -> dict[int, float]:
        return dict.fromkeys(map(sum, combinations(_CARDS, 4)), 1.0)

    check(len(ours()) == len(as_dict()), DICT)
    return Contest("Building `****`", ours, {DICT: as_dict}, {DICT: 20})


def range_from_weights() -> Contest:
    weights = np.random.default_rng(0).random(1326)
    masks = sorted(map(sum, combinations(_CARDS, 2)))

    def ours() -> hr.Range:
        return hr.Range.from_weights(weights)

    def as_dict() -> dict[int, float]:
        return {m: w for m, w in zip(masks, weights.tolist(), strict=True) if 0 < w <= 1}

    check(ours().to_weights().tolist() == list(as_dict().values()), DICT)
    return Contest("`Range.from_weights`", ours, {DICT: as_dict})


CONTESTS = [every_omaha_hand, range_from_weights]
