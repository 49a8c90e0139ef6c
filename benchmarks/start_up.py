"""What importing costs, measured inside fresh processes."""

import subprocess
import sys
from statistics import median

from contest import Timing

_PROBE = """
import os, time
def resident():
    if not os.path.exists("/proc/self/statm"):
        return float("nan")
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
memory, start = resident(), time.perf_counter()
{code}
print(time.perf_counter() - start, resident() - memory)
"""


def _cost(code: str) -> list[float]:
    output = subprocess.check_output([sys.executable, "-c", _PROBE.format(code=code)])
    return [float(word) for word in output.split()]


def measure_start_up(rounds: int) -> tuple[Timing, float]:
    """Our import and first call beside phevaluator's import alone, and the bytes that we add."""
    first_call = "import handrank; assert handrank.evaluate('AsKsQsJsTs2c3d') == 1"
    pairs = [(_cost(first_call), _cost("import phevaluator")) for _ in range(rounds)]
    ratio = median(theirs[0] / ours[0] for ours, theirs in pairs)
    timing = Timing(median(ours[0] for ours, _ in pairs), {"phevaluator": ratio})
    return timing, median(ours[1] for ours, _ in pairs)
