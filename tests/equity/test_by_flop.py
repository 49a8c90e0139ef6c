from collections import Counter
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest

import handrank as hr
from support import NAMES
from support.brute_force import brute_force


def class_of(flop):
    renamings = permutations(range(4))
    return min(tuple(sorted(c // 4 * 4 + suits[c % 4] for c in flop)) for suits in renamings)


def test_the_flops_are_one_of_each_class_with_its_size():
    flops, counts = hr.flops()
    assert (flops.shape, flops.dtype, counts.sum()) == ((1755, 3), np.uint8, comb(52, 3))
    assert len({class_of(flop) for flop in flops.tolist()}) == 1755
    # Monotone flops and trips come in 4 ways, rainbow flops of three ranks in 24, the rest in 12.
    assert Counter(counts.tolist()) == {4: 286 + 13, 24: 286, 12: 3 * 286 + 2 * 156}
    assert (flops[:, :-1] > flops[:, 1:]).all()
    flops[:], counts[:] = 0, 0
    assert all(array.any() for array in hr.flops())


@pytest.mark.parametrize(
    ("players", "game", "rows"),
    [
        (["QQ+,AK,76s:0.3", "22-55,A5s,KQo:0.5"], "holdem", 1755),
        (["AA", "AK"], "holdem", 1755 - 1 - 2 * 12),  # One ace is left for the flop.
        (["AhKh", "QQ+,76s:0.3"], "holdem", comb(50, 3)),
        (["AhKs", "QhQs,7d6d,7c6c"], "holdem", comb(50, 3) - 2 * 2 * 2),
        (["AK,JTs", "TT+,98s"], "short-deck", 573),
        (["Ah", "KK,QJs"], "short-deck", comb(35, 3)),
    ],
)
def test_each_flop_and_their_mean_agree_with_equity(players, game, rows):
    study = hr.equity_by_flop(players, game=game)
    assert len(study.flops) == rows
    assert study.chances.sum() == pytest.approx(1)
    overall = hr.equity(players, game=game, method="exact").equity
    assert study.chances @ study.equity == pytest.approx(overall, abs=1e-12)
    for row in np.random.default_rng(1).choice(rows, 20):
        expected = hr.equity(players, study.flops[row], game=game, method="exact").equity
        assert study.equity[row] == pytest.approx(expected, abs=1e-12)


def test_against_the_reference_with_dead_cards():
    players = [hr.Range("AhKh,9s9d:0.5"), hr.Range("QhQs,9s8s")]
    live = "Ah Kh 9s 9d Qh Qs 8s Jh Th 2h 7s 6s Kd 9c"
    dead = "".join(name for name in NAMES if name not in live)
    study = hr.equity_by_flop(players, dead)
    for flop, equity in zip(study.flops[::25], study.equity[::25], strict=True):
        expected = brute_force(players, "".join(NAMES[card] for card in flop), dead)
        assert equity == pytest.approx([float(share) for share in expected["equity"]])


def test_chances_allow_for_the_players_cards():
    study = hr.equity_by_flop(["AA", "KK"])
    no_ace_or_king = study.chances[study.flops[:, 0] < 44].sum()
    assert no_ace_or_king == pytest.approx(comb(44, 3) / comb(48, 3))
    known = hr.equity_by_flop(["AsAh", "KsKd"], "2c")
    assert {frozenset(flop) for flop in known.flops.tolist()} == {
        frozenset(flop) for flop in combinations(set(range(1, 50)) - {45, 47}, 3)
    }
    assert np.allclose(known.chances, 1 / comb(47, 3), atol=0)


def test_a_very_light_combo_counts_when_it_alone_is_left():
    study = hr.equity_by_flop(["AK", f"AA,72s:{1e-20:.20f}"])
    (row,) = np.flatnonzero((study.flops == (51, 50, 47)).all(axis=1))
    expected = hr.equity(["AK", "72s"], "AsAhKs", method="exact").equity
    assert study.equity[row] == pytest.approx(expected, abs=1e-12)


def test_threads_change_nothing_and_progress_finishes():
    seen = []
    one = hr.equity_by_flop(["TT+:0.3,AK", "55"], threads=1, progress=seen.append)
    assert (one.equity == hr.equity_by_flop(["TT+:0.3,AK", "55"], threads=3).equity).all()
    assert (one.flops == hr.flops()[0][np.isin(range(1755), rows_without("555"))]).all()
    assert (seen[0], seen[-1]) == (0, 1)


def rows_without(ranks):
    spelled = ["".join(NAMES[card][0] for card in flop) for flop in hr.flops()[0]]
    return [row for row, text in enumerate(spelled) if text != ranks]


@pytest.mark.parametrize(
    ("players", "options", "error", "message"),
    [
        (["AA", "KK", "QQ"], {}, hr.ArgumentError, "2 players, not 3"),
        (["AA**", "KK**"], {"game": "omaha"}, hr.GameError, "not omaha"),
        (["AsKs", "QQ"], {"dead": "As"}, hr.DuplicateCardError, "As"),
        (["AA", "AA"], {"dead": "As"}, hr.DealError, "same cards"),
    ],
)
def test_bad_input(players, options, error, message):
    with pytest.raises(error, match=message):
        hr.equity_by_flop(players, **options)
