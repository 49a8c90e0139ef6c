import csv
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from handrank import formats
from handrank._stats import Account
from handrank._stats.database import Database
from handrank._stats.results import big_blind, results_of
from handrank.cli.render import progress
from handrank.cli.render.story_json import story_json
from handrank.cli.render.story_text import print_story
from handrank.formats._interface import FILE_TYPES
from handrank.table._rules import VARIANTS
from support.histories import all_in_on_the_turn, steal, three_way_all_in
from support.tables import dealt, play, random_play, random_table, table

STORED = Path(__file__).parents[1] / "stored/stats-v1.sqlite"


def stored_hands():
    return [steal(hand=1, currency="USD"), three_way_all_in(rake=Decimal("12.6"))]


@pytest.fixture
def save(tmp_path):
    def write(*hands, name="hands.jsonl"):
        lines = (h if isinstance(h, str) else formats.json.dumps(h) for h in hands)
        (tmp_path / name).write_text("".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def stats(command):
    def run(*words):
        status, out, errors = command("stats", *words, "--json")
        assert status == 0, errors
        return {row["player"]: row for row in json.loads(out)["players"]}

    return run


def column(rows, name):
    return [rows[player][name] for player in sorted(rows)]


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def test_replay_tells_the_streets_and_each_pot(command, save):
    path = save(three_way_all_in())
    status, out, errors = command("replay", path)
    assert (status, errors) == (0, "")
    said = [
        "Turn: 2c 7d 9c 3d (pot 6)",
        "90.5%",
        "bo raises to 54 and is all-in",
        "Side pot 1 (84)",
    ]
    assert [words for words in said if words not in out] == []
    story = json.loads(command("replay", path, "--json")[1])
    streets = {street["street"]: street for street in story["streets"]}
    assert list(streets) == ["preflop", "flop", "turn", "river"]
    turn, river = ([row["equity"] for row in streets[s]["players"]] for s in ("turn", "river"))
    assert (turn, river) == (pytest.approx([38 / 42, 2 / 42, 2 / 42]), [0, 0, 1])
    pots = [(pot["amount"], pot["winners"]) for pot in story["showdowns"]]
    assert pots == [("42", ["cy"]), ("84", ["cy"])]
    assert story["showdowns"][0]["reason"] in out
    assert [row["net"] for row in story["players"]] == ["-14", "-56", "70"]


def test_replay_of_two_run_outs(command, save):
    hand = all_in_on_the_turn("AsAh KsKh", "2c7d9c3d", "Kd", "4s")
    story = json.loads(command("replay", save(hand), "--json")[1])
    rivers = [
        (s["run_out"], s["board"][-1], s["players"][0]["player"], s["players"][0]["equity"])
        for s in story["streets"][3:]
    ]
    assert rivers == [(1, "Kd", "bo", 1), (2, "4s", "bo", 0)]
    assert [pot["winners"] for pot in story["showdowns"]] == [["bo"], ["al"]]


def test_replay_gives_no_equity_against_unknown_cards(command, save):
    out = command("replay", save(steal().personalize("cy")))[1]
    assert ("As Ks" in out, "%" in out, "cy takes back 4, uncalled" in out) == (True, False, True)


def test_replay_chooses_a_hand(command, save):
    path = save(steal(hand=70), "{\n", steal(hand="x9"))
    assert "--index" in command("replay", path)[2]
    for choice in (["--hand", "x9"], ["--index", 3]):
        assert command("replay", path, *choice)[1].startswith("Hand #x9")
    for *choice, said in [
        ("--index", 2, "line 2"),
        ("--index", 4, "only 3 hands"),
        ("--index", 0, "from 1"),
        ("--hand", 7, "1 could not be read"),
    ]:
        status, out, errors = command("replay", path, *choice)
        assert (status, out, said in errors) == (2, "", True)


@pytest.mark.parametrize("variant", [code for code in VARIANTS if code[0] == "F"] + ["NT", "PO"])
def test_any_hand_can_be_retold_and_summed(variant, capsys):
    rng = random.Random(variant)
    for _ in range(2):
        *earlier, hand = random_play(random_table(variant, rng), rng)
        for moment in (hand, *earlier[:1], table(variant=variant)):
            print_story(story := story_json(moment))
            for street in story["streets"]:
                shares = [row["equity"] for row in street["players"]]
                assert None in shares or sum(shares) == pytest.approx(1)
        rows = results_of(hand)
        assert sum(row.net for row in rows) == -hand.rake
        assert abs(sum(row.adjusted for row in rows) + hand.rake) < 1e-5


@pytest.mark.parametrize("name", ["out.jsonl", "out.phhs", "out.txt"])
def test_convert_keeps_the_play(command, save, tmp_path, name):
    hands = [steal(hand=1), three_way_all_in(hand=2)]
    status, _, errors = command("convert", save(*hands), tmp_path / name)
    assert (status, "2 hands read, 0 refused" in errors) == (0, True)
    back = [
        dict(zip(h.players, h.finishing_stacks, strict=True)) for h in formats.read(tmp_path / name)
    ]
    assert back == [{"al": 99, "bo": 98, "cy": 103}, {"al": 0, "bo": 0, "cy": 126}]


def test_convert_one_hand(command, save, tmp_path):
    assert command("convert", save(steal()), tmp_path / "one.phh")[0] == 0
    assert command("convert", tmp_path / "one.phh", tmp_path / "one", "--to", "json")[0] == 0
    assert list(formats.read(tmp_path / "one")) == [steal()]
    assert "--to" in command("convert", save(steal()), tmp_path / "two")[2]
    assert ".phhs" in command("convert", save(steal(), steal()), tmp_path / "two.phh")[2]
    assert not list(tmp_path.glob("two*"))


def test_convert_goes_on_past_what_it_cannot_read_or_write(command, save, tmp_path):
    path = save(steal(hand=1), "{\n", play(table(hand=2)), steal(hand=3))
    status, out, errors = command("convert", path, tmp_path / "out.txt", "--json")
    assert (status, json.loads(out)["refused"]) == (2, 2)
    assert all(said in errors for said in ("line 2", "hand #2", "2 hands read, 2 refused"))
    assert [str(hand.hand) for hand in formats.read(tmp_path / "out.txt")] == ["1", "3"]
    assert command("convert", save("{\n"), tmp_path / "none.txt")[0] == 2
    assert not (tmp_path / "none.txt").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
def test_convert_never_replaces_its_input(command, save, tmp_path):
    (tmp_path / "in").mkdir()
    path = save(steal(), name="in/hands.jsonl")
    before = path.read_bytes()
    (tmp_path / "soft.jsonl").symlink_to(path)
    (tmp_path / "hard.jsonl").hardlink_to(path)
    (tmp_path / "outer").mkdir()
    (tmp_path / "outer/link").symlink_to(path.parent)
    same = [path, *(tmp_path / n for n in ("soft.jsonl", "hard.jsonl", "in/../in/hands.jsonl"))]
    inside = [*same, tmp_path / "in/new.phhs"]
    for source, outputs in ((path, same), (path.parent, inside), (tmp_path / "outer", inside)):
        for output in outputs:
            status, _, errors = command("convert", source, output, "--force")
            assert (status, "input" in errors) == (2, True)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_convert_replaces_only_when_forced_and_only_whole(command, save, tmp_path, monkeypatch):
    path, output = save(steal(), steal()), save("precious", name="out.phhs")
    assert "--force" in command("convert", path, output)[2]

    def interrupted(hand, index):
        if index:
            raise KeyboardInterrupt
        return "half"

    with monkeypatch.context() as patch:
        phhs = FILE_TYPES["phhs"]
        halting = phhs._replace(format=phhs.format._replace(write_among=interrupted))
        patch.setitem(FILE_TYPES, "phhs", halting)
        assert command("convert", path, output, "--force")[0] == 130
    assert (output.read_text(), sorted(tmp_path.iterdir())) == ("precious", [path, output])
    assert command("convert", path, output, "--force")[0] == 0
    assert list(formats.read(output)) == [steal()] * 2


def test_stats_by_arithmetic(command, stats, save):
    three_bet = dealt((100,) * 3, "2c3d 4c5d AsKs", "p3 cbr 6", "p1 cbr 20", "p2 f", "p3 f")
    path = save(steal(), three_bet)
    rows = stats(path)
    assert column(rows, "net") == ["7", "-4", "-3"]
    assert column(rows, "bb_per_100") == [175, -100, -75]
    assert column(rows, "vpip") == column(rows, "pfr") == [0.5, 0, 1]
    assert column(rows, "three_bet") == [0.5, 0, None]
    out = command("stats", path, "--player", "al")[1]
    assert out.splitlines()[-1].split()[:8] == [
        "al",
        "2",
        "+7",
        "+175.0",
        "+7.00",
        "50%",
        "50%",
        "50%",
    ]
    assert stats(path, "--min-hands", 3) == {}


@pytest.mark.subprocess
def test_jobs_change_nothing(command, save):
    path = save(*stored_hands(), "{\n", steal(), steal())
    assert command("stats", path, "--json", "--jobs", 2) == command("stats", path, "--json")
    assert "--jobs must be from 1" in command("stats", path, "--jobs", 0)[2]


def test_a_straddle_is_not_the_big_blind():
    assert big_blind(table(blinds_or_straddles=[1, 2, 4], min_bet=4)) == 2
    assert big_blind(table(blinds_or_straddles=[0, 2, 4])) == 2
    assert big_blind(table(variant="F7S")) == 2


def test_kinds_of_money_are_never_added(command, save):
    tournament = steal(game_id=5)
    path = save(steal(currency="USD"), steal(currency="EUR"), steal(), tournament)
    rows = json.loads(command("stats", path, "--player", "cy", "--json")[1])["players"]
    units = ["USD", "EUR", "chips", "tournament chips"]
    assert [(row["unit"], row["net"]) for row in rows] == [(unit, "3") for unit in units]


@pytest.mark.parametrize(
    ("hand", "adjusted"),
    [
        # 38, 2 and 2 of the main pot; 80 and 4 of the side pot.
        (three_way_all_in(), ["24", "26", "-50"]),
        (three_way_all_in(rake=Decimal("12.6")), ["20.2", "17.8", "-50.6"]),
        # Two kings in 44 cards, however often it is run.
        (all_in_on_the_turn("AsAh KsKh", "2c7d9c3d", "Kd", "4s"), ["100", "-100"]),
        # Against quads, 16 cards in 40 make a low, for half of 220.
        (all_in_on_the_turn("As2sKdKh 9s9dJhJs", "3c4d9h9c", "Qs", variant="NO/8"), ["-66", "66"]),
        (all_in_on_the_turn("AsAh ????", "2c7d9c3d", "Kd"), ["110", "-110"]),
    ],
    ids=["side pot", "rake", "run twice", "split", "unknown cards"],
)
def test_all_in_adjustment(stats, save, hand, adjusted):
    assert column(stats(save(hand)), "adjusted_net") == adjusted


def test_a_sampled_adjustment_repeats():
    hand = play(table((3, 3), variant="F7S"), "p1 m all in")
    while not hand.is_complete():
        hand = play(hand, hand.state.legal_actions[-1].text)
    first, second = results_of(hand), results_of(hand)
    assert first == second
    assert first[0].adjusted != first[0].net


def test_a_cash_out_in_pokerstars_text(stats, save):
    text = formats.pokerstars.dumps(three_way_all_in(hand=1))
    text = text.replace("*** SUMMARY", "cy cashed out the hand for 5\n*** SUMMARY")
    kept = [line for line in text.splitlines() if not line.startswith("cy collected")]
    rows = stats(save("\n".join(kept), name="sold.txt"))
    assert column(rows, "net") == ["-14", "-56", "-51"]
    assert column(rows, "adjusted_net") == ["24", "26", "-51"]
    assert column(rows, "rake") == ["0", "0", "0"]


def test_a_hand_counts_once(command, stats, save):
    room = steal(venue="Room", hand=5, time="2020-01-02T03:04:05")
    assert stats(save(room.personalize("al"), room.personalize("bo")))["cy"]["hands"] == 1
    other_cards = dealt((100,) * 3, "2c3d 4c5d QsJs", "p3 cbr 6", "p1 f", "p2 f", hand=1)
    path = save(steal(hand=1), other_cards, steal(), steal())
    assert stats(path, path)["cy"]["hands"] == 3
    assert "8 hands read, 0 refused, 5 repeated" in command("stats", path, path)[2]


def test_stats_go_on_past_bad_hands_and_then_fail(command, save):
    status, out, errors = command("stats", save("{\n", play(table()), steal()))
    assert (status, "cy" in out, "line 2: the hand is not complete" in errors) == (2, True, True)
    assert errors.endswith("1 hand read, 2 refused\n")


def test_names_stay_text(command, save, tmp_path):
    names = ["=1+1;@x", "'); DROP TABLE hands;--", "[red]$\\x{$\u202e"]
    hand = steal(players=names)
    path = save(replace(hand, actions=[*hand.actions, "p1 m {amount}\u202e"]))
    sheet, database = tmp_path / "s.csv", tmp_path / "s.db"
    out = command("stats", path, "--csv", sheet, "--db", database)[1] + command("replay", path)[1]
    assert ("\u202e" in out, "[red]$" in out, "{amount}" in out) == (False, True, True)
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
    assert (rows[1]["player"], rows[1]["net"]) == ("'=1+1;'@x", "-1")
    assert query(database, "SELECT player FROM results ORDER BY ordinal") == [(n,) for n in names]
    pytest.importorskip("matplotlib")
    assert command("stats", path, "--plot", tmp_path / "s.svg")[0] == 0
    assert "[red]$" in (tmp_path / "s.svg").read_text(encoding="utf-8")


def test_stats_outputs_spare_a_file_in_an_input_folder(command, save, tmp_path):
    path = save(steal())
    os.link(path, other_name := tmp_path / "totals.csv")
    assert "is an input" in command("stats", tmp_path, "--csv", other_name)[2]
    for _ in range(2):  # A file that the folder's reading skips is no input.
        assert command("stats", tmp_path, "--csv", tmp_path / "new.csv")[0] == 0


def test_stats_outputs_spare_the_inputs(command, save):
    path = save(steal(), name="hands.csv")
    for option in ("--csv", "--db"):
        assert "is an input" in command("stats", path, option, path)[2]
    assert ".csv" in command("stats", "--csv", save(steal()), path)[2]


def test_stats_say_when_they_replace_a_file(command, save, tmp_path):
    words = "stats", save(steal()), "--csv", tmp_path / "s.csv"
    assert "replaced" not in command(*words)[2]
    assert command(*words)[::2] == (0, f"1 hand read, 0 refused, replaced {words[-1]}\n")
    assert "replaced" not in command(*words, "--min-hands", 2)[2]


def test_a_curve_stays_small():
    player, row = Account("cy", "chips", None, keep_curve=True), results_of(steal())[2]
    for _ in range(9001):
        player.add(row)
        player.extend_curve()
    curve = player.curve()
    assert (len(curve) < 2002, curve[0], curve[-1]) == (True, (0, 0, 0), (9001, 27003, 27003))


def test_importing_twice_adds_nothing(command, stats, save, tmp_path):
    path = save(*stored_hands())
    database = tmp_path / ("a#%20b.db" if sys.platform == "win32" else "a?b.db")
    assert "2 new" in command("stats", path, "--db", database)[2]
    assert "0 new" in command("stats", path, "--db", database)[2]
    nets = query(database, "SELECT net FROM results WHERE player = 'cy' ORDER BY hand_id")
    assert nets == [(3,), (57.4,)]
    assert stats("--db", database) == stats(path)


def test_an_interrupted_import_stores_nothing(command, save, tmp_path, monkeypatch):
    def interrupted(database, hand, add=Database.add):
        add(database, hand)
        raise KeyboardInterrupt

    path, database = save(steal()), tmp_path / "s.db"
    command("stats", path, "--db", database)
    monkeypatch.setattr(Database, "add", interrupted)
    assert command("stats", save(steal(hand=9)), "--db", database)[0] == 130
    assert query(database, "SELECT count(*) FROM results") == [(3,)]


def test_the_stored_database_still_opens(command, stats, save, tmp_path):
    """The file stands for users' own: never write it again."""
    database = shutil.copy(STORED, tmp_path)
    assert "1 new" in command("stats", save(*stored_hands(), steal()), "--db", database)[2]
    rows = json.loads(command("stats", "--db", database, "--player", "cy", "--json")[1])["players"]
    found = [(row["unit"], row["net"], row["adjusted_net"]) for row in rows]
    assert found == [("chips", "60.4", "-47.6"), ("USD", "3", "3")]


def test_other_databases_are_left_alone(command, save, tmp_path):
    newer, foreign = Path(shutil.copy(STORED, tmp_path)), tmp_path / "foreign.db"
    query(newer, "PRAGMA user_version = 4")
    query(foreign, "CREATE TABLE hands (x)")
    text = save("not SQLite at all", name="text.db")
    for path, said in ((newer, "version 4"), (foreign, "not a handrank"), (text, "not a database")):
        before = path.read_bytes()
        status, _, errors = command("stats", save(steal()), "--db", path)
        assert (status, said in errors, path.read_bytes()) == (2, True, before)


@pytest.mark.parametrize("words", [["replay"], ["stats"], ["stats", "--db"], ["convert"]])
def test_a_missing_file_is_named(command, tmp_path, words):
    output = [tmp_path / "out.phhs"] * (words == ["convert"])
    status, _, errors = command(*words, tmp_path / "absent", *output)
    assert (status, "absent" in errors, list(tmp_path.iterdir())) == (2, True, [])


def test_progress_shows_only_on_a_terminal(command, save, monkeypatch):
    path = save(steal(hand=1), steal(hand=2))
    monkeypatch.setattr(progress, "_DELAY_SECONDS", 0)
    assert command("stats", path)[2] == "2 hands read, 0 refused\n"
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert command("stats", path)[2].count("read, 0 refused") > 1


def test_other_commands_do_not_load_histories():
    code = "import sys, handrank.cli as c; c.main(['equity', 'AK', 'QQ']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"handrank.table", "handrank.formats", "sqlite3"} & set(loaded)


def test_the_manuals_query_compares_amounts_as_numbers(stats, save, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/statistics.md").read_text(encoding="utf-8")
    sql = manual.partition("```sql")[2].partition("```")[0]
    wins = [steal(hand=n, antes=[n, n, 0]) for n in (3, 50)]
    stats(save(*wins), "--db", tmp_path / "hands.sqlite")
    assert query(tmp_path / "hands.sqlite", sql) == [("cy", 103)]  # As text, 9 is over 100.


@pytest.mark.parametrize("name", ["stats", "convert"])
def test_a_run_of_refusals_is_collapsed(command, save, tmp_path, name):
    one = save(*["{}\n"] * 5, steal(), '{"a": 1, "a": 2}\n', "{}\n", "{}\n", name="one.jsonl")
    two = save(*["{}\n"] * 3, name="two.jsonl")
    status, _, errors = command(name, one, two, *[tmp_path / "out.phhs"] * (name == "convert"))
    *refusals, last = errors.splitlines()
    no_hand = "this object is not a hand: it has no startingStacks"
    assert [line.removeprefix("handrank: refused: ") for line in refusals] == [
        f"{one}, line 1: {no_hand}",
        f"{one}: 4 more for the same reason, up to line 5",
        f"{one}, line 7: the key 'a' appears twice",
        f"{one}, line 8: {no_hand}",
        f"{one}, line 9: {no_hand}",
        f"{two}, line 1: {no_hand}",
        f"{two}: 2 more for the same reason, up to line 3",
    ]
    assert (status, last.startswith("1 hand read, 11 refused")) == (2, True)
    assert "error: 0 hands read" in command("stats", two)[2]


def test_stats_say_why_there_is_no_table(command, save):
    status, out, errors = command("stats", save(steal()), "--min-hands", 99)
    assert (status, out) == (0, "")
    assert "no player reaches --min-hands 99 (the most is 1)" in errors
