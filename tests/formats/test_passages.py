"""Dividing a file among workers changes none of its hands, errors or skipped lines."""

import gzip
import json
import random
import tarfile

import pytest

from handrank import formats
from handrank.formats._files import Histories, Passage
from support.histories import shrink_tasks, steal

HANDS = [steal(hand=number) for number in range(1, 13)]
RECORDS = [json.loads(formats.json.dumps(hand)) for hand in HANDS]
TEXTS = {
    "pokerstars": "Dear player,\n" + formats.pokerstars.dumps(HANDS),
    "phh": "# A comment\n" + formats.phh.dumps(HANDS),
    "json lines": formats.json.dumps(HANDS),
    "indented json": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "json array": "[" + "\n".join(map(json.dumps, RECORDS)) + "]",
}
STRAY_LINES = [
    *(b"", b"```", b"[", b"]", b"}", b"{", b"[7]", b"a remark", b"caf\xe9", b"\x81", b"a\rb"),
    *(b'_note = """', b"'''", b"PokerStars Hand #", b"Winamax Poker - CashGame", b"\0"),
]


def all_that_is_read(path, monkeypatch, size):
    shrink_tasks(monkeypatch, size)
    monkeypatch.setattr("handrank.formats._files.passages._CHUNK", size // 4)
    found = []

    def note(error):
        found.append(str(error))

    for hand in formats.read(path, on_error=note, on_skip=note):
        found.append(hand.hand)
    return found


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("name", TEXTS)
def test_whole_files_are_divided(tmp_path, monkeypatch, name, ending):
    (path := tmp_path / "hands").write_bytes(TEXTS[name].replace("\n", ending).encode())
    assert all_that_is_read(path, monkeypatch, 1000)[-12:] == list(range(1, 13))
    pieces = list(Histories([path]).pieces())
    assert len(pieces) > 2
    assert {isinstance(piece, Passage) for piece in pieces} == {name != "json array"}


@pytest.mark.parametrize("name", TEXTS)
def test_damage_reads_alike_however_it_is_divided(tmp_path, monkeypatch, name):
    rng, path = random.Random(name), tmp_path / "hands"
    for _ in range(15):
        lines = TEXTS[name].encode().split(b"\n")
        for _ in range(3):
            at = rng.randrange(len(lines))
            lines[at : at + rng.randrange(3)] = [rng.choice(STRAY_LINES)]
        path.write_bytes(b"\n".join(lines))
        whole = all_that_is_read(path, monkeypatch, 10**6)
        assert all_that_is_read(path, monkeypatch, rng.randrange(600, 2000)) == whole


def test_a_table_header_within_a_string_starts_nothing(tmp_path, monkeypatch):
    note = '_note = """' + "\n[99]\n" * 400 + '"""\n'
    (path := tmp_path / "hands").write_text(TEXTS["phh"].replace("[9]\n", f"{note}[9]\n"))
    assert all_that_is_read(path, monkeypatch, 1000) == list(range(1, 13))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_other_encodings_and_archives(tmp_path, monkeypatch, encoding):
    (path := tmp_path / "hands").write_bytes(gzip.compress(TEXTS["phh"].encode(encoding)))
    assert all_that_is_read(path, monkeypatch, 1000) == list(range(1, 13))


def test_the_hands_before_the_end_of_a_cut_archive_are_read(tmp_path, monkeypatch):
    (member := tmp_path / "hands.phhs").write_text(formats.phh.dumps(HANDS * 20))
    with tarfile.open(path := tmp_path / "hands.tar", "w") as archive:
        archive.add(member, member.name)
    path.write_bytes(path.read_bytes()[:40_000])
    *numbers, error = all_that_is_read(path, monkeypatch, 65_536)
    assert "cut short" in error
    assert len(numbers) > 12
    assert numbers == [index % 12 + 1 for index in range(len(numbers))]
