"""Reading real PokerStars hands, and totalling them, against release 0.2.0.

``HANDRANK_EARLIER_PYTHON`` names a Python that has that release. It runs this same file, as a
worker that does one job for each line that it is sent.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import finalize

from contest import Contest, Unavailable, check, public_data
from handrank import formats

RELEASE, MIN_FILES = "0.2.0", 100
_VARIABLE = "HANDRANK_EARLIER_PYTHON"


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


_JOBS = {job.__name__: job for job in (_read, _total, _answers)}


class _Earlier:
    """The worker, and a folder of the public files on which both releases agree."""

    def __init__(self) -> None:
        if not (python := os.environ.get(_VARIABLE)):
            raise Unavailable(f"{_VARIABLE} does not name a Python that has handrank {RELEASE}")
        files = sorted((public_data() / "hands/pokerstars").rglob("*.txt"))
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self._worker = subprocess.Popen(
            [python, __file__],
            env=environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        finalize(self, self._worker.communicate)
        self._copies = TemporaryDirectory()
        self.folder = self._copies.name
        agreed = [path for path in files if _answers(str(path)) == self.run("_answers", str(path))]
        check(len(agreed) >= MIN_FILES, RELEASE)
        for number, path in enumerate(agreed):
            Path(self.folder, f"{number}.txt").write_bytes(path.read_bytes())

    def run(self, job: str, path: str) -> object:
        print(json.dumps([job, path]), file=self._worker.stdin, flush=True)
        if not (answer := self._worker.stdout.readline()):
            raise Unavailable(f"the Python that {_VARIABLE} names cannot run handrank {RELEASE}")
        return json.loads(answer)


def _contest(title: str, job: str, target: float) -> Contest:
    earlier = _Earlier()
    hands = _JOBS[job](earlier.folder)
    check(hands == earlier.run(job, earlier.folder), RELEASE)
    return Contest(
        f"{title}, {hands} real hands",
        lambda: _JOBS[job](earlier.folder),
        {RELEASE: lambda: earlier.run(job, earlier.folder)},
        {RELEASE: target},
        hands,
    )


def reading() -> Contest:
    return _contest("Reading PokerStars files", "_read", 4)


def statistics() -> Contest:
    return _contest("Statistics of PokerStars files", "_total", 5)


CONTESTS = [reading, statistics]

if __name__ == "__main__":
    for request in sys.stdin:
        name, given = json.loads(request)
        print(json.dumps(_JOBS[name](given)), flush=True)
