"""Importing PokerStars text, of hands that both libraries read correctly."""

import random
import warnings
from decimal import Decimal

from pokerkit import HandHistory

from contest import Contest, check
from handrank.formats import pokerstars
from handrank.table import Hand
from playing import played_out

HANDS = 40


def _texts() -> list[str]:
    rng, texts = random.Random(0), []
    for number in range(1, HANDS + 1):
        hand = Hand(
            players=[f"player{seat}" for seat in range(6)],
            starting_stacks=[Decimal(200)] * 6,
            blinds_or_straddles=[1, 2, 0, 0, 0, 0],
            min_bet=2,
            seed=number,
            hand=number,
            table="Vega",
            seat_count=6,
            currency="USD",
            time="2021-07-01T12:00:00",
            time_zone="America/New_York",
        )
        hand, _ = played_out(hand, rng)
        texts.append(pokerstars.dumps(hand.personalize(0)))
    return texts


def _their_stacks(text: str) -> list[object]:
    with warnings.catch_warnings(action="ignore"):
        histories = list(HandHistory.from_pokerstars(f"{text}\n\n\n"))
        return [stack for history in histories for stack in list(history)[-1].stacks]


def pokerstars_import() -> Contest:
    texts = [t for t in _texts() if _their_stacks(t) == list(pokerstars.loads(t).finishing_stacks)]
    check(len(texts) > HANDS / 2, "pokerkit")
    joined = "\n\n\n".join([*texts, ""])

    def ours() -> object:
        return [pokerstars.loads(text) for text in texts]

    def theirs() -> object:
        # It replays each hand as it imports, so that alone is timed.
        with warnings.catch_warnings(action="ignore"):
            return list(HandHistory.from_pokerstars(joined))

    return Contest(
        "Importing a PokerStars hand", ours, {"pokerkit": theirs}, {"pokerkit": 5}, len(texts)
    )


CONTESTS = [pokerstars_import]
