"""``stats --db`` among other programs, and on files that are old, edited or damaged."""

import json
import lzma
import shutil
import sqlite3
from contextlib import closing
from decimal import Decimal
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from handrank import formats
from handrank._errors import ArgumentError
from handrank._stats import Scope, open_database, opening, schema, stored_hand, summary_of
from handrank._stats.groups import GROUPINGS
from handrank.table import Hand
from support.histories import steal, three_way_all_in
from support.stored_sessions import records_in

STORED = Path(__file__).parents[1] / "stored"


def stored_hands():
    return [steal(hand=1, currency="USD"), three_way_all_in(rake=Decimal("12.6"))]


def save(path, *hands):
    path.write_text("".join(map(formats.json.dumps, hands)), encoding="utf-8")
    return path


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


@pytest.fixture
def stats(command):
    def run(*words):
        status, out, errors = command("stats", *words, "--json")
        assert status == 0, errors
        return json.loads(out)

    return run


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(STORED / "stats-v1.sqlite", tmp_path))


@pytest.fixture
def new(stats, tmp_path):
    stats(save(tmp_path / "hands.jsonl", *stored_hands()), "--db", tmp_path / "new.db")
    return tmp_path / "new.db"


@pytest.fixture(params=["old", "new"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("which", ["WHERE id = 1", "WHERE id = 2", ""])
def test_deleted_hands_are_imported_again(stats, either, tmp_path, which):
    path = save(tmp_path / "hands.jsonl", *stored_hands())
    query(either, f"DELETE FROM hands {which}")
    assert stats(path, "--db", either)["stored"] == (1 if which else 2)
    assert stats("--db", either) == stats(path)
    assert query(either, "SELECT count(*) FROM results") == [(6,)]


def test_zeroed_bytes_never_change_the_totals(stats, tmp_path):
    database, damaged = tmp_path / "whole.db", tmp_path / "damaged.db"
    stats(save(tmp_path / "a.jsonl", *(steal(hand=n) for n in range(60))), "--db", database)

    def contents(path):
        with open_database(str(path), writing=False) as opened:
            return opened.hand_count(), list(opened.results(Scope()))

    whole, right, refused = database.read_bytes(), contents(database), 0
    for at in range(0, len(whole), 512):
        damaged.write_bytes(whole[:at] + bytes(512) + whole[at + 512 :])
        try:
            assert contents(damaged) == right
        except ArgumentError as error:
            refused += "damaged (" in str(error)
    assert refused > 20


def test_a_damaged_file_is_not_added_to(command, either, tmp_path):
    cut = either.read_bytes()[:-4096] + bytes(4096)
    either.write_bytes(cut)
    status, _, errors = command("stats", save(tmp_path / "a.jsonl", steal()), "--db", either)
    assert (status, "is damaged" in errors, either.read_bytes()) == (2, True, cut)


@pytest.mark.parametrize(
    "edit",
    [
        "hands SET big_blind = '0'",
        "results SET net = 'NaN'",
        "results SET rake = '1e999999'",
        "results SET net = 'five'",
        "results SET vpip = 'yes'",
        "results SET player = x'00'",
    ],
)
def test_impossible_values_are_refused(command, either, edit):
    query(either, f"UPDATE {edit}")
    status, _, errors = command("stats", "--db", either)
    assert (status, "is damaged" in errors) == (2, True)


def test_an_open_reader_does_not_stop_an_import(stats, new, tmp_path):
    with closing(sqlite3.connect(new)) as reader:
        rows = reader.execute("SELECT * FROM results")
        assert stats(save(tmp_path / "a.jsonl", steal(hand=7)), "--db", new)["stored"] == 1
        assert len(rows.fetchall()) == 6
    assert stats("--db", new)["read"] == 3


def test_a_report_during_an_import_shows_what_was_there_before(stats, either):
    before = stats("--db", either)
    with open_database(str(either), writing=True) as database:
        database._connection.execute("PRAGMA cache_size = 1")  # As when an import outgrows it.
        for number in range(10, 70):
            database.add([stored_hand(summary_of(steal(hand=number), labelled=True))])
        assert stats("--db", either) == before
    assert stats("--db", either)["read"] == 62


@pytest.mark.parametrize(("kind", "lock"), [("old", "BEGIN"), ("new", "BEGIN IMMEDIATE")])
def test_a_lock_is_waited_for_before_any_work(request, monkeypatch, kind, lock):
    path = request.getfixturevalue(kind)
    monkeypatch.setattr(opening, "_RETRY_SECONDS", 0.01)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(lock).execute("SELECT * FROM hands").fetchall()
        with monkeypatch.context() as impatient:
            impatient.setattr(opening, "_MAX_WAIT_SECONDS", 0)
            with pytest.raises(ArgumentError, match="another program"):
                open_database(str(path), writing=True).__enter__()
        with open_database(str(path), writing=True, on_wait=other.rollback) as database:
            database.add([stored_hand(summary_of(steal(hand=7), labelled=True))])
    assert query(path, "SELECT count(*) FROM hands") == [(3,)]


def test_a_folder_that_cannot_be_written_is_still_reported_on(stats, new, monkeypatch):
    before = stats("--db", new)
    monkeypatch.setattr(opening.os, "access", lambda *_: False)
    with open_database(str(new), writing=False) as database:
        assert database.hand_count() == before["read"]
        assert list(new.parent.glob("new.db-*")) == []


@pytest.mark.parametrize("path", [r"\\server\share\x.db", r"\\?\C:\a b\#1%.db", r"C:\é.db"])
def test_a_windows_path_reaches_sqlite_unchanged(path):
    uri = urlsplit(opening.uri_of(PureWindowsPath(path), "mode=rw"))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", path, "mode=rw")


def test_a_report_leaves_version_1_as_it_is(stats, old, new):
    assert stats("--db", old) == stats("--db", new)
    assert old.read_bytes() == (STORED / "stats-v1.sqlite").read_bytes()


def test_migration_keeps_every_figure_and_gives_the_new_schema(stats, old, new, tmp_path):
    assert stats(tmp_path / "hands.jsonl", "--db", old)["stored"] == 0
    assert query(old, "PRAGMA user_version") == [(3,)]
    for table in ("sqlite_master", "hands", "results"):
        sql = f"SELECT {'sql' if table == 'sqlite_master' else '*'} FROM {table}"
        assert query(old, sql) == query(new, sql)


@pytest.mark.parametrize("version", [1, 2])
def test_a_migration_that_fails_changes_nothing(command, tmp_path, monkeypatch, version):
    old = shutil.copy(STORED / f"stats-v{version}.sqlite", tmp_path)
    query(old, "DELETE FROM hands WHERE id = 2")
    before = dump(old)
    monkeypatch.setattr(schema, "_STEPS", (*schema._STEPS, ["not SQL"]))
    assert command("stats", save(tmp_path / "a.jsonl", steal()), "--db", old)[0] == 2
    assert dump(old) == before


def upgrade(path):
    with open_database(str(path), writing=True):
        pass


@pytest.mark.parametrize("release", ["0.2.0", "0.3.0", "0.4.0"])
def test_a_releases_sessions_are_upgraded_exactly(stats, tmp_path, release):
    old, hands = tmp_path / "old.db", tmp_path / "hands.jsonl"
    old.write_bytes(lzma.decompress((STORED / f"sessions-{release}.sqlite.xz").read_bytes()))
    before, texts = stats("--db", old), query(old, "SELECT net, adjusted_net, rake FROM results")
    upgrade(old)
    assert stats("--db", old) == before
    numbers = query(old, "SELECT net, adjusted_net, rake FROM results")
    assert numbers == [tuple(map(float, row)) for row in texts]

    forms = [r["forms"]["json"] for r in records_in(STORED / f"sessions-{release}.jsonl.xz")]
    hands.write_text("".join(f["text"] for f in forms if "winnings" in f["reading"]), "utf-8")
    imported = stats(hands, "--db", old)
    assert (imported.pop("stored"), imported["read"]) == (0, before["read"])
    assert stats("--db", old) == imported


@pytest.mark.parametrize("version", [1, 2])
def test_an_upgrade_keeps_what_the_user_has_added(tmp_path, version):
    old = shutil.copy(STORED / f"stats-v{version}.sqlite", tmp_path)
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript("""
            ALTER TABLE results ADD COLUMN "my note" TEXT;
            UPDATE results SET "my note" = 'lucky' WHERE hand_id = 2 AND player = 'cy';
            CREATE INDEX by_net ON Results (net);
            CREATE VIEW best AS SELECT net, "my note" FROM results ORDER BY net DESC LIMIT 1;
            CREATE TABLE tags (hand_id REFERENCES hands (id) ON DELETE CASCADE);
            INSERT INTO tags VALUES (2);
            CREATE TRIGGER tag AFTER DELETE ON hands BEGIN INSERT INTO tags VALUES (old.id); END;
        """)
    upgrade(old)
    assert query(old, "SELECT * FROM best") == [(57.4, "lucky")]
    assert query(old, "SELECT max(net) FROM results INDEXED BY by_net") == [(57.4,)]
    assert query(old, "PRAGMA foreign_key_check") == []
    query(old, "DELETE FROM hands WHERE id = 1")
    assert query(old, "SELECT * FROM tags") == [(2,), (1,)]


def test_an_upgrade_does_not_hide_a_damaged_amount(command, old):
    query(old, "UPDATE results SET net = 'five'")
    upgrade(old)
    assert "is damaged" in command("stats", "--db", old)[2]


def test_plain_sql_on_money_is_right(stats, tmp_path):
    """cy wins two antes and the blinds: 9, 103 and 23."""
    path = tmp_path / "s.db"
    stats(save(tmp_path / "a.jsonl", *(steal(antes=[n, n, 0]) for n in (3, 50, 10))), "--db", path)
    mine = "FROM results JOIN hands ON id = hand_id WHERE player = 'cy'"
    assert query(path, f"SELECT net {mine} ORDER BY net") == [(9,), (23,), (103,)]
    assert query(path, f"SELECT net / big_blind {mine} AND net > 100") == [(51.5,)]
    assert query(path, f"SELECT max(net), min(adjusted_net), sum(net) {mine}") == [(103, 9, 135)]


def test_totals_keep_digits_that_a_float_cannot(stats, tmp_path):
    blind, path = Decimal("99999999999999.000000001"), tmp_path / "s.db"
    fields = {"starting_stacks": [10**15] * 2, "blinds_or_straddles": [blind, 10**14]}
    actions = ["d dh p1 ????", "d dh p2 ????", "p1 f"]
    hands = [Hand(**fields, min_bet=10**14, actions=actions, hand=n) for n in (1, 2, 3)]
    stats(save(tmp_path / "a.jsonl", *hands), "--db", path)
    assert stats("--db", path)["players"][0]["net"] == "299999999999997.000000003"
    query(path, "UPDATE results SET net = 0.1 WHERE net > 0")
    assert stats("--db", path)["players"][0]["net"] == "0.3"


def test_a_killed_first_import_leaves_an_empty_database(stats, tmp_path):
    path, killed = tmp_path / "s.db", tmp_path / "killed.db"
    with open_database(str(path), writing=True) as database:
        database._connection.execute("PRAGMA cache_size = 1")
        for number in range(60):
            database.add([stored_hand(summary_of(steal(hand=number), labelled=True))])
        for ending in ("", "-wal"):
            shutil.copy(f"{path}{ending}", f"{killed}{ending}")
    assert stats("--db", killed, "--by", "stake")["players"] == []
    assert stats(save(tmp_path / "a.jsonl", steal()), "--db", killed)["stored"] == 1


def test_deleted_results_are_put_back(stats, either, new, tmp_path):
    right = query(new, "SELECT * FROM results")
    query(either, "DELETE FROM results WHERE player = 'cy' OR hand_id = 2")
    assert stats(tmp_path / "hands.jsonl", "--db", either)["stored"] == 0
    assert query(either, "SELECT * FROM results") == right


def dated_hands():
    dated = steal(hand=2, venue="Vega", time="2024-05-31T23:30:00", time_zone="America/New_York")
    return [*stored_hands(), dated, steal(hand=3, timestamp=1_700_000_000_000)]


@pytest.mark.parametrize("by", GROUPINGS)
def test_the_stored_version_2_is_grouped_as_its_hands_are(stats, tmp_path, by):
    """The file stands for users' own: never write it again."""
    stored = shutil.copy(STORED / "stats-v2.sqlite", tmp_path)
    path, fresh = save(tmp_path / "a.jsonl", *dated_hands()), tmp_path / "fresh.db"
    right = stats(path, "--by", by)
    assert stats("--db", stored, "--by", by) == right
    assert stats(path, "--db", stored, "--by", by) == {**right, "stored": 0}
    assert stats(path, "--db", fresh, "--by", by) == {**right, "stored": 4}
    assert stats("--db", fresh, "--by", by) == right


@pytest.mark.parametrize("migrated", [False, True])
@pytest.mark.parametrize(("by", "first"), [("stake", "1/2"), ("starting-hand", "AA")])
def test_old_hands_have_no_group_until_imported_again(command, stats, old, by, first, migrated):
    if migrated:
        with open_database(str(old), writing=True):
            pass
    _, out, errors = command("stats", "--db", old, "--by", by, "--json")
    assert {row["group"] for row in json.loads(out)["players"]} == {""}
    assert f"2 stored with no {by.replace('-', ' ')}" in errors
    path = save(old.parent / "a.jsonl", *stored_hands())
    assert "0 new in" in (errors := command("stats", path, "--db", old)[2])
    assert "2 filled in" in errors
    _, out, errors = command("stats", "--db", old, "--by", by, "--json")
    assert (json.loads(out), "stored with no" in errors) == (stats(path, "--by", by), False)
    assert first in {row["group"] for row in json.loads(out)["players"]}


@pytest.mark.parametrize(
    ("by", "groups"), [("month", {"2019-07", "2021-11"}), ("venue", {"PokerStars"})]
)
def test_old_hands_are_grouped_by_what_they_have(stats, tmp_path, by, groups):
    old = shutil.copy(STORED / "corrected-v1.sqlite", tmp_path)
    assert {row["group"] for row in stats("--db", old, "--by", by)["players"]} >= groups
