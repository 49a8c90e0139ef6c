"""An Omaha hand's exact equity on a flop, beside our own sampled answer at its default error."""

from collections.abc import Callable
from functools import partial

import handrank as hr
from contest import Contest, check
from hands import random_hands

SAMPLED = "our sampled answer"
FLOP, ROWS = "Ks7s3d", 50


def _exact(
    name: str, title: str, players: list[str], game: str = "omaha", target: float | None = None
) -> Callable[[], Contest]:
    def build() -> Contest:
        ours = partial(hr.equity, players, FLOP, game=game, threads=1)
        theirs = partial(ours, method="sample", seed=1)
        exact, sampled = ours(), theirs()
        check(exact.exact, "handrank")
        check(abs(exact.equity[0] - sampled.equity[0]) < 5 * sampled.stderr[0], SAMPLED)
        return Contest(title, ours, {SAMPLED: theirs}, {SAMPLED: target} if target else {})

    build.__name__ = f"omaha_hand_v_{name}"
    return build


def omaha_flops_v_random() -> Contest:
    cards = random_hands(ROWS, 7)
    ours = partial(hr.equity_many, cards[:, :4], cards[:, 4:], game="omaha", threads=1)
    first = [cards[0, :4], "random"], cards[0, 4:]
    theirs = partial(hr.equity, *first, game="omaha", method="sample", seed=1, threads=1)
    sampled = theirs()
    check(abs(ours().equity[0] - sampled.equity[0]) < 5 * sampled.stderr[0], SAMPLED)
    title = "Omaha flops v a random hand"
    return Contest(title, ours, {SAMPLED: theirs}, {}, ROWS, {SAMPLED: 1 / ROWS})


CONTESTS = [
    _exact("random", "Omaha hand v random, flop", ["As2sKd5h", "random"], target=50),
    _exact("random_five", "Five-card hand v random, flop", ["As2sKd5h9c", "random"], target=10),
    _exact("random_six", "Six-card hand v random, flop", ["As2sKd5h9cTc", "random"]),
    _exact("random_hilo", "Hi-lo hand v random, flop", ["As2sKd5h", "random"], "omaha-hilo"),
    _exact("range", "Omaha hand v AA**, flop", ["As2sKd5h", "AA**"]),
    omaha_flops_v_random,
]
