"""``board_hits``, beside a loop that only finds each combo's category, and none of its draws."""

from math import isclose

import handrank as hr
from contest import Contest, check

LOOP = "a loop of best_hand"


def _contest(title: str, text: str, game: str) -> Contest:
    hands, board = hr.Range(text, game=game), "Kh7h6h"
    live = list(hands.without(board))

    def ours() -> dict[str, float]:
        hits = hr.board_hits(hands, board, game=game)
        return hits.made | hits.draws

    def one_by_one() -> list[hr.Category]:
        return [hr.best_hand(hand, board, game=game).category for hand in live]

    flushes = one_by_one().count(hr.Category.FLUSH) / len(live)
    check(isclose(hr.board_hits(hands, board, game=game).share("flush"), flushes), LOOP)
    return Contest(title, ours, {LOOP: one_by_one})


def holdem_hits() -> Contest:
    return _contest("`board_hits`: every hold'em hand on a flop", "random", "holdem")


def omaha_hits() -> Contest:
    return _contest("`board_hits`: `AA**` on a flop", "AA**", "omaha")


CONTESTS = [holdem_hits, omaha_hits]
