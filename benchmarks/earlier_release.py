"""Reading real PokerStars hands, and totalling them, against release 0.2.0."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from contest import Contest, check, public_data
from earlier_python import RELEASE, EarlierPython
from handrank import formats

MIN_FILES = 100


def _ignore(error: Exception) -> None:
    """Both releases refuse the hands that the sample holds for that purpose."""


def _read(folder: str) -> int:
    return sum(1 for _ in formats.read(folder, on_error=_ignore))


def _total(folder: str) -> int:
    return formats.stats(folder, on_error=_ignore).read


def _answers(path: str) -> list[list[str]]:
    """The stacks after each hand of a file, and each player's result over them all."""
    hands = formats.read(path, on_error=_ignore)
    players = formats.stats(path, on_error=_ignore).players
    return [
        *([f"{stack:.2f}" for stack in hand.finishing_stacks] for hand in hands),
        *([each.player, f"{each.hands} {each.net:.2f} {each.vpip}"] for each in players),
    ]


def _agreed_files(earlier: EarlierPython) -> TemporaryDirectory[str]:
    """A folder of the public files on which both releases agree."""
    files = map(str, sorted((public_data() / "hands/pokerstars").rglob("*.txt")))
    agreed = [path for path in files if _answers(path) == earlier.call(_answers, path)]
    check(len(agreed) >= MIN_FILES, RELEASE)
    copies = TemporaryDirectory()
    for number, path in enumerate(agreed):
        Path(copies.name, f"{number}.txt").write_bytes(Path(path).read_bytes())
    return copies


def _contest(title: str, job: Callable[[str], int], target: float) -> Contest:
    earlier = EarlierPython()
    folder = _agreed_files(earlier)
    hands = job(folder.name)
    check(hands == earlier.call(job, folder.name), RELEASE)
    return Contest(
        f"{title}, {hands} real hands",
        lambda: job(folder.name),
        {RELEASE: lambda: earlier.call(job, folder.name)},
        {RELEASE: target},
        hands,
    )


def reading() -> Contest:
    return _contest("Reading PokerStars files", _read, 4)


def statistics() -> Contest:
    return _contest("Statistics of PokerStars files", _total, 5)


CONTESTS = [reading, statistics]
