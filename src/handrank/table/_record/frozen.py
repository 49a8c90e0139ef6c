"""Immutable copies of the nested values in a hand's ``extras``."""

from collections.abc import Iterable, Mapping
from datetime import date, time
from decimal import Decimal
from numbers import Integral
from typing import Any

from handrank._errors import quote

from .._errors import wrong_type, wrong_value
from .._rules import is_float, shortest_decimal

MAX_NESTING = 20


class FrozenMap(Mapping[str, Any]):
    """A mapping that can sit in an immutable, hashable record."""

    def __init__(self, items: Iterable[tuple[str, Any]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, key: str) -> Any:
        return self._items[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self._items.get(key, default)  # Mapping's own raises and catches an error.

    def __iter__(self) -> Any:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items))

    def __repr__(self) -> str:
        return repr(self._items)


NO_EXTRAS = FrozenMap()


def frozen(value: Any, depth: int = 0) -> Any:
    """The value with each mapping a ``FrozenMap``, each list a tuple and each float a decimal."""
    if depth > MAX_NESTING:
        raise wrong_value("extras", f"is nested over {MAX_NESTING} deep")
    if isinstance(value, Mapping):
        return FrozenMap((str(key), frozen(item, depth + 1)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(frozen(item, depth + 1) for item in value)
    if is_float(value):
        return shortest_decimal(value)
    if value is None or isinstance(value, str | int | Decimal | date | time):
        return value
    if isinstance(value, Integral):
        return int(value)
    raise wrong_type("extras", f"cannot hold {quote(value)}")


def thawed(value: Any) -> Any:
    """The value with each ``FrozenMap`` a plain dict again."""
    if isinstance(value, FrozenMap):
        return {key: thawed(item) for key, item in value.items()}
    return tuple(map(thawed, value)) if isinstance(value, tuple) else value
