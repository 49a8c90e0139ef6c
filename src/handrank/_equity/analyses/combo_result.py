"""``ComboEquity``: the answer that ``Equity.by_combo`` and ``combo_equity`` give."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import fsum, isnan, nan
from operator import mul
from typing import TYPE_CHECKING, Any

from handrank._cards import Card, Cards, parse_cards
from handrank._errors import ArgumentError, CardCountError
from handrank._ranges import (
    ALL_COMBOS,
    CLASS_COMBOS,
    HandClass,
    Range,
    cards_of,
    html_grid,
    mask_of,
)
from handrank._support import lazy_pattern, public

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Columns = tuple["array[int]", "array[float]", "array[float]"]
"""The combos that can be held, as masks in ascending order; their equities; their chances."""
Row = tuple[int, float, float, float]
"""A combo, its equity, a weight in proportion to its chance, and its equity's standard error."""

_CLASSES = {str(hand_class): combos for hand_class, combos in CLASS_COMBOS.items()}
_CLASS_NAME = lazy_pattern(r"(?i)(?:10|[2-9TJQKA]){2}[so]?")


def columns_of(rows: Iterable[tuple[int, float, float]]) -> Columns:
    """Turn rows of a combo, its equity and its chance into columns."""
    combos, equities, chances = zip(*sorted(rows), strict=True)
    return array("Q", combos), array("d", equities), array("d", chances)


@cache
def _all_combos() -> NDArray[np.uint64]:
    import numpy as np

    return np.array(ALL_COMBOS, np.uint64)


@public("handrank")
@dataclass(frozen=True)
class ComboEquity:
    """The equity of each combo of a range, as ``Equity.by_combo`` and ``combo_equity`` return it.

    Index it with a combo such as ``"AsKs"``, or a class such as ``"AKs"``. ``in`` asks whether a
    combo or class can be held, and iteration gives the combos that can.
    """

    equity: float
    """The equity of the whole range."""
    _columns: Columns = field(repr=False, hash=False)
    _errors: Sequence[float] | None = field(default=None, repr=False, hash=False)
    _omits_hands: bool = field(default=False, repr=False)

    @property
    def exact(self) -> bool:
        """Whether every deal was counted. If not, the figures come from a sample."""
        return self._errors is None

    @property
    def stderr(self) -> NDArray[np.float64]:
        """The standard error of each of ``combos``: 0 when exact, and NaN where that is NaN."""
        return self._array(self._errors or array("d", [0]) * len(self._columns[0]), nan)

    @property
    def hands(self) -> NDArray[np.uint8]:
        """The card ids of the combos, a row each, to go with ``combos`` and ``chances``.

        With two cards these are all 1326, in the order of ``Range.to_weights``. In Omaha they are
        the hands that can be held, or a random sample of them if they are too many to answer for.
        """
        import numpy as np

        masks = _all_combos() if self._hand_size == 2 else np.array(self._columns[0], np.uint64)
        ids = np.empty((len(masks), self._hand_size), np.uint8)
        for column in reversed(range(self._hand_size)):
            others = masks & (masks - np.uint64(1))
            ids[:, column] = np.frexp((masks ^ others).astype(np.float64))[1] - 1
            masks = others
        return ids

    @property
    def combos(self) -> NDArray[np.float64]:
        """The equity of each row of ``hands``; NaN where a combo cannot be held."""
        return self._array(self._columns[1], nan)

    @property
    def chances(self) -> NDArray[np.float64]:
        """The chance that each row of ``hands`` is the one held, given weights and card removal."""
        return self._array(self._columns[2], 0.0)

    @property
    def classes(self) -> dict[str, float]:
        """The equity of each of the 169 classes, in the grid's order; NaN if it cannot be held."""
        place_of = {combo: at for at, combo in enumerate(self._columns[0])}.get
        return {name: self._mean_at(map(place_of, combos)) for name, combos in _CLASSES.items()}

    def _mean_at(self, places: Iterable[int | None]) -> float:
        if self._hand_size != 2:
            raise ArgumentError("only two-card hands have the 169 classes: use hands and combos")
        _, equities, chances = self._columns
        held = [at for at in places if at is not None]
        total = fsum([chances[at] for at in held])
        return fsum([equities[at] * chances[at] for at in held]) / total if total else nan

    def _place_of(self, combo: int) -> int | None:
        combos = self._columns[0]
        at = bisect_left(combos, combo)
        return at if at < len(combos) and combos[at] == combo else None

    @property
    def _hand_size(self) -> int:
        return self._columns[0][0].bit_count()

    def __contains__(self, cards: Cards) -> bool:
        return not isnan(self[cards])

    def __iter__(self) -> Iterator[tuple[Card, ...]]:
        return map(cards_of, self._columns[0])

    def __getitem__(self, cards: Cards) -> float:
        if isinstance(cards, str) and _CLASS_NAME.fullmatch(cards):
            return self._mean_at(self._place_of(mask_of(combo)) for combo in Range(cards))
        hand = parse_cards(cards)
        if len(hand) != self._hand_size:
            raise CardCountError(f"a combo has {self._hand_size} cards, not {len(hand)}")
        at = self._place_of(mask_of(hand))
        if at is None and self._omits_hands:  # NaN would say that it cannot be held.
            raise ArgumentError(
                f"{''.join(map(str, hand))} is not among the hands sampled from this wide range: "
                "ask equity about it"
            )
        return nan if at is None else self._columns[1][at]

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_by_combo" in state:  # Pickles from 0.2.0 hold rows.
            vars(self)["_columns"] = columns_of(vars(self).pop("_by_combo"))

    def _array(self, values: Sequence[float], missing: float) -> NDArray[np.float64]:
        import numpy as np

        if self._hand_size != 2:
            return np.array(values)
        spread = np.full(len(ALL_COMBOS), missing)
        spread[_all_combos().searchsorted(np.array(self._columns[0], np.uint64))] = values
        return spread

    def _repr_html_(self) -> str | None:
        if self._hand_size != 2:
            return None
        classes = self.classes

        def cell(hand_class: HandClass) -> tuple[str, str]:
            equity = classes[str(hand_class)]
            if equity != equity:
                return "#eee", ""
            return "rgb({},{},{})".format(*equity_colour(equity)), f"{equity:.0%}"

        return html_grid(f"Equity {self.equity:.2%}", cell)


def from_columns(columns: Columns, errors: array[float] | None = None) -> ComboEquity:
    _, equities, chances = columns
    return ComboEquity(fsum(map(mul, equities, chances)) / fsum(chances), columns, errors)


def from_rows(rows: list[Row], *, exact: bool = True) -> ComboEquity:
    rows, total = sorted(rows), fsum(weight for _, _, weight, _ in rows)
    columns = columns_of((combo, equity, weight / total) for combo, equity, weight, _ in rows)
    return from_columns(columns, None if exact else array("d", (row[3] for row in rows)))


def rows_of(result: ComboEquity) -> dict[int, Row]:
    errors = result._errors or [0.0] * len(result._columns[0])
    return {row[0]: row for row in zip(*result._columns, errors, strict=True)}


def equity_colour(equity: float) -> tuple[int, int, int]:
    """Colour an equity from orange through pale to blue, which suits colour-blind readers too."""
    end = (230, 110, 40) if equity < 0.5 else (60, 140, 220)
    strength = abs(equity - 0.5) * 2
    red, green, blue = (round(245 + (channel - 245) * strength) for channel in end)
    return red, green, blue
