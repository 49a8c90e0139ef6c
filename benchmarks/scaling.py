"""Reading ten times as many hands, in fresh processes: ``python benchmarks/scaling.py``."""

import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from handrank import formats
from handrank.table import Hand
from playing import played_out

DIFFERENT_HANDS = 500
_PROBE = """
import resource, sys, time
from handrank import formats
start = time.perf_counter()
count = sum(1 for _ in formats.read(sys.argv[1]))
seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(f"{count:,} hands: {seconds:.1f} s, peak {peak / 1024:.0f} MB")
"""

if __name__ == "__main__":
    rng, blinds = random.Random(0), (1, 2, 0, 0, 0, 0)
    tables = (
        Hand(starting_stacks=(200,) * 6, blinds_or_straddles=blinds, min_bet=2, seed=seed)
        for seed in range(DIFFERENT_HANDS)
    )
    text = formats.pokerstars.dumps(played_out(hand, rng)[0] for hand in tables) + "\n\n"
    with TemporaryDirectory() as folder:
        path = Path(folder) / "hands.txt"
        for count in (10_000, 100_000):
            with path.open("w", encoding="utf-8") as file:
                file.writelines([text] * (count // DIFFERENT_HANDS))
            subprocess.run([sys.executable, "-c", _PROBE, path], check=True)
