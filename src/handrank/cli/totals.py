"""Running totals for one player in one kind of money."""

from decimal import Decimal
from operator import add

from ..table._money import Money
from .results import COUNTS, RATES, Result

_MOST_POINTS = 2000

Figure = str | int | float | Decimal | None


class Totals:
    def __init__(self, player: str, unit: str, keep_curve: bool) -> None:
        self.player, self.unit = player, unit
        self.hands = 0
        self.net: Money = 0
        self.adjusted: Money = 0
        self.rake: Money = 0
        self.net_blinds = self.adjusted_blinds = 0.0
        self.counts = [0] * len(COUNTS)
        self._points = [self._point()] if keep_curve else []
        self._stride = 1

    def add(self, result: Result) -> None:
        self.hands += 1
        self.net += result.net
        self.adjusted += result.adjusted
        self.rake += result.rake
        self.net_blinds += float(result.net / result.big_blind)
        self.adjusted_blinds += float(result.adjusted / result.big_blind)
        self.counts = list(map(add, self.counts, result.counts))
        if self._points and self.hands % self._stride == 0:
            self._points.append(self._point())
            if len(self._points) > _MOST_POINTS:  # More than a picture can show.
                self._points, self._stride = self._points[::2], self._stride * 2

    def _point(self) -> tuple[int, float, float]:
        return self.hands, float(self.net), float(self.adjusted)

    def curve(self) -> list[tuple[int, float, float]]:
        """Hands played, net and adjusted net, from the start to now."""
        return [*self._points, self._point()]

    def figures(self) -> dict[str, Figure]:
        """One row of the JSON or CSV. A rate is a fraction, or ``None`` if it had no chance."""
        count = dict(zip(COUNTS, self.counts, strict=True))
        row: dict[str, Figure] = {
            "player": self.player,
            "unit": self.unit,
            "hands": self.hands,
            "net": Decimal(self.net),
            "bb_per_100": round(100 * self.net_blinds / self.hands, 4),
            "adjusted_net": Decimal(self.adjusted),
            "adjusted_bb_per_100": round(100 * self.adjusted_blinds / self.hands, 4),
            "all_ins": count["all_ins"],
            "rake": Decimal(self.rake),
        }
        for name in RATES:
            chances = count[f"{name}_chances"]
            row |= {name: _ratio(count[name], chances), f"{name}_chances": chances}
        return row | {
            "aggression": _ratio(count["postflop_bets"], count["postflop_calls"]),
            "saw_flop": _ratio(count["saw_flop"], self.hands),
            "went_to_showdown": _ratio(count["went_to_showdown"], count["saw_flop"]),
            "won_at_showdown": _ratio(count["won_at_showdown"], count["went_to_showdown"]),
        }


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
