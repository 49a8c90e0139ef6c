"""Reading zip, gzip and tar files, and counting what is skipped."""

import gzip
import io
import os
import subprocess
import sys
import tarfile
import zipfile
from concurrent.futures import ProcessPoolExecutor

import pytest

from handrank import formats
from handrank.cli import main
from handrank.formats import json, phh
from handrank.formats._files import archives
from support.histories import simple

HANDS = [simple(number) for number in (1, 2, 3)]
MEMBERS = {
    "a/1.phhs": phh.dumps(HANDS[:2]).encode("utf-16"),
    "a/photo.png": b"\x89PNG",
    "__MACOSX/._1.phhs": b"\0\5",
    "b.json": json.dumps(HANDS[2]).encode(),
}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(f"./{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


PACKERS = {"zip": zipped, "tar": tarred, "tar.gz": lambda members: gzip.compress(tarred(members))}


def read(tmp_path, data):
    path, errors = tmp_path / "packed", []
    path.write_bytes(data)
    return list(formats.read(path, on_error=errors.append)), errors


@pytest.mark.parametrize("kind", PACKERS)
def test_members_are_read_as_a_folder_is(tmp_path, capsys, kind):
    assert read(tmp_path, PACKERS[kind](MEMBERS)) == (HANDS, [])
    assert main(["stats", str(tmp_path / "packed")]) == 0
    assert capsys.readouterr().err == (
        "3 hands read, 0 refused, 1 file skipped for its ending (.png), 1 hidden item skipped\n"
    )


def test_gzip_files_joined_together_are_one_text(tmp_path):
    data = b"".join(gzip.compress(json.dumps(hand).encode()) for hand in HANDS)
    assert read(tmp_path, data) == (HANDS, [])


@pytest.mark.parametrize("kind", PACKERS)
def test_an_error_names_its_member_and_reading_goes_on(tmp_path, kind):
    members = {"0.txt": b"\nhello", "1.txt": zipped(MEMBERS), **MEMBERS}
    hands, (text, nested) = read(tmp_path, PACKERS[kind](members))
    assert (hands, text.line, text.path.endswith("/0.txt")) == (HANDS, 2, True)
    assert "an archive within an archive" in nested.cause
    assert "holds no files ending in" in read(tmp_path, PACKERS[kind]({"a.png": b""}))[1][0].cause


@pytest.mark.parametrize("kind", PACKERS)
def test_an_archive_cut_short_never_loses_hands_silently(tmp_path, kind):
    data = PACKERS[kind](MEMBERS)
    for end in range(0, len(data), 512 if kind == "tar" else 23):
        hands, errors = read(tmp_path, data[:end])
        assert hands == HANDS[: len(hands)]
        assert errors or hands == HANDS


@pytest.mark.parametrize("kind", ["zip", "gz", "tar.gz"])
def test_nothing_comes_from_a_member_that_fails_its_check(tmp_path, kind):
    # The fault lies far before the checksum, and leaves every hand readable.
    text = json.dumps(HANDS).encode() + b"\n" * 100_000
    if kind == "zip":
        data = zipped({"a.json": text, "b.json": MEMBERS["b.json"]}, zipfile.ZIP_STORED)
    else:
        data = gzip.compress(text if kind == "gz" else tarred({"a.json": text}), compresslevel=0)
    hands, [error] = read(tmp_path, data.replace(b'"hand": 1', b'"hand": 5', 1))
    assert (hands, "CRC" in error.cause) == (HANDS[2:] if kind == "zip" else [], True)


def test_the_archives_of_a_folder_are_read_and_the_rest_is_reported(tmp_path):
    files = {
        "1.ZIP": zipped(MEMBERS | {"old.zip": b""}),
        "2.json.gz": gzip.compress(MEMBERS["b.json"]),
        "3.tgz": PACKERS["tar.gz"]({"a.png": b""}),
        ".4.json": MEMBERS["b.json"],
        "5.xml": b"",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    skipped = []
    assert list(formats.read(tmp_path, on_skip=skipped.append)) == [*HANDS, HANDS[2]]
    assert [(each.path[len(str(tmp_path)) + 1 :], each.cause.split()[-1]) for each in skipped] == [
        (".4.json", "hidden"),
        ("1.ZIP/__MACOSX/._1.phhs", "hidden"),
        ("1.ZIP/a/photo.png", "history's"),
        ("1.ZIP/old.zip", "archive"),
        ("3.tgz/./a.png", "history's"),
        ("5.xml", "history's"),
    ]


def test_an_error_in_on_skip_is_not_taken_for_damage(tmp_path):
    def stop(skipped):
        raise skipped

    read(tmp_path, zipped(MEMBERS))
    with pytest.raises(formats.FormatError, match="hidden"):
        list(formats.read(tmp_path / "packed", on_error=print, on_skip=stop))


def test_a_damaged_tar_header_is_not_taken_for_the_end(tmp_path):
    hands, [error] = read(tmp_path, tarred(MEMBERS).replace(b"b.json", b"c.json"))
    assert (hands, "damaged" in error.cause) == (HANDS[:2], True)


def test_a_damaged_list_of_members_hides_none(tmp_path):
    data = bytearray(zipped(MEMBERS))
    data[data.index(b"PK\1\2") + 33] = 1  # The first member's comment grows by 256 bytes.
    assert "damaged" in read(tmp_path, data)[1][0].cause


def test_zip_members_that_cannot_be_opened(tmp_path):
    data = bytearray(zipped(MEMBERS))
    data[data.index(b"PK\1\2") + 8] |= 1
    hands, [error] = read(tmp_path, data)
    assert (hands, "password" in error.cause) == (HANDS[2:], True)
    assert "other than deflate" in read(tmp_path, zipped(MEMBERS, zipfile.ZIP_BZIP2))[1][0].cause


def test_workers_give_the_same_totals(tmp_path):
    read(tmp_path, zipped(MEMBERS))
    with ProcessPoolExecutor(1) as pool:
        found = formats.stats(tmp_path / "packed", executor=pool)
    assert (found, found.read) == (formats.stats(tmp_path / "packed"), 3)


@pytest.mark.parametrize("kind", PACKERS)
def test_too_many_members(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(archives, "MAX_MEMBERS", 3)
    assert "members" in read(tmp_path, PACKERS[kind](MEMBERS))[1][-1].cause


CAPPED = """
import resource, sys
from handrank import formats
with open("/proc/self/statm") as sizes:
    cap = int(sizes.read().split()[0]) * resource.getpagesize() + 100_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
list(formats.read(sys.argv[1:], on_error=lambda error: print(error.cause)))
"""


@pytest.mark.skipif(
    sys.platform != "linux" or "LD_PRELOAD" in os.environ, reason="needs a cap on address space"
)
def test_archives_past_the_limits_are_refused_under_a_memory_cap(tmp_path):
    ten_gigabytes = gzip.compress(b"\n" * 1_000_000) * 10_000
    member, name = tarfile.TarInfo("a.txt"), tarfile.TarInfo("a name of 10 GB")
    member.size = name.size = 10**10
    name.type = tarfile.GNUTYPE_LONGNAME
    attributes, negative = tarfile.TarInfo("10 GB of attributes"), tarfile.TarInfo("a name")
    attributes.type, attributes.size = tarfile.XHDTYPE, 10**10
    negative.type, negative.size = tarfile.GNUTYPE_LONGNAME, -512
    one = zipped({"a.txt": b"\n"})
    start, end = one.index(b"PK\1\2"), one.index(b"PK\5\6")
    index = one[start:end] * 500_000
    listed = one[:start] + index + one[end : end + 12] + len(index).to_bytes(4, "little")
    cases = [
        (ten_gigabytes, "200 times its size"),
        (gzip.compress(member.tobuf(tarfile.GNU_FORMAT)) + ten_gigabytes, "200 times its size"),
        (name.tobuf(tarfile.GNU_FORMAT), "list of members is over 32 MB"),
        (attributes.tobuf(tarfile.GNU_FORMAT), "list of members is over 32 MB"),
        (negative.tobuf(tarfile.GNU_FORMAT), "a negative size"),
        (one[: start + 24] + b"\0\0\0\xf0" + one[start + 28 :], "200 times its size"),
        (listed + one[end + 16 :], "over 100,000 members"),
    ]
    paths = [tmp_path / str(number) for number in range(len(cases))]
    for path, (data, _) in zip(paths, cases, strict=True):
        path.write_bytes(data)
    printed = subprocess.check_output([sys.executable, "-c", CAPPED, *paths], text=True)
    for line, (_, cause) in zip(printed.splitlines(), cases, strict=True):
        assert cause in line


def test_the_last_line_counts_the_files_of_a_folder_that_were_skipped(tmp_path, capsys):
    (folder := tmp_path / "hands").mkdir()
    for name in ("a.json", "b.sql.gz", "c.xml", "d.XML"):
        (folder / name).write_text(json.dumps(HANDS[0]), encoding="utf-8")
    for words in (["stats", folder], ["convert", folder, tmp_path / "out.phhs"]):
        assert main(list(map(str, words))) == 0
        assert capsys.readouterr().err.endswith(
            "3 files skipped for their ending (.xml, .sql.gz)\n"
        )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems limit a path's length sooner")
def test_a_folder_deeper_than_python_can_recurse(tmp_path):
    folder = tmp_path
    for _ in range(1100):
        (folder := folder / "d").mkdir()
    (folder / "a.json").write_text(json.dumps(HANDS), encoding="utf-8")
    try:
        assert list(formats.read(tmp_path)) == HANDS
    finally:  # pytest's own clearing up would recurse.
        (folder / "a.json").unlink()
        while folder != tmp_path:
            folder.rmdir()
            folder = folder.parent
