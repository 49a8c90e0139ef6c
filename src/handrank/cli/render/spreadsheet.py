"""CSV that a spreadsheet shows and does not run."""

import csv
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal

from handrank.table._interface import plain_text

from ..writing import whole_file
from .output import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(path: str, rows: Sequence[Mapping[str, object]]) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    with whole_file(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(rows[0])
        writer.writerows(map(_cell, row.values()) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, Decimal):
        return plain_text(value)
    if not isinstance(value, str):
        return value
    # Where the list separator is a semicolon, each piece could become a cell of its own.
    return ";".join(map(_as_text, printable(value).split(";")))


def _as_text(text: str) -> str:
    start = unicodedata.normalize("NFKC", text).lstrip(' "')
    return f"'{text}" if start.startswith(_FORMULA_STARTS) else text
