"""Tables for people and JSON for programs."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from handrank._core import Card, Game
from handrank._ranking import BestHand

if TYPE_CHECKING:
    from rich.console import Console

_UNLIMITED_WIDTH = 10_000
_MAX_LABEL_LENGTH = 36


def printable(text: str) -> str:
    """Escape whatever a terminal would obey rather than show."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def short_label(word: str) -> str:
    return word if len(word) <= _MAX_LABEL_LENGTH else f"{word[: _MAX_LABEL_LENGTH - 3]}..."


def spaced(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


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

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(
            printable(heading.lstrip(">")),
            justify="right" if heading.startswith(">") else "left",
            overflow="fold",
        )
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    console().print(table)


def hand_text(hand: BestHand | None, game: Game) -> str:
    """In Omaha, which two hole cards play is worth saying."""
    if hand is None:
        return "No low"
    return f"{hand} ({spaced(hand.hole_cards)} play)" if game.two_must_play else str(hand)
