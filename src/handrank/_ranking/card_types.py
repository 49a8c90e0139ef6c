"""Type aliases that the annotations share."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from handrank._core import Card

Cards: TypeAlias = str | Card | Iterable[str | SupportsIndex]
PartlyKnownCards: TypeAlias = str | Card | Iterable[str | SupportsIndex | None] | None
