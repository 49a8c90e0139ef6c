"""Jobs that take an executor, each giving a result that ``==`` can compare."""

from functools import partial

import handrank as hr
from support import random_hands

CARDS = random_hands(300, 7)


def _arrays(function, *arguments, **options):
    result = function(*arguments, **options)
    arrays = vars(result).values() if isinstance(result, hr.Equities) else [result]
    return [(array.dtype, array.shape, array.tobytes()) for array in arrays]


many, histograms = partial(_arrays, hr.equity_many), partial(_arrays, hr.equity_histograms)
sample = partial(hr.equity, method="sample", seed=3)
JOBS = {
    "flops v a range": partial(many, CARDS[:, :2], CARDS[:, 2:5], against="22+:0.3,Ax"),
    "known hands": partial(many, CARDS[:20, :2], against=CARDS[:20, 2:4], dead=CARDS[:20, 4:]),
    "histograms": partial(histograms, CARDS[:, :2], CARDS[:, 2:5]),
    "rows in parts": partial(histograms, ["AsKs", "9c9d"], against="QQ:0.3,JJ", game="short-deck"),
    "trials": partial(sample, ["AA,KQs:0.3", "TT+", "random"], trials=4_000_001),
    "stderr": partial(sample, ["As2s3d4d", "KK**"], game="omaha-hilo", stderr=0.002),
    "exact": partial(hr.equity, ["QQ+,AKs:0.7", "JJ+,AK", "TT:0.1,AQs"], method="exact"),
    "exact by combo": partial(hr.equity, ["40%:0.3,AA", "random"], "Ks7h2d", method="exact"),
}
