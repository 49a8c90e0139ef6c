"""The table of ``handrank stats``."""

from collections.abc import Sequence

from handrank.formats import PlayerTotals

from .output import console, print_table

# Heading, figure and format. A narrow terminal gets only the first few.
_COLUMNS = (
    ("Player", "player", ""),
    (">Hands", "hands", ","),
    (">Net", "net", "+,.2f"),
    (">bb/100", "bb_per_100", "+,.1f"),
    (">Adj. net", "adjusted_net", "+,.2f"),
    (">VPIP", "vpip", ".0%"),
    (">PFR", "pfr", ".0%"),
    (">3-bet", "three_bet", ".0%"),
    (">Adj. bb/100", "adjusted_bb_per_100", "+,.1f"),
    (">C-bet", "cbet", ".0%"),
    (">AF", "aggression", ".1f"),
    (">WTSD", "went_to_showdown", ".0%"),
    (">W$SD", "won_at_showdown", ".0%"),
)
_LEAST_COLUMNS = 8
_COLUMN_GAP = 3


def _cell(figure: object, form: str) -> str:
    return "-" if figure in (None, "") else format(figure, form if figure else form.lstrip("+"))


def print_totals(rows: Sequence[PlayerTotals], by: str | None = None) -> None:
    whole = all(row.net == int(row.net) for row in rows)
    columns: list[list[str]] = []
    room = console().width + _COLUMN_GAP
    grouping = [(by.replace("-", " ").capitalize(), "group", "")] if by else []
    for heading, name, form in (_COLUMNS[0], *grouping, *_COLUMNS[1:]):
        form = form.replace(".2f", ".0f") if whole and name == "net" else form
        cells = [_cell(getattr(row, name), form) for row in rows]
        room -= max(len(heading.lstrip(">")), *map(len, cells)) + _COLUMN_GAP
        if room < 0 and len(columns) >= _LEAST_COLUMNS:
            break
        columns.append([heading, *cells])
    headings, *lines = zip(*columns, strict=True)
    print_table(headings, lines)
