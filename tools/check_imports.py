"""Runs import-linter on the package, counting the imports and cimports of its Cython files.

import-linter reads only Python, so it is given a copy in which each Cython module is a Python
file of just its import statements, on their own line numbers.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
NOT_CODE = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
IMPORT = re.compile(r"^ *((?:from +[\w.]+ +)?c?import +(?:\([^)]*\)|(?:\\\n|.)*))", re.MULTILINE)


def imports_of(cython: str) -> str:
    """Return Cython source as Python that holds only its imports, on the same lines."""
    code = NOT_CODE.sub(lambda found: "\n" * found[0].count("\n"), cython)
    python = ""
    for found in IMPORT.finditer(code):
        python += "\n" * (code.count("\n", 0, found.start()) - python.count("\n"))
        python += re.sub(r"\bcimport\b", "import", found[1])
    return python + "\n"


def main() -> int:
    with TemporaryDirectory() as folder:
        package = Path(folder, "handrank")
        shutil.copytree(ROOT / "src/handrank", package, ignore=shutil.ignore_patterns("*.so"))
        for source in [*package.rglob("*.pyx"), *package.rglob("*.pxd")]:
            with source.with_suffix(".py").open("a", encoding="utf-8") as module:
                module.write(imports_of(source.read_text(encoding="utf-8")))
        command = ["lint-imports", "--no-cache", "--no-logo", str(ROOT / "pyproject.toml")]
        search_path = os.pathsep.join([folder, str(ROOT / "tools")])
        return subprocess.call(command, cwd=folder, env={**os.environ, "PYTHONPATH": search_path})


if __name__ == "__main__":
    sys.exit(main())
