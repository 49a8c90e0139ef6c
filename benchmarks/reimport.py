"""``stats --db`` on a new folder, and on one that the database has seen."""

import io
import json
import re
import tarfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from contest import Contest, check, public_data
from handrank.cli import main
from handrank.formats import FormatError, PlayerTotals, pokerstars, stats

SESSIONS, SESSION_HANDS, SINGLE_FILES = 20, 100, 2000


def _stats(*words: object) -> dict[str, object]:
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        main(["stats", *map(str, words), "--json"])
    return json.loads(output.getvalue())


def _first(place: TemporaryDirectory) -> dict[str, object]:
    with TemporaryDirectory(dir=place.name) as empty:
        return _stats(Path(place.name, "hands"), "--db", Path(empty, "new.sqlite"))


def _again(title: str, place: TemporaryDirectory, change=None) -> Contest:
    """``change`` alters the folder before each repeat, but leaves the same hands in it."""

    def again() -> dict[str, object]:
        folder = Path(place.name, "hands")  # This also keeps ``place`` alive.
        if change:
            change(folder)
        return _stats(folder, "--db", Path(place.name, "kept.sqlite"))

    right = _stats(Path(place.name, "hands"))
    hands = right["read"] - right["repeated"]
    check(again() == {**right, "stored": hands}, "the first import")
    check(again() == {**right, "stored": 0}, "the second import")
    return Contest(title, again, items=hands)


def _sessions() -> TemporaryDirectory:
    """Real hands, renumbered to fill a file for each session."""
    texts = []
    for path in sorted((public_data() / "hands/pokerstars").rglob("*.txt")):
        whole = path.read_text("utf-8-sig", errors="replace")
        texts += filter(_is_read, re.split(r"(?m)^(?=PokerStars )", whole)[1:])
        if len(texts) >= SESSION_HANDS:
            break
    place, numbers = TemporaryDirectory(), count(1)
    (folder := Path(place.name, "hands")).mkdir()
    for session in range(SESSIONS):
        hands = [re.sub(r"#\d+", f"#{next(numbers)}", t, count=1) for t in texts[:SESSION_HANDS]]
        (folder / f"{session:02}.txt").write_text("\n\n\n".join(hands), "utf-8")
    return place


def _is_read(text: str) -> bool:
    try:
        return pokerstars.loads(text).is_complete()
    except FormatError:
        return False


def first_import() -> Contest:
    place = _sessions()
    right = _stats(Path(place.name, "hands"))
    hands = right["read"] - right["repeated"]
    check(_first(place) == {**right, "stored": hands}, "the first import")
    return Contest("`stats --db`, PokerStars sessions", lambda: _first(place), items=hands)


def nothing_new() -> Contest:
    return _again("`stats --db` again, PokerStars sessions with nothing new", _sessions())


def one_file_changed() -> Contest:
    def change(folder: Path) -> None:
        with (folder / "00.txt").open("a", encoding="utf-8") as stream:
            stream.write("\n")

    title = f"`stats --db` again, with one of {SESSIONS} sessions changed"
    return _again(title, _sessions(), change)


def nothing_new_in_small_files() -> Contest:
    place = TemporaryDirectory()
    (folder := Path(place.name, "hands")).mkdir()
    with tarfile.open(public_data() / "hands/phh/pluribus.tar.gz") as archive:
        members = (member for member in archive if member.name.endswith(".phh"))
        for number, member in zip(range(SINGLE_FILES), members, strict=False):
            (folder / f"{number}.phh").write_bytes(archive.extractfile(member).read())
    return _again("`stats --db` again, a file for each Pluribus hand, nothing new", place)


def one_player() -> Contest:
    """``scaling.py database`` times this on 200,000 hands."""
    place = TemporaryDirectory()

    def report(**options: str) -> tuple[PlayerTotals, ...]:
        return stats(db=Path(place.name, "kept.sqlite"), **options).players

    stats(public_data() / "hands/phh/pluribus.tar.gz", db=Path(place.name, "kept.sqlite"))
    ours = partial(report, player="MrBrown")
    check(ours() == tuple(row for row in report() if row.player == "MrBrown"), "a full report")
    return Contest("One player's report from the stored Pluribus hands", ours)


CONTESTS = [first_import, nothing_new, one_file_changed, nothing_new_in_small_files, one_player]
