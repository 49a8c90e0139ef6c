"""Tells rows of hands and weights from a range's text, which has the same separators."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from handrank._errors import RangeError
from handrank._support import lazy_pattern

from ..letters import simplified
from .table import Table, hand_heading, weight_heading

# A comma may be a decimal one among the others, and a space may pad them.
_DELIMITERS = "\t;|, "
_ROWS_EXAMINED = 200
_HAND = lazy_pattern(r"(?:[2-9tjqka*x(]|10)[-+0-9tjqkacdhsoxr*?() ]*|random|any(?: two)?")
_NUMBER = lazy_pattern(r"[-+]?(?:\d+(?:\.\d*|,\d+)?|\.\d+)(?:e[-+]?\d+)? ?%?", re.IGNORECASE)
# Numbers that could be terms of a range.
_CLASSES = lazy_pattern(r"(?:[2-9]|10){1,6}(?:,(?:[2-9]|10){1,6})?")
_MAX_UNNAMED_NUMBERS = 2  # MonkerSolver writes a weight and an EV.
_NOTE = lazy_pattern(r"(?!random|any)[^:@]*[bfgilmnpuvw]", re.IGNORECASE)
_RANK_OR_WILD = lazy_pattern(r"[\d*]|\b[tjqkax][\dtjqkaxcdhs]{1,11}o?\b")
_STARTS_AS_TERM = lazy_pattern(r"\W*(?:(?:[2-9tjqka][cdhs]?){2,6}[so]?|random|any)\b")
_TOTALS = ("Total", "total", "TOTAL", "Sum", "sum")

_Row = tuple[int, list[str]]


class _Layout(NamedTuple):
    delimiter: str
    first_line: int
    header: list[str]
    hands: int
    weights: int | None


def table_of_columns(text: str, *, is_csv: bool) -> Table | None:
    """Return the table, or ``None`` if the text is not one. ``is_csv`` goes by a file's name."""
    lines = text.splitlines()
    start = list(islice(filter(str.strip, lines), _ROWS_EXAMINED))
    delimiters = [mark for mark in _DELIMITERS if any(mark in line for line in start)]
    for delimiter in [*delimiters, ","]:
        if layout := _layout(lines, delimiter, is_csv):
            return _table(lines, layout)
    return None


def _rows(lines: list[str], delimiter: str) -> Iterator[_Row]:
    """Yield each row that has a cell filled, with its line's number."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for row in reader:
        cells = list(map(str.strip, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield reader.line_num, cells


def _is_hand(cell: str) -> bool:
    return bool(_HAND.fullmatch(simplified(cell)[0]))


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_title(cells: list[str]) -> bool:
    """Say whether a row above a table is words, so that no hands are lost by leaving it out."""
    text = simplified(" ".join(cells))[0].strip()
    has_words = bool(_NOTE.match(text.replace(":", " "))) or not _RANK_OR_WILD.search(text)
    return has_words and not _STARTS_AS_TERM.match(text)


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _layout(lines: list[str], delimiter: str, is_csv: bool) -> _Layout | None:
    try:
        rows = list(islice(_rows(lines, delimiter), _ROWS_EXAMINED))
    except csv.Error:  # Its quotes or its lengths are not those of cells.
        return None
    for index, (line, cells) in enumerate(rows[:-1]):
        hands = hand_heading(cells)
        if hands is not None and _is_hand(_cell(rows[index + 1][1], hands)):
            if not all(_is_title(above) for _, above in rows[:index]):
                break
            return _Layout(delimiter, line + 1, cells, hands, weight_heading(cells, hands))
    return _unnamed_layout(rows, lines, delimiter, is_csv)


def _unnamed_layout(
    rows: list[_Row], lines: list[str], delimiter: str, is_csv: bool
) -> _Layout | None:
    """Find the columns by what they hold, where no heading that we know names the hands."""
    found = [(line, cells, at) for line, cells in rows if (at := _hand_among_numbers(cells)) >= 0]
    if not found:
        return None
    hands = Counter(at for _, _, at in found).most_common(1)[0][0]
    weighted = [(line, cells) for line, cells, at in found if at == hands]
    width = max(len(cells) for _, cells in weighted)
    weights = hands + 1 if width > hands + 1 else hands - 1
    sure = [cell for _, cells in weighted if not _CLASSES.fullmatch(cell := _cell(cells, weights))]
    if not (is_csv and len(weighted) == len(rows) > 1):
        if not sure:
            return None
        # One percentage among terms is a slice or a chart's label, unless it stands as a row would.
        if len(weighted) == 1 and sure[0].endswith("%"):
            goes_on = lines[weighted[0][0] - 1].rstrip().endswith(delimiter)
            lone = sum(len(cells) == 1 and _is_hand(cells[0]) for _, cells in rows)
            if weights < hands or not (is_csv or (0 < lone == len(rows) - 1 and not goes_on)):
                return None
    first = next(
        index
        for index, (_, cells) in enumerate(rows)
        if not _is_title(cells)
        or _is_hand(_cell(cells, hands))
        or _is_number(_cell(cells, weights))
    )
    header = rows[first - 1][1] if first and len(rows[first - 1][1]) >= width else []
    if header:
        weights = weight_heading(header, hands) or (weights if weights > hands else 0)
    elif width - hands - 1 > _MAX_UNNAMED_NUMBERS:
        raise RangeError("which column holds the weights? Add a header that names it 'weight'")
    return _Layout(delimiter, rows[first - 1][0] + 1 if first else 1, header, hands, weights)


def _hand_among_numbers(cells: list[str]) -> int:
    """Return the column of a row's hand, if it has only numbers and notes beside it; or -1."""
    filled = [at for at, cell in enumerate(cells) if cell and not (at > 1 and _NOTE.match(cell))]
    if len(filled) < 2:
        return -1
    words = [at for at in filled if not _is_number(cells[at])]
    hand = words[0] if words else filled[0]
    return hand if len(words) < 2 and _is_hand(cells[hand]) else -1


def _table(lines: list[str], layout: _Layout) -> Table:
    header, column = layout.header, layout.weights
    hands, weights, numbers = [], [], []
    widths: dict[int, _Row] = {}
    try:
        for line, cells in _rows(lines, layout.delimiter):
            if line >= layout.first_line and cells != header and cells[0] not in _TOTALS:
                hands.append(_cell(cells, layout.hands))
                weights.append("1" if column is None else _cell(cells, column))
                numbers.append(line)
                widths.setdefault(len(cells), (line, cells))
    except csv.Error as error:
        raise RangeError(f"cannot read the table after line {numbers[-1]}: {error}") from None
    table = Table(hands, weights, numbers, "" if column is None else _cell(header, column))
    _refuse_split_cells(widths, layout, table)
    return table


def _refuse_split_cells(widths: dict[int, _Row], layout: _Layout, table: Table) -> None:
    """A decimal comma, as in ``AKs,0,5``, makes a row too wide and leaves a whole number."""
    for width, (line, cells) in widths.items():
        if layout.header:
            is_split = width > len(layout.header)
        else:
            whole, decimals = (_cell(cells, (layout.weights or 0) + at) for at in (0, 1))
            stands_out = width > min(widths) or not any(table.weights)
            could_be = layout.delimiter == "," and whole.isdigit() and whole not in ("1", "100")
            is_split = stands_out and could_be and decimals.strip("0%").isdigit()
        if is_split:
            raise RangeError(
                f"line {line} has too many cells: write decimals with a point, as in 0.5, "
                "and give every column a heading"
            )
