from collections.abc import Callable
from typing import Any, TypeVar

_Call = TypeVar("_Call", bound=Callable[..., Any])

def quick_apply_action(
    finished: Callable[..., Any], full_at_actions: int, full_at_bytes: int
) -> Callable[[_Call], _Call]: ...
def quick_advance(
    finished: Callable[..., Any], shuffled: Callable[..., bytes]
) -> Callable[[_Call], _Call]: ...
def quick_is_complete(full: _Call) -> _Call: ...
