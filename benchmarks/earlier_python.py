"""Runs a benchmark's own functions on release 0.2.0, in another process.

``HANDRANK_EARLIER_PYTHON`` names a Python that has that release. It runs this file, as a worker
that makes one call for each line that it is sent.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any
from weakref import finalize

from contest import Unavailable

RELEASE = "0.2.0"
_VARIABLE = "HANDRANK_EARLIER_PYTHON"


class EarlierPython:
    """The worker. Arguments and results travel as JSON."""

    def __init__(self) -> None:
        if not (python := os.environ.get(_VARIABLE)):
            raise Unavailable(f"{_VARIABLE} does not name a Python that has handrank {RELEASE}")
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self._worker = subprocess.Popen(
            [python, __file__],
            env=environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        finalize(self, self._worker.communicate)

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        request = function.__module__, function.__name__, arguments
        print(json.dumps(request), file=self._worker.stdin, flush=True)
        if not (answer := self._worker.stdout.readline()):
            raise Unavailable(f"the Python that {_VARIABLE} names cannot run handrank {RELEASE}")
        return json.loads(answer)


if __name__ == "__main__":
    for line in sys.stdin:
        module, name, given = json.loads(line)
        print(json.dumps(getattr(import_module(module), name)(*given)), flush=True)
