"""Looks in the project's own C for what MSVC would refuse. It runs clang, not MSVC.

Each source is checked for x64 and arm64 Windows, on the branch of its ``#if``s that MSVC takes:

1. its text must hold no GNU keyword or builtin;
2. it must be strict ISO C when vectors are structs, as they are in MSVC;
3. it must compile against the real intrinsics, with Windows' sizes of integer.

Faults are planted first, to show that the checks work.

MSVC compiles the modules that count a hand's money as C++, for its class of 128-bit integers. The C
that Cython has made of them is compiled so too, with a class that allows no more than MSVC's. That
also shows any amount that is cut to 64 bits without a cast.
"""

import ast
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import tablegen

ROOT = Path(__file__).resolve().parent.parent
SIMD, GENERATED = ROOT / "src/handrank/_ranking/simd", ROOT / "build/generated"

# MSVC offers every intrinsic without a flag; clang has to be asked.
TARGETS = {
    "x64": ["--target=x86_64-pc-windows-msvc", "-march=icelake-server"],
    "arm64": ["--target=aarch64-pc-windows-msvc"],
}
AS_MSVC = ["-ffreestanding", "-U__clang__", "-U__GNUC__", "-D__forceinline=inline"]
STRICT = ["-std=c11", "-pedantic-errors", "-Werror=vla", "-Werror=shift-count-overflow"]

# The last line is standard C, but MSVC takes it only with a /std flag that setuptools omits.
NOT_IN_MSVC = re.compile(
    r"\b(__builtin_(?!offsetof)\w+|__atomic_\w+|__sync_\w+|__attribute__|__u?int128\w*|__asm\w*"
    r"|__typeof\w*|__extension__|__restrict__|__inline__|__thread|_Complex|pragma GCC"
    r"|_Alignas|_Atomic|_Generic|_Noreturn|_Static_assert|_Thread_local|restrict(?=\s+\w+\s*[,;=)])"
    r")\b|\(\s*\{"
)
SNIPPET = re.compile(r'^cdef extern from (\S+?)(?: nogil)?:\s+(r?""".*?""")', re.M | re.S)
COMMENT = re.compile(r'""".*?"""|#[^\n]*', re.S)
# From `money.pxd`, and so in every module that has wide amounts.
WIDE_ONLY = "HANDRANK_MOST_STAKE"

VECTOR_TYPE = re.compile(r"\b(?:__m\d+[id]?|[a-z]+\d+x\d+(?:x\d)?_t)\b")
INTRINSIC = re.compile(r"\b(?:_mm\d*_\w+|v[a-z]\w*_[usfp]\d+(?:_x\d)?)(?=\s*\()")
GIVES_A_SCALAR = re.compile(
    r"movemask|_mask$|_si(32|64)$|extract_epi|_test|reduce|popcnt|v(min|max|addl?)v|vgetq?_lane"
)
STRING_H = """#include <stddef.h>
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
"""
INT128_HPP = """#include <type_traits>
#define INTEGRAL template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0>
#define BINARY(Result, op) friend Result operator op(const _Signed128&, const _Signed128&);
#define ARITHMETIC(op) BINARY(_Signed128, op) _Signed128& operator op##=(const _Signed128&);
namespace std {
struct alignas(16) _Signed128 {
    long long words[2];
    _Signed128();  // Not trivial, so no union may hold one and no goto may pass one.
    INTEGRAL _Signed128(T);
    INTEGRAL explicit operator T() const;
    explicit operator bool() const;
    _Signed128 operator-() const;
    ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/) ARITHMETIC(%)
    ARITHMETIC(<<) ARITHMETIC(>>) ARITHMETIC(&) ARITHMETIC(|)
    BINARY(bool, ==) BINARY(bool, !=) BINARY(bool, <) BINARY(bool, <=) BINARY(bool, >)
    BINARY(bool, >=)
};
}
"""

FAULTS = {
    "a vector operator": "#include <immintrin.h>\n__m256i f(__m256i a) { return a & a; }",
    "a vector cast": "#include <immintrin.h>\n__m256i f(__m256 a) { return (__m256i)a; }",
    "a vector subscript": "#include <immintrin.h>\nint f(__m256i a) { return (int)a[0]; }",
    "a statement expression": "#define F(a) ({ int b = a; b; })",
    "a 128-bit integer": "unsigned __int128 wide;",
    "a builtin": "int f(unsigned a) { return __builtin_ctz(a); }",
    "an attribute": "int a __attribute__((aligned(32)));",
    "a variable-length array": "int f(int n) { int a[n]; return a[0] = 0; }",
    "an array sized by a const": "int f(void) { const int n = 2; int a[n]; return a[0] = 0; }",
    "arithmetic on void *": "void *f(void *a) { return a + 1; }",
    "a 64-bit long": "unsigned long long f(void) { return 1UL << 40; }",
    "an unknown function": "#ifndef __clang__\nint f(void) { return _no_such(); }\n#endif",
}


class Refused(Exception):
    pass


def clang(code: str, *flags: str | Path) -> str:
    command = ["clang", "-xc", "-", "-I", SIMD, "-I", GENERATED, *flags]
    done = subprocess.run(list(map(str, command)), input=code, capture_output=True, text=True)
    if done.returncode:
        raise Refused(done.stderr)
    return done.stdout


def own_text(preprocessed: str) -> str:
    """Drop what came from the compiler. A line marker flags a system header with a 3."""
    parts = re.split(r"^# \d+ (.*)$", preprocessed, flags=re.M)
    theirs = re.compile(r'<built-in>|<command line>|" .*3')
    pairs = zip(parts[1::2], parts[2::2], strict=True)
    return "".join(text for marker, text in pairs if not theirs.search(marker))


def vectors_as_structs(text: str) -> str:
    """Declarations for the vector types and intrinsics that ``text`` uses."""
    lines = ["typedef struct Vector { struct Vector *val; } Vector;"]
    lines += [f"typedef Vector {name};" for name in set(VECTOR_TYPE.findall(text))]
    lines += [f"typedef unsigned long long __mmask{bits};" for bits in (8, 16, 32, 64)]
    lines += [f"enum {{ {name} }};" for name in set(re.findall(r"\b_MM_\w+\b(?!\()", text))]
    for name in set(INTRINSIC.findall(text)):
        lines.append(f"{'int' if GIVES_A_SCALAR.search(name) else 'Vector'} {name}();")
    return "\n".join([*lines, ""])


def check(code: str, target: list[str], headers: Path) -> None:
    flags = [*target, *AS_MSVC, "-isystem", str(headers / "libc")]
    without_intrinsics = [*flags, "-isystem", str(headers / "empty")]
    text = own_text(clang(code, *without_intrinsics, "-E", "-dD"))
    if found := NOT_IN_MSVC.search(text):
        raise Refused(f"MSVC has no {found[0]}\n")
    if re.search(r"\b_?Py[A-Z_]", text):
        # There is no Python.h for Windows here, so this machine's has to do.
        python_h = ["-isystem", sysconfig.get_path("include"), "-include", "Python.h"]
        clang(code, *python_h, *STRICT, "-fsyntax-only")
        return
    lenient = ["-Wno-implicit-function-declaration", "-Wno-strict-prototypes"]
    clang(vectors_as_structs(text) + code, *without_intrinsics, *STRICT, *lenient, "-fsyntax-only")
    clang(code, *flags, "-Werror=implicit-function-declaration", "-c", "-o", headers / "out.obj")


def sources() -> Iterator[tuple[Path, str]]:
    for path in sorted(SIMD.glob("*.c")):
        yield path, f'#include "{path.name}"\n'
    for path in cython_files():
        for header, literal in SNIPPET.findall(path.read_text(encoding="utf-8")):
            include = "" if header in ("*", '"Python.h"') else f"#include {header}\n"
            code = f"#include <stdint.h>\n{include}{ast.literal_eval(literal)}\n"
            if WIDE_ONLY not in code:
                yield path, code


def cython_files() -> list[Path]:
    return sorted([*(ROOT / "src").rglob("*.pyx"), *(ROOT / "src").rglob("*.pxd")])


def wide_problems(headers: Path) -> Iterator[str]:
    (headers / "__msvc_int128.hpp").write_text(INT128_HPP)
    flags = ["-xc++", "-std=c++14", "-w", "-U__SIZEOF_INT128__", "-DHANDRANK_WIDE_AMOUNTS"]
    flags += ["-I", str(headers), "-I", str(GENERATED), "-I", str(SIMD)]
    flags += ["-isystem", sysconfig.get_path("include")]
    made = (ROOT / "build/cython" / p.relative_to(ROOT).with_suffix(".c") for p in cython_files())
    wide = {path for path in made if path.exists() and WIDE_ONLY.encode() in path.read_bytes()}
    if not wide:
        yield "build/cython has no module with wide amounts: build handrank first"
    for path in sorted(wide):
        done = subprocess.run(["clang", *flags, "-fsyntax-only", path], capture_output=True)
        if done.returncode:
            yield f"{path.relative_to(ROOT)}, as C++: {done.stderr.decode()}"


def problems(headers: Path) -> Iterator[str]:
    for fault, code in FAULTS.items():
        try:
            check(f"{code}\n", TARGETS["x64"], headers)
            yield f"this check has stopped noticing {fault}"
        except Refused:
            pass
    for path, code in sources():
        for name, target in TARGETS.items():
            try:
                check(code, target, headers)
            except Refused as reason:
                yield f"{path.relative_to(ROOT)}, for {name}: {reason}"
    for path in cython_files():  # Cython can name a builtin without any C of its own.
        code = COMMENT.sub("", path.read_text(encoding="utf-8"))
        for word in re.findall(r"\b__(?:builtin_|atomic_|sync_|u?int128)\w*", code):
            yield f"{path.relative_to(ROOT)}: MSVC has no {word}"


def main() -> int:
    tablegen.refresh_headers(GENERATED)
    with TemporaryDirectory() as folder:
        headers = Path(folder)
        (headers / "libc").mkdir()
        (headers / "libc/string.h").write_text(STRING_H)
        (headers / "empty").mkdir()
        for name in ("immintrin.h", "intrin.h", "arm_neon.h"):
            (headers / "empty" / name).touch()
        found = [*problems(headers), *wide_problems(headers)]
    print("\n".join(found) or f"Nothing that MSVC lacks; {len(FAULTS)} planted faults were caught.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
