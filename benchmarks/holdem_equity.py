"""Contests in hold'em equity, on one thread and with parsing included."""

from collections.abc import Callable, Sequence
from functools import partial

import eval7
import numpy as np
import poker_equity
from pokerfast.equity import equity as pokerfast_equity
from xiapl import card as xiapl_card
from xiapl import range as xiapl_range
from xiapl import simulation as xiapl_simulation
from xiapl import utils as xiapl_utils

import handrank as hr
from contest import Contest, Run, check

NARROW, WIDE = "QQ+,AKs", "22+,A2s+,KTs+,ATo+,KQo"
RUNS_TO_MEASURE_ERROR = 100

Peer = Callable[[Sequence[str], str, str], float]


def _pokerfast(players: Sequence[str], board: str, dead: str) -> float:
    return float(pokerfast_equity(players, board, dead, threads=1)[0])


def _poker_equity(players: Sequence[str], board: str, dead: str) -> float:
    return float(
        poker_equity.exact_from_text("holdem", players, board, dead)["players"][0]["equity"]
    )


def _pairs(text: str) -> list[str]:
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def _xiapl_mask(text: str) -> int:
    return xiapl_utils.cards_to_mask([xiapl_card.Card.from_string(card) for card in _pairs(text)])


def _xiapl_options() -> xiapl_simulation.SimulationOptions:
    options = xiapl_simulation.SimulationOptions.exact()
    options.threads = 1
    return options


def _xiapl_hands(players: Sequence[str], board: str, _dead: str) -> float:
    hands = [_xiapl_mask(hand) for hand in players]
    result = xiapl_simulation.calculate_equity(hands, _xiapl_mask(board), _xiapl_options())
    return result.players[0].equity


def _xiapl_ranges(players: Sequence[str], board: str, _dead: str) -> float:
    hero, villain = (
        xiapl_range.Range.all() if text == "random" else xiapl_range.Range.from_string(text)
        for text in players
    )
    return xiapl_simulation.calculate_range_equity(
        hero,
        villain,
        _xiapl_mask(board),
        _xiapl_options(),
        xiapl_simulation.RangeEquityMode.AggregateOnly,
    ).hero_aggregate_equity


def _eval7(players: Sequence[str], board: str, _dead: str) -> float:
    """Its exact equity is right only on the river."""
    hand, shared = ([eval7.Card(card) for card in _pairs(text)] for text in (players[0], board))
    return float(eval7.py_hand_vs_range_exact(hand, eval7.HandRange(players[1]), shared))


def _exact(
    title: str, question: tuple[list[str], str, str], target: float | None, others: dict[str, Peer]
) -> Contest:
    ours = partial(hr.equity, *question, method="exact", threads=1)
    rivals: dict[str, Run] = {}
    for name, peer in {"pokerfast": _pokerfast, **others}.items():
        rivals[name] = partial(peer, *question)
        check(abs(peer(*question) - ours().equity[0]) < 1e-6, name)
    return Contest(title, ours, rivals, {"pokerfast": target} if target else {})


def two_hands_with_a_dead_card() -> Contest:
    question = ["AsKs", "QhQd"], "", "2c"
    return _exact("Two hands, a dead card", question, 6, {"poker-equity": _poker_equity})


def three_hands() -> Contest:
    others = {"poker-equity": _poker_equity, "xiapl": _xiapl_hands}
    return _exact("Three hands", (["AsKs", "QhQd", "7c6c"], "", ""), 5, others)


def two_ranges() -> Contest:
    return _exact("Two ranges, from a stored table", ([NARROW, WIDE], "", ""), 200, {})


def two_ranges_on_a_flop() -> Contest:
    others = {"poker-equity": _poker_equity, "xiapl": _xiapl_ranges}
    return _exact("Two ranges, flop", ([NARROW, WIDE], "Ks7h2d", ""), 2, others)


def random_hands_on_a_flop() -> Contest:
    question = ["random", "random"], "Ks7h2d", ""
    return _exact("Random v random, flop", question, 80, {"xiapl": _xiapl_ranges})


def three_narrow_ranges() -> Contest:
    return _exact("Three narrow ranges", (["QQ+,AKs", "JJ+,AK", "TT,99,AQs"], "", ""), 3, {})


def two_hands_on_a_flop() -> Contest:
    others = {"poker-equity": _poker_equity, "xiapl": _xiapl_hands}
    return _exact("Two hands, flop", (["AhKh", "QsQd"], "2h7h9c", ""), None, others)


def two_hands_on_a_turn() -> Contest:
    others = {"poker-equity": _poker_equity, "xiapl": _xiapl_hands}
    return _exact("Two hands, turn", (["AhKh", "QsQd"], "2h7h9c3s", ""), None, others)


def a_hand_against_a_range_on_the_river() -> Contest:
    others = {"poker-equity": _poker_equity, "xiapl": _xiapl_ranges, "eval7": _eval7}
    return _exact("Hand v range, river", (["Kd8d", WIDE], "2d9s4hKsJh", ""), None, others)


def _sampled(title: str, players: list[str]) -> Contest:
    """Neither side's trials are independent, so each error is measured over many runs."""

    def theirs() -> list[float]:
        return list(pokerfast_equity(players, exact=False, stdev=0, time_limit=0.15, threads=1))

    def ours() -> hr.Equity:
        return hr.equity(players, method="sample", trials=2_000_000, threads=1)

    runs = np.array([theirs() for _ in range(RUNS_TO_MEASURE_ERROR)])
    our_runs = np.array([ours().equity for _ in range(RUNS_TO_MEASURE_ERROR)])
    our_variance, their_variance = our_runs.var(axis=0, ddof=1), runs.var(axis=0, ddof=1)
    allowed = 5 * np.sqrt((our_variance + their_variance) / len(runs))
    check((abs(runs.mean(axis=0) - our_runs.mean(axis=0)) < allowed).all(), "pokerfast")
    work = {"pokerfast": float(np.mean(our_variance / their_variance))}
    return Contest(title, ours, {"pokerfast": theirs}, {"pokerfast": 5}, work=work)


def sampling_three_ranges() -> Contest:
    return _sampled("Sampling three ranges", ["QQ+,AK", "TT+,AQ+", WIDE])


def sampling_a_hand_against_five() -> Contest:
    return _sampled("Sampling a hand v five random", ["AsKs", *["random"] * 5])


CONTESTS = [
    two_hands_with_a_dead_card,
    three_hands,
    two_ranges,
    two_ranges_on_a_flop,
    random_hands_on_a_flop,
    three_narrow_ranges,
    two_hands_on_a_flop,
    two_hands_on_a_turn,
    a_hand_against_a_range_on_the_river,
    sampling_three_ranges,
    sampling_a_hand_against_five,
]
