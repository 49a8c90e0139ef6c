"""``board_hits``, checked against ``best_hand``."""

from math import isclose

import handrank as hr
from contest import Contest, check


def _hits(title: str, text: str, game: str) -> Contest:
    hands, board = hr.Range(text, game=game), "Kh7h6h"

    def ours() -> dict[str, float]:
        hits = hr.board_hits(hands, board, game=game)
        return hits.made | hits.draws

    made = [hr.best_hand(hand, board, game=game).category for hand in hands.without(board)]
    flushes = made.count(hr.Category.FLUSH) / len(made)
    check(isclose(hr.board_hits(hands, board, game=game).share("flush"), flushes), "best_hand")
    return Contest(title, ours)


def holdem_hits() -> Contest:
    return _hits("`board_hits`: every hold'em hand on a flop", "random", "holdem")


def omaha_hits() -> Contest:
    return _hits("`board_hits`: `AA**` on a flop", "AA**", "omaha")


CONTESTS = [holdem_hits, omaha_hits]
