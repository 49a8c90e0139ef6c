"""Batches beside OMPEval compiled for this CPU, if ``OMPEVAL_SOURCE`` names its folder."""

import ctypes
import os
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import handrank as hr
from contest import Contest, Unavailable, check
from hands import random_hands, same_order

SOURCE = os.environ.get("OMPEVAL_SOURCE", "")
ROWS = 1_000_000


def _compiled() -> ctypes.CDLL:
    files = [Path(__file__).with_name("ompeval_loop.cpp"), Path(SOURCE, "omp/HandEvaluator.cpp")]
    flags = ["-O3", "-march=native", "-DNDEBUG", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-I", SOURCE]
    with TemporaryDirectory() as folder:
        library = os.path.join(folder, "ompeval.so")
        subprocess.run([os.environ.get("CXX", "c++"), *flags, *files, "-o", library], check=True)
        return ctypes.CDLL(library)


def batch_beside_native_ompeval() -> Contest:
    if not SOURCE:
        raise Unavailable("OMPEVAL_SOURCE does not name OMPEval's folder")
    hands, scores = random_hands(ROWS, 7), np.empty(ROWS, np.uint16)
    ours = partial(hr.evaluate_many, hands, out=np.empty_like(scores), threads=1)
    theirs = partial(_compiled().rank_rows, hands.ctypes, ctypes.c_size_t(ROWS), scores.ctypes)
    theirs()
    check(same_order(ours(), scores), "OMPEval")
    rival = "native OMPEval"
    return Contest(f"Batch of 1M, {hr.kernel()}", ours, {rival: theirs}, {rival: 5}, ROWS)


CONTESTS = [batch_beside_native_ompeval]
