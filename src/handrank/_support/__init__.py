"""Plumbing that knows no poker: arguments, threads, executors, progress and text files."""

# mypy: implicit-reexport
# ruff: noqa: F401

TYPE_CHECKING = False  # Importing typing would cost more than it takes to load Deck.
if TYPE_CHECKING:
    from collections.abc import Callable

    from .arguments import seed_bits, thread_count, whole_number
    from .executors import check_executor, results_in_order
    from .masks import refuse_masked
    from .patterns import lazy_pattern
    from .progress import Progress, ProgressCallback, check_progress, part_of
    from .public_names import public
    from .text_files import MAX_LINE_LENGTH, UNDECODABLE, numbered_lines
    from .threads import run_chunks
    from .wording import counted, percent


def load_on_first_use(
    package: dict[str, object], **names_by_module: tuple[str, ...]
) -> "Callable[[str], object]":
    """Return a ``__getattr__`` for the package whose ``globals()`` are given.

    It imports each module only when one of its names is wanted.
    """

    def load(name: str) -> object:
        for module, names in names_by_module.items():
            if name in names:
                # This is "from .module import name". importlib would itself have to be loaded.
                package[name] = getattr(__import__(module, package, None, [name], 1), name)
                return package[name]
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    return load


if not TYPE_CHECKING:
    __getattr__ = load_on_first_use(
        globals(),
        arguments=("seed_bits", "thread_count", "whole_number"),
        executors=("check_executor", "results_in_order"),
        masks=("refuse_masked",),
        patterns=("lazy_pattern",),
        progress=("Progress", "ProgressCallback", "check_progress", "part_of"),
        public_names=("public",),
        text_files=("MAX_LINE_LENGTH", "UNDECODABLE", "numbered_lines"),
        threads=("run_chunks",),
        wording=("counted", "percent"),
    )
