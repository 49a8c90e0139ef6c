"""Exact answers for three ranges, and for two with a dead card, against the general methods.

Those are the sampler and the walk by ranks.
"""

from functools import partial

import handrank as hr
from contest import Contest, check
from handrank._equity.engines import find_live_combos
from handrank._equity.engines.exact import RankWalk
from handrank._equity.question import read_situation

THIRTY_PERCENT = "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,87s,76s,A5o+,K9o+,QTo+,JTo"
NARROW, WIDE = "QQ+,AKs", "22+,A2s+,KTs+,ATo+,KQo"


def _sampled(players: list[str], board: str, dead: str) -> tuple[float, ...]:
    return hr.equity(players, board, dead, method="sample", threads=1).equity


def _walked(players: list[str], board: str, dead: str) -> tuple[float, ...]:
    deal = find_live_combos(read_situation(players, board, dead, "holdem")).deal_of_whole_combos()
    walk = RankWalk(deal, None)
    return walk.run(0, walk.size).figures()[0]


def _contest(
    title: str, question: tuple[list[str], str, str], rival: str, target: float | None
) -> Contest:
    general, allowed = {"sampling": (_sampled, 5e-4), "the walk": (_walked, 1e-12)}[rival]
    ours, theirs = partial(hr.equity, *question, threads=1), partial(general, *question)
    check(ours().exact and abs(ours().equity[0] - theirs()[0]) < allowed, rival)
    return Contest(title, ours, {rival: theirs}, {rival: target} if target else {})


def three_ranges_on_a_flop() -> Contest:
    question = [THIRTY_PERCENT] * 3, "Kh9d4h", ""
    return _contest("Three 30% ranges, flop", question, "sampling", None)


def three_ranges_on_a_river() -> Contest:
    question = [THIRTY_PERCENT] * 3, "Kh9d4h2c7s", ""
    return _contest("Three 30% ranges, river", question, "the walk", 100)


def a_hand_against_two_random_hands() -> Contest:
    question = ["AsKs", "random", "random"], "Kh9d4h", ""
    return _contest("A hand v two random, flop", question, "the walk", 10)


def two_ranges_with_a_dead_card() -> Contest:
    return _contest("Two ranges, a dead card", ([NARROW, WIDE], "", "2c"), "the walk", 4)


CONTESTS = [
    three_ranges_on_a_flop,
    three_ranges_on_a_river,
    a_hand_against_two_random_hands,
    two_ranges_with_a_dead_card,
]
