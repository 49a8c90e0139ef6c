"""``formats.stats``, alone and on executors. The command's tests check the figures themselves."""

import decimal
import json
import multiprocessing
import pickle
import random
import sqlite3
import tracemalloc
import zipfile
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path

import pytest

from handrank import ArgumentError, formats
from handrank._stats import seen as _seen
from handrank.formats import FormatError
from support.histories import shrink_tasks, steal, three_way_all_in
from support.tables import play, random_play, random_table, table

FIELDS = """
    player unit hands net bb_per_100 adjusted_net adjusted_bb_per_100 all_ins rake vpip vpip_chances
    pfr pfr_chances three_bet three_bet_chances fold_to_three_bet fold_to_three_bet_chances four_bet
    four_bet_chances limp limp_chances steal steal_chances squeeze squeeze_chances cbet cbet_chances
    fold_to_cbet fold_to_cbet_chances donk_bet donk_bet_chances check_raise check_raise_chances
    aggression saw_flop went_to_showdown won_at_showdown
"""


class Pickling:
    """Does each task at once, and twice, as a cluster may."""

    def __init__(self):
        self.sent = []

    def submit(self, function, *arguments):
        self.sent.append(pickle.dumps(arguments))
        function(*arguments)
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(function(*arguments))))
        return future


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    shrink_tasks(monkeypatch, 1500)


@pytest.fixture
def two_hands(tmp_path):
    path = tmp_path / "hands.jsonl"
    path.write_text(formats.json.dumps([steal(), three_way_all_in()]))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Every format, repeats within a file and between files, and each kind of error."""
    folder, rng = tmp_path_factory.mktemp("histories"), random.Random(0)
    hands = [[*random_play(random_table(code, rng), rng)][-1] for code in ["NT", "PO", "FB"] * 6]
    steals = [steal(hand=number) for number in range(1, 8)]
    files = {
        "a.jsonl": formats.json.dumps([*hands, play(table(hand=4)), *hands[::6]]) + "{\n",
        "b.phhs": formats.phh.dumps([*steals, three_way_all_in()]).replace("p1 f", "p1 x", 1),
        "c.txt": formats.pokerstars.dumps(steals).replace("folds", "calls 1", 1),
        "d.txt": "notes",
        "e.json": formats.json.dumps(steals[1]),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def everything(path, executor=None):
    errors, fractions = [], []
    found = formats.stats(
        path, on_error=errors.append, executor=executor, progress=fractions.append
    )
    return repr(found), [(error.path, error.line, error.cause) for error in errors], fractions


def test_totals_by_arithmetic(two_hands):
    found = formats.stats([two_hands, str(two_hands)])
    assert (found.read, found.refused, found.repeated) == (4, 0, 2)
    rows = [(row.player, row.hands, row.net, row.adjusted_net) for row in found.players]
    assert rows == [("cy", 2, 73, -47), ("al", 2, -15, 23), ("bo", 2, -58, 24)]
    assert (found.players[0].bb_per_100, found.players[0].pfr) == (1825, 0.5)


def test_the_result_is_a_value_with_the_commands_fields(two_hands, command):
    found, printed = formats.stats(two_hands), json.loads(command("stats", two_hands, "--json")[1])
    assert list(asdict(found)) == ["players", "read", "refused", "repeated"]
    assert list(asdict(found.players[0])) == list(printed["players"][0]) == FIELDS.split()
    for row in printed["players"]:
        row |= {name: Decimal(row[name]) for name in ("net", "adjusted_net", "rake")}
    assert asdict(found) == printed | {"players": tuple(printed["players"])}
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, hash(copy)) == (found, hash(found))
    for value, field in ((found, "read"), (found.players[0], "net")):
        with pytest.raises(AttributeError):
            setattr(value, field, 0)


def test_stored_stats_still_open(two_hands):
    """This file stands for a user's own: never write it again."""
    stored = Path(__file__).parents[1] / "stored/stats.pickle"
    assert pickle.loads(stored.read_bytes()) == formats.stats(two_hands)


def test_errors_come_in_order_and_progress_rises(folder):
    found, errors, fractions = everything(folder)
    assert found.endswith("read=35, refused=5, repeated=10)")
    assert [Path(path).stem for path, _, _ in errors] == ["a", "a", "b", "c", "d"]
    assert (errors[0][1:], errors[1][1]) == ((19, "hand #4: the hand is not complete"), 23)
    assert (fractions[0], fractions[-1], fractions.count(1)) == (0, 1, 1)
    assert fractions == sorted(fractions)
    assert len(set(fractions)) > 3


def test_threads_change_nothing_whatever_the_callers_decimal_context(folder):
    expected = everything(folder)
    with ThreadPoolExecutor(3) as pool, decimal.localcontext(prec=2):
        assert everything(folder, pool) == everything(folder) == expected
        with pytest.raises(FormatError, match=r"a\.jsonl, line 19"):
            formats.stats(folder, executor=pool)


@pytest.mark.subprocess
def test_processes_change_nothing_and_need_no_files(folder, monkeypatch):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(int).result()
        monkeypatch.chdir(folder)  # The worker has started elsewhere.
        assert everything(".", pool) == everything(".")


def test_tasks_can_be_repeated(folder):
    assert everything(folder, Pickling()) == everything(folder)


@pytest.mark.parametrize("module", [formats.json, formats.phh, formats.pokerstars])
def test_one_file_is_shared_out_like_many(tmp_path, module):
    hands = [steal(hand=number) for number in range(1, 10)]
    (tmp_path / "one").write_text(module.dumps(hands))
    for hand in hands:
        (tmp_path / f"{hand.hand}.txt").write_text(module.dumps(hand))
    one, many = Pickling(), Pickling()
    assert formats.stats(tmp_path / "one", executor=one) == formats.stats(tmp_path, executor=many)
    assert min(len(one.sent), len(many.sent)) > 1
    assert not any(b"HandText" in task for task in one.sent + many.sent)  # Workers do the cutting.


def test_long_hands_make_short_tasks_and_are_not_kept(tmp_path, monkeypatch):
    shrink_tasks(monkeypatch, 200_000)
    path, peaks = tmp_path / "hands", []
    for count in (30, 90):
        path.write_text(formats.json.dumps([steal()] * count).replace("{", "{" + " " * 20_000))
        tracemalloc.start()
        assert formats.stats(path).read == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 400_000


def test_fingerprints_that_overflow_memory_are_kept(monkeypatch):
    monkeypatch.setattr(_seen, "_MEMORY_KIB", 16)
    keys = [number.to_bytes(16, "little") for number in range(6000)]
    with _seen.nothing_seen() as seen:
        for key in keys[::2]:
            seen.add([key])
        assert [[key] in seen for key in keys] == [True, False] * 3000


@pytest.mark.parametrize("executor", [None, Pickling()], ids=["alone", "shared"])
def test_a_file_that_vanishes_fails_in_its_turn(folder, two_hands, executor):
    errors = []
    with pytest.raises(FileNotFoundError):
        formats.stats(
            [folder, two_hands],
            on_error=errors.append,
            executor=executor,
            progress=lambda fraction: two_hands.unlink(missing_ok=True),
        )
    assert len(errors) == 5


def test_wrong_arguments(two_hands, tmp_path):
    for name in ("on_error", "executor", "progress"):
        with pytest.raises(TypeError, match=name):
            formats.stats(two_hands, **{name: 4})
    for path in (0, b"hands", None, [two_hands, steal()]):
        with pytest.raises(TypeError, match="path must name"):
            formats.stats(path)
    with pytest.raises(ArgumentError, match="at least one"):
        formats.stats(tmp_path.glob("*.phh"))
    with pytest.raises(FileNotFoundError):
        formats.stats([two_hands, tmp_path / "absent"])


@pytest.mark.parametrize("call", [formats.stats, formats.columns])
@pytest.mark.parametrize("executor", [None, Pickling()])
def test_on_skip_is_told_what_read_would_tell(tmp_path, call, executor):
    text = formats.pokerstars.dumps(steal(hand=1)).replace("*** HOLE", "a stray remark\n*** HOLE")
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "b.png").touch()
    told, right = [], []
    list(formats.read(tmp_path, on_skip=right.append))
    call(tmp_path, on_skip=told.append, executor=executor)
    assert sorted(map(str, told)) == sorted(map(str, right))
    assert len(told) == 2


@pytest.mark.parametrize("by", [None, "starting-hand"])
@pytest.mark.parametrize("executor", [None, Pickling()], ids=["alone", "shared"])
def test_a_database_changes_nothing_and_keeps_the_totals(folder, tmp_path, executor, by):
    def run(**options):
        told = []
        found = formats.stats(folder, by=by, on_error=told.append, on_skip=told.append, **options)
        return found, list(map(str, told))

    right, options = run(), {"db": tmp_path / "hands.db", "executor": executor}
    first, again = run(**options), run(**options)
    assert first == again == right
    assert (right[0].stored, first[0].stored, again[0].stored) == (0, 25, 0)
    report = formats.stats(db=options["db"], by=by)
    assert (report.players, report.read) == (right[0].players, 25)


def test_a_database_names_what_it_skipped_in_a_file_that_it_remembers(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "hands.zip", "w") as archive:
        archive.writestr("a.txt", "Dear player,\n" + formats.pokerstars.dumps(steal(hand=1)))
        archive.writestr("b.png", "")
    told = []
    formats.stats(path, db=tmp_path / "hands.db")
    formats.stats(path, db=tmp_path / "hands.db", on_skip=told.append)
    assert [(Path(error.path).name, error.line) for error in told] == [
        ("a.txt", 2),
        ("b.png", None),
    ]


def test_hands_in_memory_are_stored_once(tmp_path, two_hands):
    hands, db = [steal(), three_way_all_in()], tmp_path / "hands.db"
    assert [formats.stats(source, db=db).stored for source in (hands[:1], hands)] == [1, 1]
    assert formats.stats(db=db) == formats.stats(two_hands)


def test_an_error_that_is_raised_stores_nothing(folder, two_hands, tmp_path):
    with pytest.raises(FormatError):
        formats.stats([two_hands, folder], db=tmp_path / "hands.db")
    assert formats.stats(db=tmp_path / "hands.db").read == 0


def test_a_report_on_a_player_reads_only_their_rows(two_hands, tmp_path):
    cy, al, _ = formats.stats(two_hands, db=(db := tmp_path / "hands.db")).players
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE results SET net = 'five' WHERE player = 'bo'")
    for source in ({"path": two_hands}, {"db": db}):
        assert formats.stats(**source, player="al").players == (al,)
        assert formats.stats(**source, player=["al", "cy", "o'x", "\udcff"]).players == (cy, al)
        assert formats.stats(**source, player=[]).players == ()
    with pytest.raises(ArgumentError, match="is damaged"):
        formats.stats(db=db)


def test_wrong_arguments_for_a_database(two_hands, tmp_path):
    for name in ("db", "player"):
        with pytest.raises(TypeError, match=name):
            formats.stats(two_hands, **{name: 4})
    with pytest.raises(FileNotFoundError):
        formats.stats(db=tmp_path / "absent.db")
    text = two_hands.read_text()
    with pytest.raises(ArgumentError, match="not a database"):
        formats.stats(two_hands, db=two_hands)
    assert two_hands.read_text() == text
