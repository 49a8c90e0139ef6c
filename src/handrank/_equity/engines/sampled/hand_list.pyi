from typing import Self, final

from handrank._ranges.store import ComboStore

@final
class HandList:
    def __new__(
        cls, store: ComboStore, listed: bool = True, discounts: list[float] | None = None
    ) -> Self: ...
    @property
    def store(self) -> ComboStore: ...
    @property
    def slots(self) -> int: ...
    @property
    def full_mass(self) -> float: ...

def balancing_discounts(stores: list[ComboStore]) -> list[float]: ...
