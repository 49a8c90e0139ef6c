"""Exact answers for ranges that no peer counts, each checked against a sample."""

from collections.abc import Callable
from functools import partial

import handrank as hr
from contest import Contest, check, named
from hands import random_hands

THIRTY_PERCENT = "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,87s,76s,A5o+,K9o+,QTo+,JTo"
FLOP, RIVER = "Qs7s3d", "Qs7s3d9c4h"
ROWS = 50


def _agrees_with_a_sample(equity: float, *question: object, game: str) -> bool:
    sample = hr.equity(*question, game=game, method="sample", trials=200_000, seed=1)
    return abs(equity - sample.equity[0]) < 5 * sample.stderr[0]


def _exact(name: str, title: str, *question: object, game: str) -> Callable[[], Contest]:
    @named(name)
    def build() -> Contest:
        ours = partial(hr.equity, *question, game=game, method="exact", threads=1)
        check(_agrees_with_a_sample(ours().equity[0], *question, game=game), "a sample")
        return Contest(title, ours)

    return build


def omaha_flops_v_random() -> Contest:
    cards = random_hands(ROWS, 7)
    ours = partial(hr.equity_many, cards[:, :4], cards[:, 4:], game="omaha", threads=1)
    first = [cards[0, :4], "random"], cards[0, 4:]
    check(_agrees_with_a_sample(ours().equity[0], *first, game="omaha"), "a sample")
    return Contest("Omaha flops v a random hand", ours, items=ROWS)


_holdem, _omaha, _hilo = (partial(_exact, game=game) for game in ("holdem", "omaha", "omaha-hilo"))
HOLDEM = [
    _holdem("three_on_a_flop", "Three 30% ranges, flop", [THIRTY_PERCENT] * 3, FLOP),
    _holdem("three_on_a_river", "Three 30% ranges, river", [THIRTY_PERCENT] * 3, RIVER),
    _holdem("two_random", "A hand v two random, flop", ["AsKs", "random", "random"], FLOP),
    _holdem(
        "dead_card", "Two ranges, a dead card", ["QQ+,AKs", "22+,A2s+,KTs+,ATo+,KQo"], "", "2c"
    ),
]
OMAHA = [
    omaha_flops_v_random,
    _omaha("five_v_random", "Five-card hand v random, flop", ["As2sKd5h9c", "random"], FLOP),
    _omaha("six_v_random", "Six-card hand v random, flop", ["As2sKd5h9cTc", "random"], FLOP),
    _hilo("hilo_v_random", "Hi-lo hand v random, flop", ["As2sKd5h", "random"], FLOP),
    _omaha("omaha_v_range", "Omaha hand v `AA**`, flop", ["As2sKd5h", "AA**"], FLOP),
    _omaha("omaha_river", "Omaha, `KK**` v `A***`, river", ["KK**", "A***"], RIVER),
    _omaha("omaha_flop", "Omaha, `AA**` v `KK**`, flop", ["AA**", "KK**"], FLOP),
    _hilo("hilo_flop", "Omaha hi-lo, `AA**` v `KK**`, flop", ["AA**", "KK**"], FLOP),
]
