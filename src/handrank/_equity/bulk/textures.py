"""Averages the equities on each flop over the textures that players speak of."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, TypedDict

from handrank._cards import RANK_LETTERS, game_named
from handrank._ranges import texture_of

if TYPE_CHECKING:
    from .by_flop import FlopEquities

# Every flop has exactly one name from each group.
_GROUPS = (
    ("rainbow", "two-tone", "monotone"),
    ("unpaired", "paired", "trips"),
    ("straight possible", "no straight possible"),
    ("A high", "K high", "Q high", "J high", "T high", "9 high or lower"),
)


class TextureRow(TypedDict):
    chance: float
    equity: tuple[float, ...]


def texture_groups(found: FlopEquities) -> list[dict[str, TextureRow]]:
    """Return the rows of the textures that can come: by suits, pairs, straights and high card."""
    rules, rows = game_named(found._game), defaultdict(list)
    for row, flop in enumerate(found.flops.tolist()):
        texture, top = texture_of(bytes(flop), rules), RANK_LETTERS[max(flop) // 4]
        names = [*texture, f"{top} high" if top.isalpha() else "9 high or lower"]
        if "straight possible" not in texture:
            names.append("no straight possible")
        for name in names:
            rows[name].append(row)
    return [{name: _mean(found, rows[name]) for name in group if name in rows} for group in _GROUPS]


def _mean(found: FlopEquities, rows: list[int]) -> TextureRow:
    chances = found.chances[rows]
    total = float(chances.sum())
    return {"chance": total, "equity": tuple((chances @ found.equity[rows] / total).tolist())}
