"""Each combo's equity in any question, against the exact answers of simpler ones."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import handrank as hr
from handrank._equity.analyses import by_combo

FLOP, TURN, RIVER = "Ks7h2d", "Ks7h2d4h", "Ks7h2d4hTc"


@pytest.fixture
def never_counted(monkeypatch):
    """Call it to have every later answer sampled."""
    return lambda: monkeypatch.setattr(by_combo, "count_combos", lambda *_: None)


def text(cards):
    return "".join(map(str, cards))


def asked(players, *cards, seed=1, **options):
    return hr.equity(players, *cards, method="sample", trials=1000, seed=seed, **options)


QUESTIONS = {
    "three ranges": (["AK,77,QJs:0.3", "KK+,AK", "A5s,99:0.2"], TURN, {}),
    "four players": (["AK,76s", "AA,KQs:0.5", "Ah5h,AhQh", "9c9d"], TURN, {}),
    "folded": (["AK,65s", "AA,KQs"], TURN, {"folded": ["AQs,A3s:0.1", "8c8d"]}),
    "two boards": (["AK,65s", "AA,KQs"], TURN, {"second_board": "Ac9c8d7c"}),
    "run twice": (["AK,65s", "AA,KQs"], TURN, {"second_board": TURN}),
    "part-hand": (["Ah", "KK,QQ"], TURN, {}),
    "short deck": (["AK,98s", "QQ", "JTs"], "Ks7h6dTc", {"game": "short-deck"}),
    "omaha": (["AsAh5h", "KdKcQhJh", "7s7c6c5c"], TURN, {"game": "omaha"}),
    "hi-lo": (["AsAh3c", "Ad3dQhJh", "7s7c6c5c"], TURN, {"game": "omaha-hilo"}),
    "five cards": (["AsAh3c8d??", "Ad3dQhJh9s", "7s7c6c5c5d"], TURN, {"game": "plo5"}),
    "razz": (["As2s3d7c8cKd", "2h4h5d6cQdQc"], "", {"game": "razz"}),
    "badugi": (["As2h3d", "4c5d6h"], "", {"game": "badugi"}),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_counted_and_sampled_combos_agree_with_each_hand_alone(name, never_counted):
    players, board, options = QUESTIONS[name]
    counted = asked(players, board, **options).by_combo(0)
    assert counted.exact
    assert not np.nansum(counted.stderr)
    assert counted.equity == pytest.approx(hr.equity(players, board, **options).equity[0])
    for hand in list(counted)[::7]:
        alone = hr.equity([text(hand), *players[1:]], board, method="exact", **options)
        assert counted[hand] == pytest.approx(alone.equity[0])

    never_counted()
    sampled = asked(players, board, **options).by_combo(0, stderr=0.005)
    assert not sampled.exact
    assert list(sampled) == list(counted)
    held = counted.chances > 0
    assert (sampled.stderr[held] <= 0.005).all()
    assert (abs(sampled.combos - counted.combos)[held] < 5 * sampled.stderr[held]).all()
    assert sampled.chances == pytest.approx(counted.chances, rel=0.08)


def test_any_player_may_be_asked_for():
    players = ["AsKd", "QQ+,AK", "77,65s"]
    result = hr.equity(players, TURN)
    for player in range(3):
        assert result.by_combo(player).equity == pytest.approx(result.equity[player])
    assert "65s" in result.by_combo(np.int64(2))


def test_errors_are_calibrated(never_counted):
    players = ["AA,AQs,98s,33", "QQ+,AK", "22+,AJs+"]
    truth = asked(players, "Kh7h2d").by_combo(0)
    held = truth.chances > 0
    never_counted()
    found = [asked(players, "Kh7h2d", seed=seed).by_combo(0, stderr=0.004) for seed in range(25)]
    misses = np.array([((each.combos - truth.combos) / each.stderr)[held] for each in found])
    assert abs(misses.mean()) < 0.3
    assert 0.85 < misses.std() < 1.2


@pytest.mark.parametrize("light", ["0.01", "0.000000001"])
def test_a_combo_that_blocks_nearly_everything_keeps_its_error_and_chance(light, never_counted):
    players = [f"AsKd,AhQd:0.5,AsAh,JJ:{light}", f"AsAh,AsQc:{light},AhQc:{light}"]
    truth = asked(players, FLOP).by_combo(0)
    never_counted()
    found = asked(players, FLOP).by_combo(0)
    assert list(found) == list(truth)
    assert "AsAh" not in found
    held = truth.chances > 0
    assert (abs(found.combos - truth.combos)[held] < 5 * found.stderr[held]).all()
    assert found.stderr[held].max() <= 0.002
    assert found.chances == pytest.approx(truth.chances, abs=0.01)


def test_a_stud_range_is_answered_by_its_starting_hands():
    options = {"game": "stud", "syntax": "generic"}
    found = asked(["AsAhK", "QsQh7d"], **options).by_combo(0, stderr=0.005)
    assert found.hands.shape == (4, 3)
    alone = hr.equity(["AsAhKd", "QsQh7d"], game="stud", stderr=0.002, seed=1)
    assert found["AsAhKd"] == pytest.approx(alone.equity[0], abs=0.02)


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("omaha", ["random", "AsAhKdQd"]),
        ("omaha-hilo", ["random", "As3hKdQd"]),
        ("plo5", ["9c8c??????", "AsAhKdQdJd"]),
        ("plo6", ["9c8c3d??????", "AsAhKdQdJd5c"]),
    ],
)
def test_a_wide_omaha_range_is_a_fair_sample_of_its_hands(game, players, never_counted):
    truth = asked(players, RIVER, game=game).by_combo(0)
    never_counted()
    found = asked(players, RIVER, game=game).by_combo(0, stderr=0.02)
    assert 2000 < len(found.hands) <= 2500
    assert all(found[hand] == truth[hand] for hand in list(found)[::5])
    assert found.combos @ found.chances == pytest.approx(truth.equity, abs=0.04)
    sampled = set(found)
    with pytest.raises(hr.ArgumentError, match="not among the hands sampled"):
        found[next(hand for hand in truth if hand not in sampled)]


def test_the_short_form_samples_what_it_cannot_count():
    players, options = ("AAKK*", "random"), {"game": "omaha", "seed": 1}
    found = hr.combo_equity(*players, stderr=0.02, **options)
    assert not found.exact
    whole = hr.equity(players, stderr=0.002, **options)
    assert found.equity == pytest.approx(whole.equity[0], abs=0.02)


def test_an_answer_repeats_on_any_threads_and_pickles():
    players = ["random", "QQ+,AK", "22+,AJs+"]
    one, other = (asked(players, threads=n).by_combo(0, stderr=0.01) for n in (1, 3))
    assert not one.exact
    assert one == other == pickle.loads(pickle.dumps(one))
    assert one != asked(players, seed=2).by_combo(0, stderr=0.01)


def test_a_stored_answer_without_errors_is_exact():
    stored = pickle.loads((Path(__file__).parents[1] / "pickles/combo_equity.pickle").read_bytes())
    assert stored.exact
    assert np.nanmax(stored.stderr) == 0


@pytest.mark.parametrize(
    ("player", "stderr", "error", "said"),
    [
        (2, 0.01, hr.ArgumentError, "player must be from 0 to 1"),
        (-1, 0.01, hr.ArgumentError, "player"),
        ("AA", 0.01, TypeError, "player"),
        (True, 0.01, TypeError, "player"),
        (0, 0, hr.ArgumentError, "stderr"),
        (0, float("nan"), hr.ArgumentError, "stderr"),
        (0, None, TypeError, "stderr"),
    ],
)
def test_a_bad_argument_is_named(player, stderr, error, said):
    with pytest.raises(error, match=said):
        hr.equity(["AA", "KK"]).by_combo(player, stderr=stderr)


def test_a_class_may_be_spelt_as_in_a_range():
    by_combo = hr.combo_equity("AK,ATs", "QQ", "Kh7h2d9c")
    assert by_combo["aks"] == by_combo["KAs"] == by_combo.classes["AKs"]
    assert by_combo["A10s"] == by_combo.classes["ATs"]
    assert by_combo["AK"] == pytest.approx(hr.equity(["AK", "QQ"], "Kh7h2d9c").equity[0])
    assert "AQ" not in by_combo
