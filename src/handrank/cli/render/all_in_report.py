"""What each player expects from an all-in with side pots: as tables and as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import fsum
from typing import TYPE_CHECKING

from handrank._errors import TooLargeError
from handrank._support import counted

from .output import decimals_for, print_table

if TYPE_CHECKING:
    from handrank._equity.pots import AllIn

_OUTCOMES_LISTED = 12


@dataclass
class Tournament:
    """The rest of a tournament, and the prize money of the players and then of the others."""

    behind: Sequence[float]
    others: Sequence[float]
    prizes: Sequence[float]
    prize_money: Sequence[float]


@dataclass
class AllInReport:
    found: AllIn
    invested: Sequence[float]
    pot: float
    tournament: Tournament | None

    def as_json(self) -> dict[str, object]:
        outcomes = [{"payouts": paid, "chance": chance} for paid, chance in self._outcomes()]
        return {
            "invested": self.invested,
            "pot": self.pot,
            **{field: getattr(self.found, field) for field in ("chips", "stderr", "exact")},
            "outcomes": outcomes or None,
            **(asdict(self.tournament) if self.tournament else {}),
        }

    def print(self, labels: Sequence[str]) -> None:
        found = self.found
        decimals = decimals_for(max(*self.invested, self.pot))
        spec = f"z,.{decimals}f"
        profits = [back - stake for back, stake in zip(found.chips, self.invested, strict=True)]
        columns = {
            "Invested": [format(stake, spec) for stake in self.invested],
            "Expects back": [format(back, spec) for back in found.chips],
            "Profit": [format(profit, f"+{spec}") for profit in profits],
        }
        if not found.exact:
            columns["Std. error"] = [f"{error:,.{decimals + 1}f}" for error in found.stderr]
        print()
        print_table(
            ("Player", *(f">{heading}" for heading in columns)),
            zip(labels, *columns.values(), strict=True),
        )
        if self.tournament:
            self._print_prize_money(self.tournament, labels, spec)
        outcomes = self._outcomes()
        if not outcomes:
            print("\nThere are too many ways to pay out the pots to list them.")
            return
        dead_money = f", with {self.pot:{spec}} already in the pot" if self.pot else ""
        print(f"\n{'Exact' if found.exact else 'Sampled'} payouts{dead_money}:")
        print_table(
            (">Chance", *(f">{label}" for label in labels)),
            (
                (f"{chance:.3%}", *(format(chips, spec) for chips in paid))
                for paid, chance in outcomes[:_OUTCOMES_LISTED]
            ),
        )
        if rest := [chance for _, chance in outcomes[_OUTCOMES_LISTED:]]:
            print(f"The other {fsum(rest):.3%} is in {counted(len(rest), 'outcome')}: see --json.")

    def _print_prize_money(self, tournament: Tournament, labels: Sequence[str], spec: str) -> None:
        others = [f"Other {number}" for number in range(1, len(tournament.others) + 1)]
        kept = zip(tournament.behind, self.found.chips, strict=True)
        stacks = [*(behind + back for behind, back in kept), *tournament.others]
        decimals = decimals_for(max(tournament.prize_money))
        print(f"\n{'Exact' if self.found.exact else 'Sampled'} prize money, by ICM:")
        print_table(
            ("Player", ">Expected stack", ">Prize money"),
            zip(
                (*labels, *others),
                (format(stack, spec) for stack in stacks),
                (f"{money:,.{decimals}f}" for money in tournament.prize_money),
                strict=True,
            ),
        )

    def _outcomes(self) -> list[tuple[tuple[float, ...], float]]:
        """List the payouts with their chances, likeliest first, or none if there are too many."""
        try:
            return [*self.found.outcomes.items()]
        except TooLargeError:
            return []
