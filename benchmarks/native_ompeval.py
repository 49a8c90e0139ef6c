"""OMPEval compiled for this CPU, as a rival in batches, if ``OMPEVAL_SOURCE`` names its folder."""

import ctypes
import os
import subprocess
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

import handrank as hr
from contest import Run, check
from hands import same_order

SOURCE = os.environ.get("OMPEVAL_SOURCE", "")
NAME = "native OMPEval"


@cache
def _compiled() -> ctypes.CDLL:
    files = [Path(__file__).with_name("ompeval_loop.cpp"), Path(SOURCE, "omp/HandEvaluator.cpp")]
    flags = ["-O3", "-march=native", "-DNDEBUG", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-I", SOURCE]
    with TemporaryDirectory() as folder:
        library = os.path.join(folder, "ompeval.so")
        subprocess.run([os.environ.get("CXX", "c++"), *flags, *files, "-o", library], check=True)
        return ctypes.CDLL(library)


def as_rival(hands: NDArray[np.uint8]) -> dict[str, Run]:
    """Return the call that ranks these hands, by name and checked; nothing without the source."""
    if not SOURCE:
        return {}
    scores = np.empty(len(hands), np.uint16)
    run = partial(_compiled().rank_rows, hands.ctypes, ctypes.c_size_t(len(hands)), scores.ctypes)
    run()
    check(same_order(hr.evaluate_many(hands), scores), NAME)
    return {NAME: run}
