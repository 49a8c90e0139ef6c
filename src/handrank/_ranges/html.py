"""The 13 by 13 grid that a notebook shows."""

from collections.abc import Callable

from .combos import GRID, HandClass

_CELL = (
    "width:2.9em;height:2.5em;padding:0;text-align:center;font:11px sans-serif;"
    "color:#111;border:1px solid #fff;"
)


def html_grid(caption: str, cell: Callable[[HandClass], tuple[str, str]]) -> str:
    """``cell`` gives a class's CSS background and a note to put under its name."""

    def table_cell(hand_class: HandClass) -> str:
        background, note = cell(hand_class)
        label = f"{hand_class}<br>{note}" if note else str(hand_class)
        return f'<td style="{_CELL}background:{background}">{label}</td>'

    rows = "".join(f"<tr>{''.join(map(table_cell, row))}</tr>" for row in GRID)
    return f'<table style="border-collapse:collapse"><caption>{caption}</caption>{rows}</table>'
