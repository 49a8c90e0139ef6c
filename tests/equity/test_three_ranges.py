import random
from math import comb

import pytest

import handrank as hr
from handrank import Range
from handrank._equity.engines import find_live_combos
from handrank._equity.engines.exact import RankWalk, ThreeSweep
from handrank._equity.question import read_situation
from support import NAMES
from support.brute_force import assert_matches, brute_force

WIDE = "22+,A2s+,KTs+,ATo+,KQo"


def deal_of(players, board, dead="", game="holdem"):
    return find_live_combos(read_situation(players, board, dead, game)).deal_of_whole_combos()


def crowded_case(seed):
    """So few cards live that the ranges overlap, block each other and tie often."""
    rng = random.Random(seed)
    game = ["holdem", "holdem", "short-deck-trips", "short-deck"][seed % 4]
    deck = NAMES if game == "holdem" else NAMES[16:]
    live = rng.sample(rng.choice([deck, deck[-20:], deck[::2]]), 13)
    board, cards = live[: 3 + seed % 3], live[3 + seed % 3 :]
    players = []
    for seat in range(3):
        combos = [cards[2 * seat : 2 * seat + 2]]
        if seed % 5 != seat:
            combos += [rng.sample(cards, 2) for _ in range(6)]
        weights = [1, 0.5, 0.3] if seed % 2 else [1]
        players.append(Range(" ".join(f"{a}{b}:{rng.choice(weights)}" for a, b in combos)))
    return players, board, [card for card in deck if card not in live], game


@pytest.mark.parametrize("seed", range(30))
def test_the_sweep_against_brute_force(seed):
    case = crowded_case(seed)
    sweep, expected = ThreeSweep(deal_of(*case)), brute_force(*case)
    tally = sweep.run(0, sweep.size)
    assert tally.deals == expected["deals"]
    for ours, name in zip(tally.figures(), ("equity", "win", "tie"), strict=True):
        assert ours == pytest.approx(list(map(float, expected[name])), abs=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_each_combo_against_brute_force(seed):
    (hands, against, third), board, dead, game = case = crowded_case(seed)
    result = hr.combo_equity(hands, against, board, dead, third=third, game=game)
    assert result.equity == pytest.approx(float(brute_force(*case)["equity"][0]), abs=1e-12)
    for combo, _ in hands.items():
        hand = "".join(map(str, combo))
        expected = brute_force([hand, against, third], board, dead, game)
        assert (hand in result) == bool(expected["deals"])
        if expected["deals"]:
            assert result[hand] == pytest.approx(float(expected["equity"][0]), abs=1e-12)


@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["random", "AsKs", "random"], "Kh9h4h"),
        (["random", "random", "9s9d"], "Kh9h4d"),
        (["random"] * 3, "Kh9h4d4s"),
        (["As", "random", "random"], "Kh9h4d"),
    ],
)
def test_random_hands_share_run_outs_without_changing_the_answer(players, board):
    live = "As Ks Kh 9h 4h 4d 4s 9s 9d Ah Ad Qh Qd Qc Jh Jd Th Tc"
    deal = deal_of(players, board, [card for card in NAMES if card not in live])
    sweep, walk = ThreeSweep(deal), RankWalk(deal, None)
    ours, theirs = sweep.run(0, sweep.size), walk.run(0, walk.size)
    assert (ours.deals, ours.figures()) == (theirs.deals, theirs.figures())


@pytest.mark.parametrize("players", [["As", "random", "Kd"], ["AsKd", "random", "random"]])
def test_categories_against_brute_force(players, monkeypatch):
    monkeypatch.setattr("handrank._equity.engines.choice.MIN_NANOSECONDS_TO_COMPARE", 0)
    live = "As Kd Kh 9h 4h 4d 9s Ah Qh Qd Jh Th Tc"
    case = players, "Kh9h4h4d", [card for card in NAMES if card not in live]
    assert_matches(hr.equity(*case), brute_force(*case))


def test_auto_is_exact_for_three_random_hands():
    result = hr.equity(["random"] * 3, "Ks7h2d")
    assert (result.exact, result.equity) == (True, (1 / 3,) * 3)
    assert result.deals == comb(49, 2) * comb(47, 2) * comb(45, 2) * comb(43, 2)


def test_a_board_that_plays_is_split_three_ways():
    result = hr.equity([f"{WIDE},65s:0.3", "random", WIDE], "AsKsQsJsTs")
    assert (result.win, result.tie) == ((0, 0, 0), (1, 1, 1))


def test_threads_change_nothing():
    question = [f"{WIDE},76s:0.3", WIDE, "TT+,AQ+:0.7"], "Ks7h2d"
    assert hr.equity(*question, threads=1) == hr.equity(*question, threads=3)


def test_tiny_weights_count_when_they_are_all_that_fit():
    light, board = "22+:1e-20,KQs:3e-20", "Ks7h3d2c"
    against = f"{light},AsKd"
    expected = hr.equity(["AsAh", light, WIDE], board).equity
    assert hr.equity(["AsAh,AsAd", against, WIDE], board).equity == pytest.approx(
        hr.equity(["AsAh,AsAd", light, WIDE], board).equity, abs=1e-12
    )
    result = hr.combo_equity("AA", against, board, third=WIDE)
    assert result["AsAh"] == pytest.approx(expected[0], abs=1e-12)
    for hands in "AA", "Ah", "random":
        overall = hr.equity([hands, against, "QQ+"], board, method="exact").equity[0]
        result = hr.combo_equity(hands, against, board, third="QQ+")
        assert result.equity == pytest.approx(overall, abs=1e-12)


@pytest.mark.parametrize(
    ("options", "error", "said"),
    [
        ({"third": "Z", "board": "2c3c4c"}, hr.RangeError, "player 3"),
        ({"third": "AA", "board": "Ac3c4c"}, hr.DealError, "players 1, 3"),
    ],
)
def test_a_bad_third_player_is_named(options, error, said):
    with pytest.raises(error, match=said):
        hr.combo_equity("AA", "KK", **options)
