"""What ``stats`` and ``columns`` go through: files of hands, or hands already in memory."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import length_hint
from typing import Any

from handrank._errors import quote
from handrank.table import Hand

from ._errors import FormatError
from ._files import Histories, OnSkip, PathLike
from ._reading import listed_paths

Source = PathLike | Hand | Iterable[PathLike] | Iterable[Hand]


class GivenHand:
    """Stands in for the ``HandText`` of a hand that needs no reading."""

    def __init__(self, index: int, hand: Hand) -> None:
        self.index, self.hand = index, hand

    def refusal(self, hand: Hand, cause: object) -> FormatError:
        which = "" if hand.hand is None else f" (#{hand.hand})"
        return FormatError(f"the hand at index {self.index}{which}: {cause}")


class GivenHands:
    """Stands in for ``Histories``, and takes the hands only as they are needed."""

    def __init__(self, hands: Iterator[object], count: int) -> None:
        self._hands, self._count, self._taken = hands, count, 0

    def pieces(self) -> Iterator[GivenHand]:
        for index, hand in enumerate(self._hands):
            if not isinstance(hand, Hand):
                raise TypeError(f"give only hands or only paths: item {index} is {quote(hand)}")
            self._taken = index
            yield GivenHand(index, hand)

    def fraction_read(self) -> float:
        return self._taken / self._count if self._count else 0.0


def hands_in(source: Any, on_skip: OnSkip | None) -> Histories | GivenHands:
    if isinstance(source, Hand):
        source = [source]
    if isinstance(source, Iterable) and not isinstance(source, str | bytes | os.PathLike):
        count, rest = length_hint(source), iter(source)
        source = ()
        for first in rest:
            source = chain([first], rest)
            if isinstance(first, Hand):
                return GivenHands(source, count)
            break
    return Histories(listed_paths(source), on_skip)
