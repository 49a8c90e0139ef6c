"""How a range keeps its combos. Nothing outside ``ComboStore`` depends on the way it does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .combos import Weights, in_order


class ComboStore:
    """Combos of ``hand_size`` cards, in rising order, each with a weight. It never changes."""

    __slots__ = ("_weights", "hand_size")

    def __init__(self, ordered: Weights, hand_size: int) -> None:
        """Take over a dict whose combos are already in rising order."""
        self._weights = ordered
        self.hand_size = hand_size

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[int]:
        return iter(self._weights)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ComboStore) and self._weights == other._weights

    def __hash__(self) -> int:
        return hash(tuple(self._weights.items()))

    def weight(self, combo: int) -> float:
        """Return a combo's weight, or 0 if it is absent."""
        return self._weights.get(combo, 0.0)

    def weights(self) -> Iterable[float]:
        """Return the weights in the order of the combos."""
        return self._weights.values()

    def weights_of(self, combos: Iterable[int]) -> list[float]:
        """Return the weight of each of these combos, with 0 for those that are absent."""
        return [self._weights.get(combo, 0.0) for combo in combos]

    def listed(self, blocked: int = 0) -> Weights:
        """List the combos that hold no card of the mask ``blocked``, with their weights.

        This is what the engines and the spellers take. They must not change it.
        """
        if not blocked:
            return self._weights
        return {combo: weight for combo, weight in self._weights.items() if not combo & blocked}

    def without(self, blocked: int) -> ComboStore:
        return ComboStore(self.listed(blocked), self.hand_size)

    def is_subset(self, other: ComboStore) -> bool:
        """Say whether the other holds every one of these combos, at any weight."""
        return self._weights.keys() <= other._weights.keys()

    def union(self, other: ComboStore) -> ComboStore:
        mine, theirs = self._weights, other._weights
        both = mine | {combo: max(weight, mine.get(combo, 0)) for combo, weight in theirs.items()}
        return ComboStore(in_order(both), self.hand_size)

    def intersection(self, other: ComboStore) -> ComboStore:
        mine, theirs = self._weights, other._weights
        shared = sorted(mine.keys() & theirs.keys())
        return ComboStore({c: min(mine[c], theirs[c]) for c in shared}, self.hand_size)

    def difference(self, other: ComboStore) -> ComboStore:
        theirs = other._weights
        # Rounding keeps 1 - 0.7 from being spelled 0.30000000000000004.
        left = {
            combo: round(weight - theirs[combo], 15) if combo in theirs else weight
            for combo, weight in self._weights.items()
        }
        return ComboStore({c: weight for c, weight in left.items() if weight > 0}, self.hand_size)
