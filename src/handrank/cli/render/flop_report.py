"""Two players' equity by the texture of the flop, as a table and as JSON."""

from collections.abc import Sequence

from handrank._cards import parse_cards
from handrank._equity.bulk import FlopEquities, texture_groups
from handrank._support import percent

from .output import print_table, printable, spaced

_FLOPS_LISTED = 5


class FlopReport:
    """The equities on every flop, with their means over each texture that can come."""

    def __init__(self, found: FlopEquities) -> None:
        self.found = found
        self.flops = [parse_cards(flop) for flop in found.flops.tolist()]

    def as_json(self) -> dict[str, object]:
        rows = zip(self.flops, self.found.chances.tolist(), self.found.equity.tolist(), strict=True)
        return {
            "textures": self.found.by_texture(),
            "flops": [
                {"flop": [*map(str, flop)], "chance": chance, "equity": equity}
                for flop, chance, equity in rows
            ],
        }

    def print(self, labels: Sequence[str]) -> None:
        rows: list[Sequence[str]] = []
        for group in texture_groups(self.found):
            for name, row in group.items():
                rows.append((name.capitalize(), *map(percent, (row["chance"], *row["equity"]))))
            rows.append(())
        print()
        print_table(("Flop", ">Chance", *(f">{label}" for label in labels)), rows[:-1])
        equity = self.found.equity[:, 0]
        order = (-equity.round(12)).argsort(kind="stable")
        print(f"\nThe best and worst flops for {printable(labels[0])}:")
        print_table(
            ("Best", ">Equity", "Worst", ">Equity"),
            (
                [cell for at in pair for cell in (spaced(self.flops[at]), percent(equity[at]))]
                for pair in zip(order[:_FLOPS_LISTED], order[::-1], strict=False)
            ),
        )
