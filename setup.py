"""Builds the compiled core: generates the lookup tables, then compiles each ``.pyx`` module."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from Cython.Build import cythonize
from Cython.Build.Dependencies import default_create_extension
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent / "tools"))
import tablegen

LINUX = sys.platform == "linux"
MSVC = "MSC" in sys.version
PACKAGE = Path("src/handrank")
SIMD = PACKAGE / "_ranking/simd"
GENERATED = Path("build/generated")
# Cython's own support code is compiled once, into this module, and not into each of ours.
RUNTIME = "handrank._support.cython_runtime"
# Ranking a hand needs only these. They keep their own copy, so that it loads no more.
SELF_CONTAINED = {
    "_cards.cards",
    "_cards.games",
    "_cards.tables",
    "_core.embedded",
    "_ranking.single",
}
# `money.pxd` asks for this, and Cython passes it to every module that depends on that file.
WIDE_AMOUNTS = "-DHANDRANK_WIDE_AMOUNTS"
# Most of what Cython writes handles errors. Left alone, GCC expects one check in ten to fail, and
# so copies and aligns that code for speed. These slow some numerical loops, so -O3 goes without.
SMALL_ERROR_PATHS = [
    "--param=builtin-expect-probability=100",
    "-fno-thread-jumps",
    "-fno-align-jumps",
]

DIRECTIVES = {
    "language_level": 3,
    # Indexes are validated where input enters; the sanitizer run checks that they are.
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "autotestdict": False,
    # Plain builtin functions are the cheapest to call; clinic signatures keep them inspectable.
    "binding": False,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "freethreading_compatible": True,
}


def paths(folder: Path, pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in folder.glob(pattern))


def extension(source: str) -> Extension:
    name = ".".join(Path(source).relative_to("src").with_suffix("").parts)
    return Extension(
        name,
        [source, *(paths(SIMD, "*.c") if name.endswith(".kernels") else [])],
        include_dirs=[SIMD.as_posix(), GENERATED.as_posix()],
    )


def wide_as_cpp(template: Extension, settings: dict[str, Any]) -> Any:
    """MSVC has 128-bit integers only in its C++ library."""
    if WIDE_AMOUNTS in settings.get("extra_compile_args", ()):
        settings["language"] = "c++"
    return default_create_extension(template, settings)


def included_headers(sources: list[str]) -> list[str]:
    """Return the headers of ours that these C files include, directly or through one another."""
    found: set[Path] = set()
    unread = [Path(source) for source in sources]
    while unread:
        for name in re.findall(rb'#\s*include "(.+?)"', unread.pop().read_bytes()):
            for header in (SIMD / name.decode(), GENERATED / name.decode()):
                if header.exists() and header not in found:
                    found.add(header)
                    unread.append(header)
    return sorted(header.as_posix() for header in found)


def optimisation(module: Extension) -> str:
    """Return the level that a module asks for with a line ``# optimise: -O2``, or else -O3."""
    if module.name == RUNTIME:
        return "-O2"
    source = Path("src", *module.name.split(".")).with_suffix(".pyx")
    asked = re.search(r"^# optimise: (.*)", source.read_text(encoding="utf-8"), re.MULTILINE)
    return asked[1] if asked else "-O3"


def release_flags(module: Extension, *, gcc: bool) -> list[str]:
    level = optimisation(module)
    flags = [level, "-g0"]
    if LINUX:
        # Only native debuggers and profilers read these. Python's tracebacks do not.
        flags += ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables"]
    if gcc and level != "-O3":
        flags += SMALL_ERROR_PATHS
    return flags


class BuildCore(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        tablegen.refresh_headers(GENERATED)
        for module in self.extensions:
            # A changed header rebuilds the modules that include it, and no others.
            module.depends = ["setup.py", *included_headers(module.sources)]
        if self.compiler.compiler_type != "msvc":
            self.add_flags()
        super().build_extensions()

    def add_flags(self) -> None:
        version = subprocess.check_output([*self.compiler.compiler_so, "--version"])
        gcc = b"Free Software Foundation" in version
        for module in self.extensions:
            # A fused multiply-add rounds once, so last digits would depend on the machine.
            flags = ["-ffp-contract=off"]
            # These keep the wheel small. It compresses the strings itself, and does it better.
            flags += ["-DCYTHON_COMPRESS_STRINGS=0", "-DCYTHON_UNPACK_METHODS=0"]
            flags += ["-fno-plt"] if LINUX else []
            # Whoever sets CFLAGS, for a sanitizer say, chooses the optimisation too.
            if " -O" not in f" {os.getenv('CFLAGS')}":
                flags += release_flags(module, gcc=gcc)
                module.extra_link_args += ["-Wl,-x" if sys.platform == "darwin" else "-s"]
            # Modules that cimport the same .pxd may share one list, so it must not grow in place.
            module.extra_compile_args = [*module.extra_compile_args, *flags]


def translated(modules: list[Extension], **options: str) -> list[Extension]:
    return cythonize(
        modules,
        build_dir="build/cython",
        include_path=["src"],
        # Workers could not be sent this function: a build backend does not import this file.
        create_extension=wide_as_cpp if MSVC else None,
        compiler_directives=DIRECTIVES,
        # Starting workers from a build backend has been tried only on Linux.
        nthreads=len(os.sched_getaffinity(0)) if LINUX else 0,
        **options,
    )


def compiled_modules() -> list[Extension]:
    alone, sharing = [], [Extension(RUNTIME, [f"src/{RUNTIME.replace('.', '/')}.c"])]
    for module in map(extension, paths(PACKAGE, "**/*.pyx")):
        name = module.name.removeprefix("handrank.")
        (alone if name in SELF_CONTAINED else sharing).append(module)
    return translated(alone) + translated(sharing, shared_utility_qualified_name=RUNTIME)


# Cython's worker processes may import this file again.
if __name__ == "__main__":
    setup(ext_modules=compiled_modules(), cmdclass={"build_ext": BuildCore})
