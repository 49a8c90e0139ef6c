"""Two four-card Omaha ranges, and each combo's equity outside hold'em, against brute force."""

import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from math import comb, prod

import numpy as np
import pytest

import handrank as hr
from handrank._equity.engines import ExactPlan, find_live_combos
from handrank._equity.engines.exact import EveryDeal, OmahaSweep, RankWalk
from handrank._equity.engines.prices import PRICES
from handrank._equity.question import read_situation
from handrank._ranking import category_by_rank
from support import NAMES
from support.brute_force import assert_matches, brute_force

GAMES = ["omaha", "omaha-hilo"]
# Few cards, so that hands share one, two, three and all four of them, and often tie.
POOL = ["As", "Ah", "2s", "2d", "3h", "3c", "4s", "5d", "6h", "Ks", "Kd", "Qs"]


def crowded_range(rng, count, weights=(1,), size=4, pool=POOL):
    hands = rng.sample(list(combinations(pool, size)), count)
    text = ",".join(f"{''.join(hand)}:{rng.choice(weights):.30f}" for hand in hands)
    return hr.Range(text, game="omaha")


def all_dead_but(*live):
    return "".join(card for card in NAMES if card not in "".join([*POOL, *live]))


def live_combos(players, board, dead="", game="omaha"):
    return find_live_combos(read_situation(players, board, dead, game))


@pytest.fixture
def always_sweep(monkeypatch):
    """Make the sweep look the quickest engine, however small the question."""

    def sweep(live, category_by_rank):
        deal = live.deal()
        return OmahaSweep(deal, category_by_rank), deal

    monkeypatch.setattr("handrank._equity.engines.exact_plan.exact_engine", sweep)


@pytest.mark.usefixtures("always_sweep")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("weights", [(1,), (1, 0.3, 0.001, 1e-9)])
@pytest.mark.parametrize(
    ("board", "to_come"),
    [
        ("7s8s4d5cJs", ""),
        ("Ac2c3d4h5h", ""),
        ("9c9d9hTcTd", ""),
        ("7s4d2c", "8s5s7dTs"),
        ("Js7s4d6c", "8s3sJd"),
        ("", "7s4d"),
    ],
)
def test_crowded_ranges(game, weights, board, to_come):
    rng = random.Random(board)
    count = 12 if not board else 18 if to_come else 70
    players = [crowded_range(rng, count, weights) for _ in range(2)]
    dead = all_dead_but(board, to_come) if to_come else "Qs"
    result = hr.equity(players, board, dead, game=game, method="exact")
    assert_matches(result, brute_force(players, board, dead, game, 4))


@pytest.mark.usefixtures("always_sweep")
@pytest.mark.parametrize("players", [["As2s", "Kd3h"], ["random", "AsAh3c"], ["As2s3hKd", "Ah"]])
def test_part_hands(players):
    board = "7s8s4d5c"
    dead = all_dead_but(board) + "Qs"
    result = hr.equity(players, board, dead, game="omaha-hilo", method="exact")
    assert_matches(result, brute_force(players, board, dead, "omaha-hilo", 4))


@pytest.mark.parametrize("board", ["3s4s8s", "3s4s8d", "3s3d8h", "3s3d8s8d"])
@pytest.mark.parametrize("extra", ["", ",AcAsKc2d:0.5"])
def test_run_outs_that_differ_only_in_suits(board, extra):
    deal = live_combos(["AA22" + extra, "22KK,AA55:0.5"], board, "", "omaha-hilo").deal()
    for table in None, category_by_rank("high"):
        sweep, walk = OmahaSweep(deal, table), RankWalk(deal, table)
        ours, theirs = sweep.run(0, sweep.size), walk.run(0, walk.size)
        if table:
            assert ours.categories(1) == pytest.approx(theirs.categories(1), abs=1e-12)
        else:
            assert np.allclose(ours.figures(), theirs.figures(), rtol=0, atol=1e-12)


@pytest.mark.parametrize("game", GAMES)
def test_wide_ranges_agree_with_a_visit_to_every_deal(game):
    live = live_combos(["A2K*,A23*", "A3K*,23K*:0.5"], "4s5s8dKh7s", "2c3c", game)
    plan, slow = ExactPlan(live), EveryDeal(live.deal(), None)
    assert isinstance(plan.engine, OmahaSweep)
    ours, theirs = plan.run(0, plan.size), slow.run(0, slow.size)
    assert ours.deals == theirs.deals
    assert np.allclose(ours.figures(), theirs.figures(), rtol=0, atol=1e-12)


@pytest.mark.usefixtures("always_sweep")
@pytest.mark.parametrize("game", GAMES)
def test_a_heavy_hand_that_is_blocked_does_not_drown_the_light_ones(game):
    tiny = f"{1e-20:.25f}"
    against = hr.Range(f"AsAhKsKd,QdQc2d3c:{tiny},7d7h2h3d:{tiny}", game="omaha")
    players, board = [hr.Range("As2s3h4s,AhJdJc6h", game="omaha"), against], "7s8s4d5c"
    result = hr.equity(players, board, game=game, method="exact")
    assert_matches(result, brute_force(players, board, "", game, 4))


def test_auto_is_exact_and_neither_threads_nor_an_executor_change_a_bit():
    question = {"players": ["AA**", "KK**:0.3,QQJ*"], "board": "2s7s8d4h", "game": "omaha-hilo"}
    alone = hr.equity(**question, threads=1)
    assert alone.exact
    assert hr.equity(**question, threads=3) == alone
    with ProcessPoolExecutor(1) as executor:
        assert hr.equity(**question, executor=executor) == alone


def test_an_exception_in_progress_stops_the_sweep():
    reported = []

    def interrupt(done):
        reported.append(done)
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        hr.combo_equity("random", "random", "2s7s8d", game="omaha-hilo", progress=interrupt)
    assert reported[-1] < 0.5


def check_each_combo(hands, against, board, dead, game, size):
    result = hr.combo_equity(hands, against, board, dead, game=game)
    whole = brute_force([hands, against], board, dead, game, size)
    assert result.equity == pytest.approx(float(whole["equity"][0]), abs=1e-12)
    gone = set(hr.parse_cards(board + dead))
    expected = {}
    for hand, weight in hands.items():
        faced = sum(w for other, w in against.items() if gone.union(hand).isdisjoint(other))
        if faced and gone.isdisjoint(hand):
            alone = brute_force(["".join(map(str, hand)), against], board, dead, game, size)
            expected[hand] = float(alone["equity"][0]), weight * faced
    assert list(result) == list(expected)
    held = ~np.isnan(result.combos)
    assert result.hands[held].tolist() == [[card.id for card in hand] for hand in expected]
    equities, chances = np.array(list(expected.values())).T
    assert result.combos[held] == pytest.approx(equities, abs=1e-12)
    assert [result[hand] for hand in expected] == result.combos[held].tolist()
    assert result.chances[held] == pytest.approx(chances / chances.sum(), rel=1e-10)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [4, 5, 6])
def test_each_omaha_combo(game, size):
    rng, board = random.Random(size), "7s4d8c"
    pool = [*POOL, "9h", "Tc", "Jd", "5s"][: 2 * size + 4]
    hands, against = (
        crowded_range(rng, (14, 40, 60)[size - 4], (1, 0.3, 1e-9), size, pool) for _ in "12"
    )
    check_each_combo(hands, against, board, all_dead_but(board, *pool, "8s"), game, size)


@pytest.mark.parametrize("game", ["short-deck", "short-deck-trips"])
def test_each_short_deck_combo(game):
    hands, against = hr.Range("99,A7s:0.5", game=game), hr.Range("JTs,66:0.25", game=game)
    check_each_combo(hands, against, "9s8s6dKh", "Qc", game, 2)


def test_a_random_omaha_hand_has_every_combo_in_order():
    result = hr.combo_equity("random", "AsAhKsKh", "2s7s8dTcJc", game="omaha")
    assert result.hands.shape == (prod(range(40, 44)) // 24, 4)
    assert result["Qd9d3c3d"] == 1
    assert result["3c3d4c4d"] == 0
    assert "As9d3c3d" not in result
    assert result.combos @ result.chances == pytest.approx(result.equity)
    with pytest.raises(hr.CardCountError, match="4 cards, not 2"):
        result["AsKs"]
    with pytest.raises(hr.ArgumentError, match="two-card"):
        result["AKs"]


@pytest.mark.parametrize("against", ["KdKc", "KdKcQdQc3h", "KKQQ*"])
def test_each_completion_of_a_five_card_part_hand(against):
    board, players = "2s7s8dTc4h", ["AsAh3d6c??", against]
    result = hr.combo_equity(*players, board, game="omaha-hilo")
    whole = hr.equity(players, board, game="omaha-hilo", method="exact")
    assert result.equity == pytest.approx(whole.equity[0], abs=1e-12)


@pytest.mark.parametrize("game", ["omaha", "omaha-hilo"])
@pytest.mark.parametrize(("hole", "board"), [(5, "2s7s8dTc4h"), (6, "2s7s8dTcKh"), (5, "2s7s9dTc")])
def test_sweeping_big_hands_agrees_with_taking_each_in_turn(game, hole, board, monkeypatch):
    # Few cards, so that hands often block or equal each other.
    dead = [card for card in range(52) if card % 4 == 0 and card != 32] + list(range(9, 20))
    dead = sorted({*dead, *(card.id for card in hr.parse_cards(board))})
    hands = np.unique(np.sort(hr.deal_many(90, hole, dead=dead, seed=1)), axis=0)
    weights = np.resize([1, 0.3, 1e-3, 1e-20], len(hands))
    own = hr.Range.from_hands(hands[:60], weights[:60], game=game)
    opposing = hr.Range.from_hands(hands[30:], weights[30:], game=game)
    results = []
    for cost in -1e30, 1e30:
        monkeypatch.setitem(PRICES["omaha_sweep"], "run_outs", cost)
        results.append(hr.combo_equity(own, opposing, board, game=game))
    swept, in_turn = results
    assert np.array_equal(swept.hands, in_turn.hands)
    assert swept.combos == pytest.approx(in_turn.combos, abs=1e-12)
    assert swept.chances == pytest.approx(in_turn.chances, rel=1e-12, abs=0)


@pytest.mark.usefixtures("always_sweep")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [5, 6])
@pytest.mark.parametrize("board", ["7s8s4d5cJs", "7s4d8c"])
def test_crowded_ranges_of_five_and_six_cards(game, size, board):
    rng, pool = random.Random(size), [*POOL, "9h", "Tc"][: 2 * size + 2]
    players = [crowded_range(rng, 30 * size - 110, (1, 0.3, 1e-9), size, pool) for _ in "12"]
    # Some hands are in both ranges, and at least two fit together.
    apart = hr.Range(f"{''.join(pool[:size])},{''.join(pool[-size:])}", game="omaha")
    players = [hands | apart for hands in players]
    dead = all_dead_but(board, *pool, "8s")
    result = hr.equity(players, board, dead, game=game, method="exact")
    assert_matches(result, brute_force(players, board, dead, game, size))


def test_ranges_of_several_blocks_agree_with_taking_a_hand_alone():
    board, dead = "2s7s8dTc4h", "KsKhKdKcQsQhQdQcJsJhJdJc9s"
    players = ["*****", "*****"]
    each = hr.combo_equity(*players, board, dead, game="omaha")
    assert len(each.chances) == comb(34, 5) > comb(52, 4)
    assert each.equity == pytest.approx(0.5, abs=1e-10)
    assert np.allclose(each.chances, 1 / comb(34, 5), rtol=1e-10, atol=0)
    for hand in "AsAhAdAcTs", "2c2d2h3c3d":
        alone = hr.equity([hand, "random"], board, dead, game="omaha")
        assert each[hand] == pytest.approx(alone.equity[0], abs=1e-12)
