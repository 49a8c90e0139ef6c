"""Containers: a thread's stack of musl's size, and fewer CPUs than the host has."""

import pytest

import handrank as hr
from handrank._support import thread_count
from support import run_python

IN_A_SMALL_THREAD = """
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
import numpy as np
import handrank as hr
from handrank import formats

def every_engine():
    turn, wide = "Ks7h2d9c", "22+:0.5,A2+,K9+"
    sampled = {"method": "sample", "trials": 40_000, "seed": 1}
    seats = {"holdem": [wide] * 3, "plo8": ["AA", "KK", "*"], "razz": ["As", "Ks"]}
    for game, players in seats.items():
        hr.equity(players, game=game, **sampled).categories
        hr.all_in(players, range(1, len(players) + 1), game=game, **sampled)
    for players in (["AsAh", wide], [wide] * 2, [wide] * 3):
        hr.equity(players, turn)
        hr.all_in(players, range(1, len(players) + 1), turn + "3c")
    hr.equity([wide] * 2)
    hr.equity(["AsAh", "QsQh"], turn, second_board="3c4c5c")
    hr.combo_equity("AAK", "KKQ", turn, game="plo8")
    hr.equity(["AsAhQdJd", "random"], turn, game="plo8")
    hr.equity_by_flop(["AA", "KK"], game="short-deck")
    hr.hand_potential("AsAh", turn), hr.equity_histograms("AsAh", turn)
    hr.icm(range(12), range(12)), hr.icm(range(300), range(300))
    board = hr.Board(turn)
    board.showdown_values(np.ones((5, 1326))), board.equity_matrix()
    deals = hr.deal_many(300, 13, seed=1)
    hr.showdown_many(deals[:, :5], deals[:, 5:].reshape(-1, 2, 4), game="plo8")
    hr.best_cards_many(deals[:, 5:9], deals[:, :5], game="omaha")
    with suppress(formats.FormatError):
        formats.phh.loads("a = " + "[" * 900 + "]" * 900)
    return len(hr.evaluate_many(deals[:, :9]))

threading.stack_size(128 * 1024)
print(ThreadPoolExecutor(1).submit(every_engine).result())
"""


@pytest.mark.subprocess
def test_the_engines_fit_a_small_stack():
    assert run_python(IN_A_SMALL_THREAD) == "300"


def test_the_environment_sets_the_default_number_of_threads(monkeypatch):
    monkeypatch.delenv("HANDRANK_THREADS", raising=False)
    monkeypatch.setenv("PYTHON_CPU_COUNT", "37")
    assert thread_count(None) == 37
    monkeypatch.setenv("HANDRANK_THREADS", "3")
    assert (thread_count(None), thread_count(5)) == (3, 5)
    for wrong in ("0", "-1", "two", "1.5"):
        monkeypatch.setenv("HANDRANK_THREADS", wrong)
        with pytest.raises(hr.ArgumentError, match="HANDRANK_THREADS must be"):
            hr.deal_many(100_000, 1)
