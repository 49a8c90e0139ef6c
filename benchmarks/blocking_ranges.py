"""Sampling ranges that block each other, beside random hands at the same table and equal error."""

from collections.abc import Callable
from functools import partial

import handrank as hr
from contest import Contest, check, named

RANDOM = "random hands"
FLOP, TRIALS = "Qs7h2d", 1_000_000


def _beside_random_hands(
    name: str, title: str, slices: list[str], hole_cards: int, board: str = "", target: float = 0
) -> Callable[[], Contest]:
    @named(name)
    def build() -> Contest:
        options = {} if hole_cards == 2 else {"game": "omaha", "hole_cards": hole_cards}
        ask = partial(hr.equity, method="sample", trials=TRIALS, seed=1, threads=1, **options)
        ours = partial(ask, [hr.Range(text, **options) for text in slices], board)
        theirs = partial(ask, ["random"] * len(slices), board)
        ranged, random = ours(), theirs()
        check(abs(sum(ranged.equity) - 1) < 1e-9, RANDOM)
        work = (max(ranged.stderr) / max(random.stderr)) ** 2
        return Contest(
            f"Sampling {title}", ours, {RANDOM: theirs}, {RANDOM: target}, 1, {RANDOM: work}
        )

    return build


_FOUR, _ON_A_FLOP = ["10%", "20%", "30%", "40%"], "10% v 20% v 30% v 40% on a flop"
CONTESTS = [
    _beside_random_hands("four_omaha", f"Omaha, {_ON_A_FLOP}", _FOUR, 4, FLOP),
    _beside_random_hands("four_five_card", f"five cards, {_ON_A_FLOP}", _FOUR, 5, FLOP),
    _beside_random_hands("six_omaha", "six Omaha players on 10%", ["10%"] * 6, 4),
    _beside_random_hands("six_five_card", "six five-card players on 15%", ["15%"] * 6, 5, "", 0.04),
    _beside_random_hands("two_six_card", "six cards, 10% v 30%", ["10%", "30%"], 6),
    _beside_random_hands("nine_holdem", "nine hold'em players on 10%", ["10%"] * 9, 2),
]
