from collections.abc import Callable
from typing import TypeVar

_Hand = TypeVar("_Hand")
_Method = TypeVar("_Method")

def plain_view(hand: _Hand, player: object, no_extras: object) -> _Hand | None: ...
def quick_personalize(no_extras: object, left_out: object) -> Callable[[_Method], _Method]: ...
