"""``Table``: hands beside their weights, which every saved form is turned into."""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, NoReturn

from handrank._errors import RangeError, quote
from handrank._support import lazy_pattern

from ..letters import hundredth

_HAND_HEADING = lazy_pattern(
    r"(?:(?:hole|pocket|starting) ?)?(?:hand|card|combo|holding|range)s?|(?:hand ?)?class"
)
_WEIGHT_HEADING = lazy_pattern(r"weight|freq|prob|percent|pct|%")
_PERCENT_HEADING = lazy_pattern(r"percent|pct|%")
_OTHER_HEADING = lazy_pattern(r"\b(?:ev|eq|eqr|equity|win|tie|rank|count|combos|index|id)\b")
_TRUTHS = {"true": 1.0, "false": 0.0}


class Table:
    """Text that names hands, and a weight from 0 to 1 for each. The weights are checked here.

    ``lines`` has the line of each row, if they come from lines. ``heading`` is that of the weights.
    """

    def __init__(
        self,
        hands: list[str],
        weights: list[Any],
        lines: Sequence[int] = (),
        heading: str = "",
        *,
        is_rng: bool = False,
    ) -> None:
        self.hands, self._lines, self._given = hands, lines, weights
        self.is_rng = is_rng
        self._with_sign: set[int] = set()
        numbers = list(map(self._number, range(len(weights)), weights))
        bare = [n for row, n in enumerate(numbers) if row not in self._with_sign]
        greatest = max(bare, default=0)
        said_percent = bool(_PERCENT_HEADING.search(heading.lower()))
        if said_percent and 0 < greatest <= 1:
            raise RangeError(
                f"the heading {quote(heading)} says percent, but no weight is over 1. "
                "Put % after each weight, or name the column 'weight' if 1 means always"
            )
        if greatest > 1:
            if greatest != 100 and not said_percent:
                self._refuse(numbers.index(greatest), f"Write {greatest:g}% for a percentage")
            signed = self._with_sign
            numbers = [n if row in signed else hundredth(n) for row, n in enumerate(numbers)]
        self.weights = numbers

    def place(self, row: int) -> str:
        return f"line {self._lines[row]}" if self._lines else f"entry {row + 1}"

    def _number(self, row: int, weight: Any) -> float:
        try:
            if isinstance(weight, str) and "%" in weight:
                self._with_sign.add(row)
                number = float(weight.rstrip().removesuffix("%").replace(",", "."))
            elif isinstance(weight, str):
                number = float(weight.replace(",", "."))
            else:
                weight = weight.item() if getattr(weight, "ndim", None) == 0 else weight
                number = float(weight) if isinstance(weight, Real | Decimal) else -1
        except (ValueError, OverflowError):
            number = _TRUTHS.get(weight.lower(), -1) if isinstance(weight, str) else -1
        if not 0 <= number <= 100:
            self._refuse(row, "Each hand needs one such number")
        return hundredth(number) if row in self._with_sign else number

    def _refuse(self, row: int, advice: str) -> NoReturn:
        given = self._given[row]
        shown = "missing" if isinstance(given, str) and not given else quote(given)
        raise RangeError(
            f"{self.place(row)}: the weight of {quote(self.hands[row])} is {shown}, but a weight "
            f"runs from 0 to 1, or 0% to 100%. {advice}"
        )


def hand_heading(headings: Sequence[str]) -> int | None:
    """Return the first column that is named as one of hands."""
    names = map(_words, headings)
    return next((at for at, name in enumerate(names) if _HAND_HEADING.fullmatch(name)), None)


def weight_heading(headings: Sequence[str], hands: int) -> int | None:
    """Return the column of weights, or ``None`` if there are only hands."""
    others = {at: _words(name) for at, name in enumerate(headings) if name and at != hands}
    possible = [at for at, name in others.items() if not _OTHER_HEADING.search(name)]
    named = [at for at in possible if _WEIGHT_HEADING.search(others[at])]
    for columns in [at for at in named if others[at] == "weight"], named, possible:
        if len(columns) == 1:
            return columns[0]
    if others:
        names = ", ".join(quote(headings[at]) for at in list(others)[:10])
        raise RangeError(f"which column holds the weights, of {names}? Name it 'weight'")
    return None


def _words(heading: str) -> str:
    return heading.lower().replace("_", " ").strip()
