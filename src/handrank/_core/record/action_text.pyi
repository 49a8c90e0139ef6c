from collections.abc import Callable, Iterable
from typing import Any, TypeVar

_Action = TypeVar("_Action")

def plain_action_reader(
    action_type: type[_Action], verbs: Iterable[Any]
) -> Callable[[str], _Action | None]: ...
