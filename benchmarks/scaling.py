"""Hand histories at scale: ``python benchmarks/scaling.py memory|processes|dask|columns|database``.

Apart from ``memory``, each works on the public hands. ``columns`` and ``database`` also run under
release 0.3.0, for comparison.
"""

import argparse
import io
import random
import re
import sqlite3
import subprocess
import sys
import tarfile
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, redirect_stderr, redirect_stdout
from itertools import count, cycle, islice
from logging import ERROR
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from contest import check, public_data
from handrank import formats
from handrank.cli import main
from handrank.table import Hand

DIFFERENT_HANDS = 500
ROOM_HANDS, STORED_HANDS = 6000, 200_000
_PROBE = """
import resource, sys, time
from handrank import formats
start = time.perf_counter()
count = sum(1 for _ in formats.read(sys.argv[1]))
seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(f"{count:,} hands: {seconds:.1f} s, peak {peak / 1024:.0f} MB")
"""


def memory(folder: Path, rounds: int) -> None:
    """Reading ten times as many hands, in fresh processes."""
    from playing import played_out

    rng, blinds = random.Random(0), (1, 2, 0, 0, 0, 0)
    tables = (
        Hand(starting_stacks=(200,) * 6, blinds_or_straddles=blinds, min_bet=2, seed=seed)
        for seed in range(DIFFERENT_HANDS)
    )
    text = formats.pokerstars.dumps(played_out(hand, rng)[0] for hand in tables) + "\n\n"
    path = folder / "hands.txt"
    for hands in (10_000, 100_000):
        with path.open("w", encoding="utf-8") as file:
            file.writelines([text] * (hands // DIFFERENT_HANDS))
        subprocess.run([sys.executable, "-c", _PROBE, path], check=True)


def _pluribus() -> Path:
    return public_data() / "hands/phh/pluribus.tar.gz"


def _room_file(folder: Path) -> Path:
    """The public PokerStars hands, renumbered and repeated."""
    texts = []
    for path in sorted((public_data() / "hands/pokerstars").rglob("*.txt")):
        whole = path.read_text("utf-8-sig", errors="replace")
        texts += re.split(r"(?m)^(?=PokerStars )", whole)[1:]
    numbers = count(1)
    hands = (re.sub(r"#\d+", f"#{next(numbers)}", text, count=1) for text in cycle(texts))
    (path := folder / "room.txt").write_text("\n\n".join(islice(hands, ROOM_HANDS)), "utf-8")
    return path


def _layouts(folder: Path) -> dict[str, Path]:
    (small := folder / "small").mkdir()
    with tarfile.open(_pluribus()) as archive:
        for number, member in enumerate(archive):
            if member.name.endswith(".phh"):
                (small / f"{number}.phh").write_bytes(archive.extractfile(member).read())
    return {
        "one PokerStars file": _room_file(folder),
        "a file for each Pluribus hand": small,
        "those files as .tar.gz": _pluribus(),
    }


def _jobs(folder: Path) -> dict[str, Callable[..., object]]:
    def job(call: Callable[..., object], path: Path) -> Callable[..., object]:
        return lambda **options: call(path, on_error=id, **options)

    def store(path: Path, **options: object) -> object:
        return formats.stats(path, db=Path(mkdtemp(dir=folder), "new.sqlite"), **options)

    layouts = _layouts(folder)
    jobs = {f"stats, {name}": job(formats.stats, path) for name, path in layouts.items()}
    name, path = next(iter(layouts.items()))
    return jobs | {f"columns, {name}": job(formats.columns, path), f"db, {name}": job(store, path)}


def _least(clock: Callable[[], float], rounds: int, run: Callable[..., object], *words, **options):
    times = []
    for _ in range(rounds):
        start = clock()
        run(*words, **options)
        times.append(clock() - start)
    return min(times)


def _warm(executor: object) -> None:
    """Have the workers load the library before anything is timed."""
    path = public_data() / "hands/pokerstars"
    shared = formats.stats(path, on_error=id, executor=executor)
    check(shared == formats.stats(path, on_error=id), "the executor")
    formats.columns(path, on_error=id, executor=executor)


def _quiet() -> None:
    warnings.simplefilter("ignore")


def processes(folder: Path, rounds: int) -> None:
    """Two workers against one process, by the clock. The target for ``stats`` is 1.6x."""
    with ProcessPoolExecutor(2, initializer=_quiet) as pool:
        _warm(pool)
        for name, job in _jobs(folder).items():
            alone = _least(time.perf_counter, rounds, job)
            shared = _least(time.perf_counter, rounds, job, executor=pool)
            print(f"{name}: {alone:.2f} s alone, {alone / shared:.2f}x with two workers")


def _host_cluster(folder: Path, caller: Connection) -> None:
    """The scheduler has a process of its own, as on a real cluster."""
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": folder}
    with LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=ERROR, **options) as cluster:
        caller.send(cluster.scheduler_address)
        caller.poll(None)


def dask(folder: Path, rounds: int) -> None:
    """The caller's CPU time, against one process's. The target is under a quarter."""
    from distributed import Client

    jobs, context = _jobs(folder), get_context("spawn")
    ours, theirs = context.Pipe()
    context.Process(target=_host_cluster, args=(folder, theirs)).start()
    with ours, Client(ours.recv()) as client:
        client.run(warnings.simplefilter, "ignore")
        _warm(client)
        shared = [_least(time.process_time, rounds, job, executor=client) for job in jobs.values()]
    for child in context.active_children():
        child.join()
    for (name, job), caller in zip(jobs.items(), shared, strict=True):
        alone = _least(time.process_time, rounds, job)
        print(f"{name}: {alone:.2f} s alone, of which the caller keeps {caller / alone:.0%}")


def columns(folder: Path, rounds: int) -> None:
    """CPU time for each hand. The target is 3x 0.3.0."""
    for name, path in (("Pluribus", _pluribus()), ("PokerStars", _room_file(folder))):
        hands = list(formats.read(path, on_error=id))
        formats.columns(hands[:500], on_error=id)  # This loads NumPy and the equity engines.
        for place, source in (("in memory", hands), ("from the file", path)):
            seconds = _least(time.process_time, rounds, formats.columns, source, on_error=id)
            print(f"columns, {name} hands {place}: {seconds / len(hands) * 1e6:.0f} µs")


def _command(*words: object) -> None:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        main(["stats", *map(str, words)])


def _multiply(db: Path) -> None:
    """Copy the stored hands in SQL, which is much quicker than importing as many."""
    with closing(sqlite3.connect(db)) as connection, connection:
        run = connection.execute
        (hands,) = run("SELECT count(*) FROM hands").fetchone()
        for start in range(hands, STORED_HANDS, hands):
            for table, key in (("hands", "id"), ("results", "hand_id")):
                changed = {key: f"{key} + {start}", "fingerprint": "randomblob(16)"}
                names = run("SELECT name FROM pragma_table_info(?)", (table,)).fetchall()
                values = ", ".join(changed.get(name, name) for (name,) in names)
                run(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} <= {hands}")


def database(folder: Path, rounds: int) -> None:
    """CPU time of the command. The target for one player's report is 10x 0.3.0."""
    db = folder / "hands.sqlite"
    seconds = _least(time.process_time, 1, _command, _pluribus(), "--db", db)
    print(f"importing the Pluribus hands: {seconds:.2f} s")
    _multiply(db)
    for player, part in (("Pluribus", "every hand"), ("MrBrown", "a few hands")):
        seconds = _least(time.process_time, rounds, _command, "--db", db, "--player", player)
        print(f"report from {STORED_HANDS:,} hands on a player who is in {part}: {seconds:.2f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (memory, processes, dask, columns, database)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, default="memory")
    parser.add_argument("--rounds", type=int, default=1, help="keep the least of this many times")
    arguments = parser.parse_args()
    _quiet()
    with TemporaryDirectory() as temporary:
        parts[arguments.part](Path(temporary), arguments.rounds)
