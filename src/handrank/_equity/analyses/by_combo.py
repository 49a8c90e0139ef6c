"""The equity of each combo in one hold'em range against another."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import fsum, isnan, nan
from typing import TYPE_CHECKING

from handrank._core import Card, parse_cards
from handrank._errors import CardCountError
from handrank._ranges import ALL_COMBOS, CLASS_COMBOS, HandClass, cards_of, html_grid, mask_of
from handrank._ranking import Cards
from handrank._support import Progress, ProgressCallback, public

from ..engines import Workers, combo_engine, run_job
from ..question import Player, find_live_combos, read_situation

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@public("handrank")
@dataclass(frozen=True)
class ComboEquity:
    """Exact equities of the first player's combos. Index it with ``"AsKs"`` or ``"AKs"``.

    ``in`` asks whether a combo or class can be held, and iteration gives the combos that can.
    """

    equity: float
    """That of the whole range."""
    _by_combo: tuple[tuple[int, float, float], ...] = field(repr=False)

    @property
    def combos(self) -> NDArray[np.float64]:
        """1326 equities in the order of ``Range.to_weights``; NaN where a combo cannot be held."""
        return self._array({combo: equity for combo, equity, _ in self._by_combo}, nan)

    @property
    def chances(self) -> NDArray[np.float64]:
        """How likely each of the 1326 is to be the one held, given weights and card removal."""
        return self._array({combo: chance for combo, _, chance in self._by_combo}, 0.0)

    @property
    def classes(self) -> dict[str, float]:
        """The 169 classes in the grid's order; NaN where a class cannot be held."""
        figures = {combo: (equity, chance) for combo, equity, chance in self._by_combo}
        means = {}
        for hand_class, combos in CLASS_COMBOS.items():
            held = [figures[combo] for combo in combos if combo in figures]
            total = fsum(chance for _, chance in held)
            means[str(hand_class)] = (
                fsum(e * chance for e, chance in held) / total if total else nan
            )
        return means

    def __contains__(self, cards: Cards) -> bool:
        return not isnan(self[cards])

    def __iter__(self) -> Iterator[tuple[Card, ...]]:
        return (cards_of(combo) for combo, _, _ in self._by_combo)

    def __getitem__(self, cards: Cards) -> float:
        if isinstance(cards, str) and cards in map(str, CLASS_COMBOS):
            return self.classes[cards]
        pair = parse_cards(cards)
        if len(pair) != 2:
            raise CardCountError(f"a combo has 2 cards, not {len(pair)}")
        wanted = mask_of(pair)
        return next((equity for combo, equity, _ in self._by_combo if combo == wanted), nan)

    @staticmethod
    def _array(values: dict[int, float], missing: float) -> NDArray[np.float64]:
        import numpy as np

        return np.array([values.get(combo, missing) for combo in ALL_COMBOS])

    def _repr_html_(self) -> str:
        classes = self.classes

        def cell(hand_class: HandClass) -> tuple[str, str]:
            equity = classes[str(hand_class)]
            if equity != equity:
                return "#eee", ""
            return "rgb({},{},{})".format(*equity_colour(equity)), f"{equity:.0%}"

        return html_grid(f"Equity {self.equity:.2%}", cell)


def equity_colour(equity: float) -> tuple[int, int, int]:
    """Colour an equity from orange through pale to blue, which suits colour-blind readers too."""
    end = (230, 110, 40) if equity < 0.5 else (60, 140, 220)
    strength = abs(equity - 0.5) * 2
    red, green, blue = (round(245 + (channel - 245) * strength) for channel in end)
    return red, green, blue


@public("handrank")
def combo_equity(
    hands: Player,
    against: Player,
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
) -> ComboEquity:
    """Return the exact hold'em equity of each combo in ``hands`` against the other range."""
    live = find_live_combos(read_situation([hands, against], board, dead, "holdem"))
    deal = live.deal_of_whole_combos()
    tally = run_job(combo_engine(live, deal), Workers(threads), Progress(progress))
    weights = live.combos[0]
    if live.unknown[0]:
        (known,) = weights
        weights = {combo: 1.0 for combo in ALL_COMBOS if combo & live.taken == known}
    heaviest = max(weights.values())
    held = [
        (combo, equity, weights[combo] / heaviest * met)
        for combo, equity, met in zip(ALL_COMBOS, *tally.by_combo(), strict=True)
        if met and combo in weights
    ]
    total = fsum(chance for _, _, chance in held)
    return ComboEquity(
        tally.overall(deal).figures()[0][0],
        tuple((combo, equity, chance / total) for combo, equity, chance in held),
    )
