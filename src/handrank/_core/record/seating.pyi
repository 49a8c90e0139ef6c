from collections.abc import Callable
from typing import Any, TypeVar

_Call = TypeVar("_Call", bound=Callable[..., Any])

def quick_setup(
    variants: dict[str, Any], whole_chips: object, chips_for: Callable[..., object]
) -> Callable[[_Call], _Call]: ...
