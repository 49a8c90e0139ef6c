"""``handrank.plot``, and the pictures that the commands make with it."""

import json
import sys

import numpy as np
import pytest

import handrank as hr

Figure = pytest.importorskip("matplotlib.figure").Figure

RIVER = "Ks7h2d3c9s"


@pytest.fixture
def axes():
    return Figure().subplots()


@pytest.fixture
def drawn(monkeypatch):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    return figures


def cells(axes):
    return dict(text.get_text().split("\n") for text in axes.texts if "\n" in text.get_text())


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ("AA,AsKs,72o:0.5", {"AA": "100%", "AKs": "25%", "72o": "50%"}),
        (hr.combo_equity("KK,QQ", "AA", RIVER), {"KK": "100%", "QQ": "0%"}),
        ({"AA": 2.5, "72o": -1, "KK": np.nan}, {"AA": "2.50", "72o": "-1.00"}),
        (np.where(hr.Range("AsKs,AhKh").to_weights(), 0.3, np.nan), {"AKs": "30%"}),
    ],
)
def test_the_grid_shows_each_kind_of_value(axes, values, shown):
    assert hr.plot.grid(values, axes) is axes
    assert (cells(axes), len(axes.texts)) == (shown, 169)


@pytest.mark.parametrize(
    ("values", "game", "said"),
    [
        ({"AKx": 1}, "holdem", "'AKx' is not a class"),
        ({"22": 1}, "short-deck", "'22' is not a class"),
        ({"AA": np.inf}, "holdem", "finite"),
        ({"AA": "high"}, "holdem", "numbers"),
        ([1, 2], "holdem", "1326"),
        ("AA**", "omaha", "hold'em and short deck"),
    ],
)
def test_the_grid_refuses_what_it_cannot_show(axes, values, game, said):
    with pytest.raises(hr.HandrankError, match=said):
        hr.plot.grid(values, axes, game=game)


def test_a_curve_gives_each_combo_its_chance(axes):
    # Three sets of kings win, and six pairs of queens lose.
    hr.plot.equity_curve(hr.combo_equity("KK,QQ", "AA", RIVER), axes, label="$5 pot$")
    places, heights = axes.lines[0].get_data()
    assert list(places) == pytest.approx([n / 9 for n in range(10)])
    assert list(heights) == [1] * 3 + [0] * 7
    assert axes.get_legend().get_texts()[0].get_text() == "$5 pot$"


def test_without_matplotlib_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match="extra 'plot'"):
        hr.plot.grid("AA")


@pytest.mark.parametrize("players", [("AsAh", "KK,QQ"), ("KK,QQ", "AsAh")])
def test_a_hand_against_a_range_shows_the_range(command, drawn, tmp_path, players):
    words = ["equity", *players, "--board", RIVER, "--grid"]
    assert "The equity of KK,QQ, by class" in command(*words, "--plot", tmp_path / "a.png")[1]
    assert cells(drawn[0].axes[0]) == {"KK": "100%", "QQ": "0%"}


def test_the_json_keeps_the_first_players_classes(command):
    found = json.loads(command("equity", "AsAh", "KK,QQ", "--board", RIVER, "--grid", "--json")[1])
    assert (found["classes"]["AA"], found["classes"]["KK"]) == (pytest.approx(6 / 9), None)
    assert (found["opponent_classes"]["KK"], found["opponent_classes"]["QQ"]) == (1, 0)


def test_a_range_on_a_board_is_drawn_with_its_hits(command, drawn, tmp_path):
    command("range", "KK+", "--board", RIVER, "--plot", tmp_path / "a.png")
    bars = drawn[0].axes[1]
    assert [label.get_text() for label in bars.get_yticklabels()] == ["Set", "Overpair"]
    assert [bar.get_width() for bar in bars.patches] == pytest.approx([3 / 9, 6 / 9])
    command("range", "KKQQ", "--game", "plo", "--board", RIVER, "--plot", tmp_path / "a.png")
    assert drawn[1].axes[0].patches[0].get_width() == 1


def test_by_flop_draws_the_textures_that_it_lists(command, drawn, tmp_path):
    words = ["equity", "AA", "KK", "--game", "short-deck", "--by-flop", "--json"]
    textures = json.loads(command(*words, "--plot", tmp_path / "a.png")[1])["textures"]
    widths = [bar.get_width() for bar in drawn[0].axes[0].patches]
    assert widths == [texture["equity"][0] for texture in textures.values()]


def test_the_chart_of_hits_has_a_bar_for_each_class_held(axes):
    hr.plot.hits(hr.board_hits("KK,AA", RIVER), axes)
    assert [label.get_text() for label in axes.get_yticklabels()] == ["Set", "Overpair"]
    assert [bar.get_width() for bar in axes.patches] == pytest.approx([1 / 3, 2 / 3])


def test_the_charts_of_flops_show_either_player():
    found = hr.equity_by_flop(["AsKs", "QhQd"])
    bars, curve = Figure().subplots(1, 2)
    hr.plot.textures(found, bars, player=1)
    shares = [row["equity"][1] for row in found.by_texture().values()]
    assert [bar.get_width() for bar in bars.patches] == pytest.approx(shares)
    places, heights = hr.plot.flop_curve(found, curve, player=1).lines[0].get_data()
    assert np.diff(places) @ heights[:-1] == pytest.approx(hr.equity(["QhQd", "AsKs"]).equity[0])


@pytest.mark.parametrize("draw", [hr.plot.hits, hr.plot.textures, hr.plot.flop_curve])
def test_a_chart_refuses_another_kind_of_result(draw, axes):
    with pytest.raises(TypeError, match="expected the result of"):
        draw(hr.Range("AA"), axes)
