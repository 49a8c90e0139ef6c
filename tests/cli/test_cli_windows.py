"""What differs on Windows: wildcards, files in use, and output in a narrow code page."""

import json
import os
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

from handrank import formats
from handrank.cli import options, writing
from support.histories import steal

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' rules for files")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Руки [2024] 100%"
    folder.mkdir()
    for number, name in enumerate(("b.jsonl", "a.jsonl", "other.json"), 1):
        (folder / name).write_text(formats.json.dumps(steal(hand=number)), encoding="utf-8")
    return folder


def test_wildcards_are_expanded_as_a_unix_shell_would(command, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(options, "sys", SimpleNamespace(platform="win32"))
    assert command("convert", folder / "*.jsonl", tmp_path / "out.phhs")[0] == 0
    assert [hand.hand for hand in formats.read(tmp_path / "out.phhs")] == [2, 1]
    assert json.loads(command("stats", folder / "?.*", "--json")[1])["read"] == 2
    assert "is an input" in command("convert", folder / "*.jsonl", folder / "a.jsonl", "--force")[2]
    status, _, errors = command("stats", folder / "*.txt")
    assert (status, "no file matches" in errors) == (2, True)


def test_a_drive_without_file_numbers(command, folder, tmp_path, monkeypatch):
    unnumbered = {**vars(os), "stat": lambda path: SimpleNamespace(st_dev=0, st_ino=0)}
    monkeypatch.setattr(writing, "os", SimpleNamespace(**unnumbered))
    for _ in range(2):
        assert command("convert", folder, tmp_path / "out.phhs", "--force")[0] == 0
    assert "is an input" in command("convert", *[folder / "a.jsonl"] * 2, "--force")[2]
    assert "input folder" in command("convert", folder, folder / "new.phhs")[2]


@on_windows
def test_an_output_that_another_program_has_open(command, folder, tmp_path):
    output = tmp_path / "players.csv"
    output.write_bytes(b"precious")
    with output.open("rb"):
        status, _, errors = command("stats", folder, "--csv", output)
    assert status == 2
    assert "players.csv cannot be replaced" in errors
    assert (output.read_bytes(), set(tmp_path.iterdir())) == (b"precious", {folder, output})


def test_a_read_only_output(command, folder, tmp_path):
    output = tmp_path / "out.phhs"
    output.write_bytes(b"precious")
    output.chmod(stat.S_IREAD)
    if os.access(output, os.W_OK):
        pytest.skip("this user can write any file")
    assert "out.phhs is read-only" in command("convert", folder, output, "--force")[2]
    assert (output.read_bytes(), set(tmp_path.iterdir())) == (b"precious", {folder, output})


@pytest.mark.subprocess
def test_output_in_a_code_page_that_lacks_the_name():
    words = ["showdown", "Иван=A♠K♦", "José=AcQd", "--board", "Ah7h2d9c3s"]
    done = subprocess.run(
        [sys.executable, "-m", "handrank", *words],
        capture_output=True,
        check=True,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
    )
    assert "José".encode("cp1252") in done.stdout
    assert rb"\u0418\u0432\u0430\u043d wins" in done.stdout
