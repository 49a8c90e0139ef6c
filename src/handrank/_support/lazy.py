"""Lets a package's interface import each of its modules only when one of its names is wanted."""

TYPE_CHECKING = False  # Importing typing would cost more than it takes to load Deck.
if TYPE_CHECKING:
    from collections.abc import Callable


def load_on_first_use(
    package: dict[str, object], **names_by_module: tuple[str, ...]
) -> "Callable[[str], object]":
    """Return a ``__getattr__`` for the package whose ``globals()`` are given."""

    def load(name: str) -> object:
        for module, names in names_by_module.items():
            if name in names:
                # This is "from .module import name". importlib would itself have to be loaded.
                package[name] = getattr(__import__(module, package, None, [name], 1), name)
                return package[name]
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    return load
