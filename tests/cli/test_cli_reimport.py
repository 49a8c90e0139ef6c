"""``stats --db`` on files that it has read before says all that ``stats`` alone would say."""

import errno
import json
import os
import random
import re
import sqlite3
import zipfile
from contextlib import closing
from decimal import Decimal

import pytest

from handrank import formats
from handrank.formats import _importing
from handrank.formats._files import Histories
from support.histories import shrink_tasks, steal, three_way_all_in


def lines(*numbers):
    return "".join(formats.json.dumps(steal(hand=number)) for number in numbers)


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shrink_tasks(monkeypatch, 600)
    (folder := tmp_path / "hands").mkdir()
    (folder / "a.jsonl").write_text(lines(1, 2) + "{}\n" + lines(3, 1))
    (folder / "b.jsonl").write_text(lines(3, 4))
    (folder / "c.json").write_text(formats.json.dumps(three_way_all_in(rake=Decimal("12.6"))))
    (folder / "empty.txt").touch()
    (folder / "picture.png").touch()
    return folder


@pytest.fixture
def again(command, monkeypatch):
    """Imports, checks the output against a run with no database, and gives what was read."""
    read = []

    def in_file(self, path, original=Histories.in_file):
        read.append(path.name)
        return original(self, path)

    monkeypatch.setattr(Histories, "in_file", in_file)

    def run(*words):
        words = words or ["hands"]
        right = command("stats", *words, "--json")
        read.clear()
        status, out, errors = command("stats", *words, "--json", "--db", "s.db")
        stored = (found := json.loads(out)).pop("stored")
        errors = re.sub(r", \d+ new in s.db", "", errors)
        assert (status, found, errors) == (right[0], json.loads(right[1]), right[2])
        return stored, read

    return run


def test_nothing_new_is_not_read(again, folder, monkeypatch):
    assert again() == (5, ["a.jsonl", "b.jsonl", "c.json", "empty.txt"])
    for words in (["--by", "position"], ["--by", "starting-hand"], ["--player", "cy"]):
        assert again("hands", *words) == again("hands", *words) == (0, [])
    assert again(folder) == again("hands/b.jsonl") == (0, [])
    monkeypatch.setattr(_importing, "_Known", None)  # Not even hand by hand.
    assert again() == (0, [])


def test_new_grown_changed_and_removed_files(again, folder):
    again()
    (folder / "0.jsonl").write_text(lines(4, 5))
    assert again() == (1, ["0.jsonl"])
    with (folder / "a.jsonl").open("a") as stream:
        stream.write(lines(6))
    assert again() == (1, ["a.jsonl"])
    before = (folder / "b.jsonl").stat()
    (folder / "b.jsonl").write_text(lines(3, 7))
    os.utime(folder / "b.jsonl", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert again() == (1, ["b.jsonl"])
    (folder / "a.jsonl").unlink()
    assert again() == (0, [])
    (folder / "other.png").touch()
    assert again() == (0, [])


@pytest.mark.parametrize(
    ("sql", "stored", "read"),
    [
        ("DELETE FROM hands WHERE number = '4'", 1, 0),
        ("DELETE FROM hands", 5, 0),
        ("DELETE FROM files", 0, 4),
    ],
)
def test_deleted_rows_come_back(again, folder, sql, stored, read):
    again()
    execute("s.db", sql)
    count, names = again()
    assert (count, len(names)) == (stored, read)
    assert execute("s.db", "SELECT count(*) FROM results") == [(15,)]


def test_another_release_reads_everything(again, folder, monkeypatch):
    again()
    monkeypatch.setattr(_importing, "__version__", "99")
    assert len(again()[1]) == 4


def test_an_archive_keeps_its_refusals_and_skipped_members(again, folder):
    with zipfile.ZipFile("z.zip", "w") as archive:
        for path in folder.iterdir():
            archive.write(path, path.name)
    assert again("z.zip") == (5, ["z.zip"])
    assert again("z.zip") == again(folder.parent / "z.zip", "z.zip") == (0, [])


@pytest.mark.parametrize("mishap", ["grows", "fails"])
def test_a_file_is_not_remembered_after_a_mishap(again, command, folder, monkeypatch, mishap):
    def in_file(self, path, original=Histories.in_file):
        if path.name == "b.jsonl" and mishap == "fails":
            raise OSError(errno.EIO, "the disk failed")
        if path.name == "b.jsonl":
            path.write_text(lines(3, 4, 8))
        yield from original(self, path)

    with monkeypatch.context() as patch:
        patch.setattr(Histories, "in_file", in_file)
        command("stats", "hands", "--db", "s.db")
    (folder / "b.jsonl").write_text(lines(3, 4))
    assert again() == (int(mishap == "fails"), ["b.jsonl"])


@pytest.mark.parametrize("table", ["runs SET outcome", "file_parts SET contents"])
def test_a_damaged_memory_is_refused(again, command, folder, table):
    again()
    execute("s.db", f"UPDATE {table} = zeroblob(50)")
    status, _, errors = command("stats", "hands" if "runs" in table else folder, "--db", "s.db")
    assert (status, "is damaged" in errors) == (2, True)


def test_any_series_of_changes(again, folder):
    rng = random.Random(0)
    again()
    for _ in range(6):
        numbers = [rng.randrange(12) for _ in range(rng.randrange(4))]
        with (folder / rng.choice(["a.jsonl", "b.jsonl", "d.jsonl"])).open(
            rng.choice("wa")
        ) as file:
            file.write(lines(*numbers))
        execute("s.db", f"DELETE FROM hands WHERE number = '{rng.randrange(12)}'")
        again()
        given = {str(hand.hand) for hand in formats.read(folder, on_error=id)}
        assert given <= {str(row[0]) for row in execute("s.db", "SELECT number FROM hands")}


def test_lines_passed_over_within_a_hand_are_counted_again(again, command, folder):
    text = formats.pokerstars.dumps(steal(hand=9)).replace("*** HOLE", "a stray remark\n*** HOLE")
    (folder / "d.txt").write_text(text)
    assert "1 line of other text" in command("stats", "hands")[2]
    again()
    assert again() == again("hands", "--by", "stake") == (0, [])
