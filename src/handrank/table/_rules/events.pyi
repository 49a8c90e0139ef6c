from collections.abc import Sequence

from typing_extensions import disjoint_base

from .event import Event
from .play import HandPlay

@disjoint_base
class Teller: ...

def told(played: HandPlay, actions: Sequence[str]) -> list[Event]: ...
