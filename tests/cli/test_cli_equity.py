import json
import sys

import pytest

import handrank as hr
from handrank.cli.render import plots, progress


def test_equity_for_people_and_programs(command):
    words = ["equity", "AhKh", "QsQd", "--board", "2h7h9c", "--categories", "--outs", "--grid"]
    status, out, _ = command(*words)
    assert status == 0
    assert all(said in out for said in ("54.141%", "Exact, over 990", "Flush", "As Ad Ac", "AKs"))
    result = json.loads(command(*words, "--json")[1])
    assert (result["equity"][0], result["exact"], result["deals"]) == (536 / 990, True, 990)
    assert (len(result["outs"][0]), len(result["next_card"])) == (15, 45)
    assert result["categories"][0]["flush"] == pytest.approx(1 - 36 * 35 / (45 * 44))
    assert (result["classes"]["AKs"], result["classes"]["AA"]) == (536 / 990, None)


def test_grids_and_curves_serve_any_number_of_players(command):
    words = ["equity", "AsAd", "KsKd", "QQ,JJ", "--board", "Qh7c2d3s", "--folded", "9c9d"]
    assert "The equity of QQ,JJ, by class" in command(*words, "--grid")[1]
    result = json.loads(command(*words, "--grid", "--curve", "--json")[1])
    # Of the 40 rivers, four beat a set of queens, and two rescue the jacks.
    classes = result["opponent_classes"]
    assert (classes["QQ"], classes["JJ"]) == pytest.approx((36 / 40, 2 / 40))
    assert len(result["curves"]) == 3
    assert result["curves"][2][::10] == pytest.approx([36 / 40, 2 / 40])


def test_sampling_says_so_and_repeats(command):
    words = ["equity", "As", "QQ+", "random", "--method", "sample", "--trials", 999, "--seed", 1]
    assert command(*words) == command(*words, "--threads", 2)
    assert "Sampled from 999 deals" in command(*words)[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_ranges_from_files(command, tmp_path, encoding):
    path = tmp_path / "open.txt"
    path.write_bytes("# opening range\r\nQQ–AA,\r\nT9s+\r\n".encode(encoding))
    result = json.loads(command("range", f"@{path}", "--plus", "kicker", "--json")[1])
    assert (result["range"], result["combos"], result["weights"]["AsAh"]) == ("QQ+,T9s", 22, 1)
    status, _, errors = command("equity", "AsKs", f"@{path}")
    assert status == 2
    assert "open.txt: cannot read 'T9s+' at line 3" in errors


def test_a_range_as_a_grid_and_on_a_board(command):
    out = command("range", "KK+", "AKs:0.5")[1]
    assert [line.split()[:3] for line in out.splitlines()[:2]] == [
        ["AA", "AKs*", "·"],
        ["·", "KK", "·"],
    ]
    assert "16 combos (14 by weight)" in out
    assert "Overpair" in command("range", "KK+", "--board", "Ks7h2d")[1]
    result = json.loads(command("range", "KK+", "--board", "Ks7h2d", "--json")[1])
    assert result["made"]["set"] == 3 / 9


def test_short_deck_tables_stop_at_the_sixes(command):
    grid = command("range", "66+", "--game", "short-deck")[1].partition("\n\n")[0]
    assert [len(line.split()) for line in grid.splitlines()] == [9] * 9
    assert grid.split()[-1] == "66"
    out = command("equity", "AhKh", "QsQd", "--board", "6h7h9cTs", "--game", "short-deck", "--outs")
    assert out[1].splitlines()[-1].split()[0] == "6"


def test_the_grid_is_coloured_on_a_terminal(command, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in (("FORCE_COLOR", "1"), ("TERM", "xterm"), ("COLORTERM", "truecolor")):
        monkeypatch.setenv(name, value)
    # On Windows, Rich asks the console how many colours it has, and there is none here.
    assert ("\x1b[" if sys.platform == "win32" else "48;2;") in command("range", "AA")[1]


def test_the_progress_bar_needs_a_terminal(command, monkeypatch):
    monkeypatch.setattr(progress, "_DELAY_SECONDS", 0)
    assert command("equity", "AA", "KK")[2] == ""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Equity" in command("equity", "AA", "KK")[2]


@pytest.mark.parametrize("words", [["range", "QQ+"], ["equity", "QQ+", "AK", "--board", "Ks7h2d"]])
def test_plots(command, tmp_path, words, monkeypatch):
    pytest.importorskip("matplotlib")
    assert command(*words, "--plot", tmp_path / "plot.png")[0] == 0
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert ".svg" in command(*words, "--plot", tmp_path / "plot.doc")[2]
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "extra 'plot'" in command(*words, "--plot", tmp_path / "plot.png")[2]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["equity", "AsKs"], "2 to 10"),
        (["equity", "AA", "AA", "AA"], "same cards"),
        (["equity", "As2s3s", "4d5d6d", "--game=razz", "--grid"], "use --curve"),
        (["equity", "AA", "@no-such-file"], "no-such-file"),
        (["range", "AA", "foo"], "'foo'"),
        (["range", "AA", "--dead", "AsAhAd"], "blocked"),
        (["equity", "AsKs", "QhQd", "--board", "Kd", "7h", "2d"], 'in quotes, as in "Kd 7h 2d"'),
        (["equity", "--dead", "Kd", "7h", "2d", "AsKs", "QhQd"], 'as in "Kd 7h 2d"'),
        (["equity", "AsKs", "QhQd", "8h7h6c"], "not 3; for a board, write --board 8h7h6c"),
        (["equity", "AsKs", "QhQd", "8h7h6c", "--board", "2c3c4c"], "not 3\n"),
        (["equity", "AsKs", "QhQdQc"], "not 3\n"),
        (["equity", "QQ+,", "AKs", "JJ"], "quotes"),
    ],
)
def test_errors(command, words, said):
    status, out, errors = command(*words)
    assert (status, out) == (2, "")
    assert said in errors


@pytest.mark.parametrize(("rival", "noted"), [("QQ+", True), ("random", True), ("QhQd", False)])
def test_outs_against_a_range_are_explained(command, rival, noted):
    out = command("equity", "AsKs", rival, "--board", "8h7h6c2d", "--outs")[1]
    assert ("only wins and ties together pass half" in out) == noted


def test_a_blocked_range_keeps_its_short_spelling(command):
    words = ["range", "KK+", "--board", "Ks7h2d"]
    assert "\nKK+, less 3 blocked combos\n9 combos" in command(*words)[1]
    assert json.loads(command(*words, "--json")[1])["range"] == "AA,KhKd,KhKc,KdKc"


@pytest.mark.parametrize("words", [["range"], ["equity", "AK", "--board", "Ks7h2d3c"]])
def test_plots_name_a_range_by_its_file(command, tmp_path, monkeypatch, words):
    figure_type = pytest.importorskip("matplotlib.figure").Figure
    drawn = []
    monkeypatch.setattr(figure_type, "savefig", lambda figure, *_, **__: drawn.append(figure))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "btn.txt").write_text("QQ+", encoding="utf-8")
    assert command(words[0], "@btn.txt", *words[1:], "--plot", "plot.png")[0] == 0
    assert drawn[0].axes[0].get_title().startswith("@btn.txt")
    assert plots.title([f"@{'folder/' * 20}btn.txt"], "QQ+").endswith("folder/btn.txt")


def test_the_colour_bar_shows_percentages(command, tmp_path, monkeypatch):
    figure_type = pytest.importorskip("matplotlib.figure").Figure
    drawn = []
    monkeypatch.setattr(figure_type, "savefig", lambda figure, *_, **__: drawn.append(figure))
    command("range", "QQ+", "--plot", tmp_path / "plot.png")
    assert drawn[0].axes[1].yaxis.get_major_formatter()(0.4) == "40%"


def test_a_range_may_follow_the_board(command):
    assert command("equity", "--board", "Kd7h2d", "AKs", "QQ")[0] == 0


@pytest.mark.parametrize(
    "words",
    [
        "equity AsKs QhQd --board=Kd 7h 2d",
        "equity AsKs QhQd --board=Kd7h2d 3c",
        "equity AsKs QhQd --board=Kd 10♦️ 2d",
        "equity --board=Kd7h 2d AsKs QhQd",
        "equity --dead=Kd 7h AsKs QhQd",
        "range QQ+ --dead=Kd 7h",
        "showdown AsKs QhQd --board=Kd 7h 2d",
        "rank AsKs --board=Kd 7h 2d",
    ],
)
def test_unquoted_cards_are_refused_with_or_without_an_equals_sign(command, words):
    status, out, err = command(*words.split())
    assert (status, out, err) == command(*words.replace("=", " ").split())
    assert (status, out, "in quotes" in err) == (2, "", True)


def test_single_cards_may_start_the_hands_after_a_finished_option(command):
    assert command("rank", "--board=Kd7h2d", "As", "Ks") == command(
        "rank", "As", "Ks", "--board", "Kd7h2d"
    )
    status, out, err = command("equity", "--board=Kd7h2d", "As", "QQ")
    assert (status, out, "'As' could be a hand or part of --board" in err) == (2, "", True)
    river = "--board=Kd7h2d3c9s"
    assert command("equity", river, "As", "QQ") == command("equity", "As", "QQ", river)


@pytest.mark.parametrize("words", ["As Ks Qh Qd", "As Ks QQ+", "QQ+ A♠ 10♠", "As Ks"])
def test_a_hand_that_the_shell_has_split_is_refused(command, words):
    status, out, err = command("equity", *words.split())
    assert (status, out, "could be one hand or two players" in err) == (2, "", True)


def test_players_of_one_card_can_be_asked_for(command):
    _, out, _ = command("equity", "As??", "Ks??", "--board", "2c3d7h8h9c", "--json")
    assert json.loads(out)["equity"] == list(hr.equity(["As", "Ks"], "2c3d7h8h9c").equity)


@pytest.mark.parametrize("trials", ["1.5", "nan", "inf", "1e400", "many", ""])
def test_trials_must_be_whole(command, trials):
    status, _, err = command("equity", "AA", "KK", "--trials", trials)
    assert (status, "--trials" in err, "not a whole number" in err) == (2, True, True)


def test_trials_may_have_an_exponent(command):
    assert "1,500 deals" in command("equity", "AA", "KK", "--method=sample", "--trials=1.5e3")[1]


@pytest.mark.parametrize("option", ["--game", "--board", "--trials", "--seed", "--plot", "--plus"])
def test_two_dashes_are_no_value(command, option):
    status, _, err = command("equity", "AA", "KK", f"{option}=--")
    assert (status, option in err) == (2, True)


@pytest.mark.parametrize(
    "words",
    [
        ["range", "@input.svg"],
        ["range", "QQ+", "--against", "@input.svg"],
        ["range", "5%", "--game", "omaha", "--board", "2c7d9h", "--ordering", "input.svg"],
        ["equity", "QQ+", "@input.svg"],
    ],
)
def test_a_plot_never_replaces_an_input(command, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "input.svg").write_text("AA", encoding="utf-8")
    status, _, error = command(*words, "--plot", path)
    assert (status, "is an input" in error, path.read_text(encoding="utf-8")) == (2, True, "AA")


def test_stderr_reaches_each_combo_of_a_sampled_grid(command):
    players = ["AKs", "20%", "30%", "40%", "50%"]
    words = "equity", *players, "--grid", "--json", "--seed=1", "--stderr=0.02"
    expected = hr.equity(players, seed=1, stderr=0.02).by_combo(0, stderr=0.02)
    assert not expected.exact
    assert json.loads(command(*words)[1])["classes"]["AKs"] == pytest.approx(expected["AKs"])
