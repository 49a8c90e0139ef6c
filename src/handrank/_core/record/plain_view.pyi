from typing import TypeVar

_Hand = TypeVar("_Hand")

def plain_view(hand: _Hand, player: object, no_extras: object, /) -> _Hand | None: ...
