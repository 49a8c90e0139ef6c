"""Contests in the games other than hold'em."""

from collections.abc import Callable
from functools import partial
from math import hypot

import numpy as np
import poker_equity
from phevaluator import evaluate_plo4_cards

import handrank as hr
from contest import Contest, check, named
from hands import each_unpacked, random_hands

CALLS = 2_000
OUR_TRIALS, THEIR_TRIALS = 200_000, 20_000
RUNS_TO_MEASURE_ERROR = 200


def one_omaha_hand() -> Contest:
    deals = random_hands(CALLS, 9).tolist()
    hands, evaluate = [(deal[5:], deal[:5]) for deal in deals], hr.evaluate

    def ours() -> None:
        for hole, board in hands:
            evaluate(hole, board, game="omaha")

    ranks = [evaluate(*hand, game="omaha") for hand in hands]
    check([evaluate_plo4_cards(*deal) for deal in deals] == ranks, "phevaluator")
    rivals = {"phevaluator": each_unpacked(evaluate_plo4_cards, deals)}
    return Contest("One Omaha hand", ours, rivals, {"phevaluator": 4}, CALLS)


def exact_omaha() -> Contest:
    hands = ["AsAhKsKh", "QdJdTc9c"]
    ours = partial(hr.equity, hands, game="omaha", method="exact", threads=1)
    theirs = partial(poker_equity.exact_from_text, "omaha", hands)
    check(abs(theirs()["players"][0]["equity"] - ours().equity[0]) < 1e-9, "poker-equity")
    return Contest("Omaha, two hands", ours, {"poker-equity": theirs}, {"poker-equity": 40})


def _sampled(title: str, game: str, variant: str, hands: list[str]) -> Callable[[], Contest]:
    """Compare at equal error. The peer's trials are independent; our error is measured."""

    @named(f"sampling_{variant}")
    def build() -> Contest:
        ours = partial(hr.equity, hands, game=game, method="sample", trials=OUR_TRIALS, threads=1)
        theirs = partial(
            poker_equity.chunk_from_text, variant, hands, samples=THEIR_TRIALS, threads=1
        )
        our, their = ours(), theirs()["players"][0]
        allowed = 5 * hypot(our.stderr[0], their["std_error"])
        check(abs(our.equity[0] - their["equity"]) < allowed, "poker-equity")
        peer = "poker-equity"
        our_variance = np.var([ours().equity[0] for _ in range(RUNS_TO_MEASURE_ERROR)], ddof=1)
        work = {peer: float(our_variance / their["std_error"] ** 2)}
        return Contest(f"Sampling {title}", ours, {peer: theirs}, {peer: 5}, OUR_TRIALS, work)

    return build


CONTESTS = [
    one_omaha_hand,
    exact_omaha,
    _sampled("Omaha", "omaha", "omaha", ["AsAhKsKh", "QdJdTc9c"]),
    _sampled("five-card Omaha", "omaha", "omaha_five", ["AsAhKsKh2c", "QdJdTc9c8h"]),
    _sampled("six-card Omaha", "omaha", "omaha_six", ["AsAhKsKh2c3d", "QdJdTc9c8h7s"]),
    _sampled("Omaha hi-lo", "omaha-hilo", "omaha_hi_lo", ["AsAd3d2s", "KsKdQhJh"]),
    _sampled("short deck", "short-deck", "short_deck", ["9c8d", "AsAh"]),
    _sampled("stud", "stud", "stud", ["AsKsQs", "2c2d7h"]),
    _sampled("stud hi-lo", "stud-hilo", "stud_hi_lo", ["As2s3s", "KcKd7h"]),
    _sampled("razz", "razz", "razz", ["As2d3c", "4s5d7c"]),
    _sampled("five-card draw", "five-card-draw", "five_card_draw", ["AsAhKd", "2c5c7cJc"]),
    _sampled("deuce-to-seven", "deuce-to-seven", "deuce_seven", ["7s5d4c2h", "8d6c3h2c"]),
    _sampled("badugi", "badugi", "badugi", ["As2d3c", "4s5d7c"]),
]
