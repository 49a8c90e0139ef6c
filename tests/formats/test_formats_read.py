"""Reading files and folders."""

import json as standard
import pickle
import tracemalloc

import pytest

from handrank import ArgumentError, formats
from handrank.formats import FormatError, json, phh, pokerstars
from handrank.formats._interface import FILE_TYPES
from support.histories import HOSTILE, simple
from support.tables import table

HANDS = [simple(number) for number in (1, 2, 3)]


def array(hands, **options):
    return standard.dumps([standard.loads(json.dumps(hand)) for hand in hands], **options)


TEXTS = {
    "lines": json.dumps(HANDS),
    "array": array(HANDS, ensure_ascii=False),
    "indented": array(HANDS, ensure_ascii=False, indent=2),
    "flush": array(HANDS, indent=0),
    "phhs": "# PokerStars Hand #1: a comment\n" + phh.dumps(HANDS),
}


def read(tmp_path, text, encoding="utf-8"):
    path, errors = tmp_path / "hands.txt", []
    path.write_bytes(text.encode(encoding))
    return list(formats.read(path, on_error=errors.append)), errors


@pytest.mark.parametrize("form", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_line_ends_and_blank_lines(tmp_path, form, encoding):
    for end in ("\n", "\r\n", "\r", " \n\n", "\r\r\n"):
        text = f"\n{TEXTS[form]}".replace("\n", end)
        assert read(tmp_path, text, encoding) == (HANDS, [])


def test_pokerstars_text_is_recognised_after_a_preamble(tmp_path):
    hands, errors = read(tmp_path, "Transcript of your hands\n\n" + pokerstars.dumps(HANDS))
    assert ([hand.finishing_stacks for hand in hands], errors) == ([(99, 98, 103)] * 3, [])


@pytest.mark.parametrize("form", TEXTS)
def test_a_bad_hand_is_placed_and_reading_goes_on(tmp_path, form):
    before, _, after = TEXTS[form].partition("p1 f")
    text = before + "p1 f" + after.replace("p1 f", "p1 x", 1)
    hands, (error,) = read(tmp_path, text)
    assert hands == HANDS[::2]
    assert "p1 x" in text.split("\n")[error.line - 1]
    assert str(error) == f"{tmp_path / 'hands.txt'}, line {error.line}: {error.cause}"
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
    reader = formats.read(error.path)
    assert next(reader) == HANDS[0]
    with pytest.raises(FormatError, match="p1 x"):
        next(reader)


@pytest.mark.parametrize("file_type", ["jsonl", "phhs"])
def test_a_hand_cut_short_does_not_take_the_next_with_it(tmp_path, file_type):
    first, second, third = map(FILE_TYPES[file_type].format.write_among, HANDS, range(3))
    for length in range(5, second.index("p2 f"), 7):
        hands, errors = read(tmp_path, f"{first}{second[:length]}\n{third}")
        assert (hands, len(errors)) == (HANDS[::2], 1)


def test_an_array_on_one_long_line(tmp_path):
    hands = [table([9] * 7, players=HOSTILE, extras={"x": '\\"é}' * n}) for n in range(0, 900, 4)]
    hands.append(table(extras={"x": '\\"}' * 100_000}))
    assert read(tmp_path, array(hands, ensure_ascii=False)) == (hands, [])


@pytest.mark.parametrize("write", [json.dumps, array, phh.dumps])
def test_memory_does_not_grow_with_the_file(tmp_path, write):
    hand, path, peaks = table(), tmp_path / "hands", []
    for count in (80, 240):
        padding = "\n#" if write is phh.dumps else ""
        text = write([hand] * count).replace('"NT"', '"NT"' + padding + " " * 8000)
        path.write_text(text)
        tracemalloc.start()
        assert sum(1 for _ in formats.read(path)) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 400_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("[]", "no hands"),
        ("Dear diary\nx = 1", "not a JSON, PHH or PokerStars"),
        pytest.param("\0\1\2" * 900_000, "not a JSON, PHH or PokerStars", id="binary"),
    ],
)
def test_a_file_with_no_hands_is_an_error(tmp_path, text, message):
    hands, (error,) = read(tmp_path, text)
    assert not hands
    assert message in error.cause


def test_a_folder(tmp_path):
    files = {
        "a.PHH": phh.dumps(HANDS[0]),
        "b/c.json": json.dumps(HANDS[1]),
        "b/notes.txt": "notes",
        "c.txt": json.dumps(HANDS[2]),
        **dict.fromkeys(["LICENSE", "a.png", ".a.txt", ".git/a.txt"], "no"),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    errors = []
    assert list(formats.read(tmp_path, on_error=errors.append)) == HANDS
    assert [error.path for error in errors] == [str(tmp_path / "b" / "notes.txt")]


def test_links_that_loop_or_lead_nowhere(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(HANDS))
    try:
        (tmp_path / "loop").symlink_to(tmp_path)
        (tmp_path / "gone.txt").symlink_to(tmp_path / "nothing")
        (tmp_path / "gone.txt").lstat()  # Wine reports success, and makes no link.
    except OSError:
        pytest.skip("links cannot be made here")
    errors = []
    assert list(formats.read(tmp_path, on_error=errors.append)) == HANDS
    assert [error.path for error in errors] == [str(tmp_path / "gone.txt")]


def test_wrong_arguments(tmp_path):
    with pytest.raises(FileNotFoundError):
        formats.read(tmp_path / "nothing")
    with pytest.raises(TypeError, match="on_error"):
        formats.read(tmp_path, on_error="skip")
    with pytest.raises(FormatError, match="holds no files"):
        list(formats.read(tmp_path))


def test_several_paths(tmp_path):
    (tmp_path / "b.phh").write_text(phh.dumps(HANDS[0]), encoding="utf-8")
    (tmp_path / "a.jsonl").write_text(json.dumps(HANDS[1:]), encoding="utf-8")
    assert list(formats.read([tmp_path / "b.phh", str(tmp_path / "a.jsonl")])) == HANDS
    with pytest.raises(FileNotFoundError):
        formats.read([tmp_path, tmp_path / "nothing"])
    with pytest.raises(TypeError, match="file or folder, not 3"):
        formats.read([tmp_path, 3])
    with pytest.raises(ArgumentError, match="empty"):
        formats.read([])
