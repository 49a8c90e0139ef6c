"""Tables for people and JSON for programs."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from math import log10
from typing import TYPE_CHECKING

from handrank._cards import Card, Game
from handrank._ranking import BestHand

if TYPE_CHECKING:
    from rich.console import Console

_UNLIMITED_WIDTH = 10_000
_MAX_LABEL_LENGTH = 36
_GAP = "   "
# Rich takes a millisecond a row, so in a longer table that fits it lays out only the first.
_MAX_RICH_ROWS = 10


def printable(text: str) -> str:
    """Escape whatever a terminal would obey rather than show."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def short_label(word: str) -> str:
    return word if len(word) <= _MAX_LABEL_LENGTH else f"{word[: _MAX_LABEL_LENGTH - 3]}..."


def spaced(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def decimals_for(largest: float) -> int:
    """Small amounts need more decimals than cents, to show four figures."""
    return max(2, 3 - int(log10(largest or 1) // 1))


def print_json(document: object) -> None:
    print(json.dumps(document))


def hand_json(hand: BestHand) -> dict[str, object]:
    return {
        "rank": hand.rank,
        "category": hand.category.name.lower(),
        "description": hand.description,
        "best": [str(card) for card in hand.cards],
        "tiebreak": list(hand.tiebreak),
        "hole_cards": [str(card) for card in hand.hole_cards],
    }


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = _UNLIMITED_WIDTH
    return made


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with ``>`` gets a right-aligned column."""
    from rich import box
    from rich.table import Table

    screen = console()
    names = [printable(heading.lstrip(">")) for heading in headings]
    to_right = [heading.startswith(">") for heading in headings]
    lines = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [
        max(map(_measure_for(cells), cells)) for cells in zip_longest(names, *lines, fillvalue="")
    ]
    fits = sum(widths) + len(_GAP) * (len(widths) - 1) <= screen.width
    rest = lines[1:] if fits and len(lines) > _MAX_RICH_ROWS else []
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, right, width in zip(names, to_right, widths, strict=False):
        # A padded heading sets the width. Older versions of rich widen an edge's `min_width`.
        heading = _padded([name], width, right)[0] if rest else name
        table.add_column(heading, justify="right" if right else "left", overflow="fold")
    for line in lines[: len(lines) - len(rest)]:
        table.add_row(*line)
    screen.print(table)
    if rest:
        columns = map(_padded, zip_longest(*rest, fillvalue=""), widths, to_right)
        print("\n".join(map(_GAP.join, zip(*columns, strict=True))))


def _measure_for(cells: Sequence[str]) -> Callable[[str], int]:
    """The quickest way to the width of each of these on the screen."""
    from rich.cells import cell_len

    return len if "".join(cells).isascii() else cell_len


def _padded(cells: Sequence[str], width: int, to_right: bool) -> list[str]:
    pad, measure = str.rjust if to_right else str.ljust, _measure_for(cells)
    return [pad(cell, width + len(cell) - measure(cell)) for cell in cells]


def hand_text(hand: BestHand | None, game: Game) -> str:
    """In Omaha, which two hole cards play is worth saying."""
    if hand is None:
        return "No low"
    return f"{hand} ({spaced(hand.hole_cards)} play)" if game.two_must_play else str(hand)
