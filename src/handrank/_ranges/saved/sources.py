"""Finds which of the saved forms a file or a text has."""

import os

from handrank._errors import RangeError
from handrank._support import lazy_pattern, numbered_lines

from .columns import table_of_columns
from .rng import is_rng, table_of_rng
from .structures import source_of_json
from .table import Table

_MAX_FILE_LENGTH = 100_000_000
# A quote, a letter of a heading, or a number that is neither a class nor a weight after a colon.
_SIGN_OF_TABLE = lazy_pattern(r'["%|lmnrLMNR]|[01.](?<![:.\d].)(?<!: .)|[2-9](?<![:.\d].)[01.]')
_JSON = lazy_pattern(r'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*"))')
_BEFORE_COMMENT = lazy_pattern(r'(?:[^"#]+|"[^"]*"?)*')
_CELL_GAP = lazy_pattern(r"[\s,;\"']+")
_PERCENT = lazy_pattern(r"[\d.]+%")
# Lines such as AA,75. A pair, as in AA,99, is taken for a hand.
_ROWS_ENDING_IN_CLASSES = lazy_pattern(
    r"\s*+(?:[^\s,;]++[,;\t ] *[2-9]{2} *+(?:[\r\n]\s*+|\Z)){2,}+"
)
_ENDS_UNPAIRED = lazy_pattern(r"([2-9])(?!\1)[2-9] *(?:[\r\n]|\Z)")


def file_text(path: str) -> str:
    """Return a file's text without its ``#`` comments."""
    lines, length = [], 0
    with open(path, "rb") as file:
        for _, line in numbered_lines(file, path, _MAX_FILE_LENGTH):
            kept = _BEFORE_COMMENT.match(line) if "#" in line else None
            lines.append(kept[0] if kept else line)
            length += len(line) + 1
            if length > _MAX_FILE_LENGTH:
                raise RangeError(f"a file is limited to {_MAX_FILE_LENGTH:,} characters")
    return "\n".join(lines)


def source_of_file(path: str) -> str | Table:
    is_csv = os.path.splitext(path)[1].lower() in (".csv", ".tsv")
    return source_of_text(file_text(path), is_csv=is_csv)


def source_of_text(text: str, *, is_csv: bool = False) -> str | Table:
    """Return the table that a text holds, or else the text of the range's terms."""
    has_lines = is_csv or "\n" in text or "\r" in text
    could_be_table = is_csv or ((has_lines or '"' in text) and _SIGN_OF_TABLE.search(text, 0, 5000))
    if could_be_table and len(text) <= _MAX_FILE_LENGTH:
        plain = text.replace("\ufeff", "")
        if _JSON.match(plain):
            return source_of_json(plain)
        if is_rng(plain):
            return table_of_rng(plain)
        if has_lines and (table := table_of_columns(plain, is_csv=is_csv)):
            return table
    if has_lines and _ROWS_ENDING_IN_CLASSES.fullmatch(text) and _ENDS_UNPAIRED.search(text):
        raise RangeError(
            "the number that ends each line could be a weight or a class of hands. For weights, "
            "write each as a percentage, such as 75%; for classes, put all the terms on one line"
        )
    if "%" in text and text.count("%") > 1:
        _refuse_percentages_by_turns(text)
    return text


def _refuse_percentages_by_turns(text: str) -> None:
    """A table that runs across the page, or has lost its hands, would read as slices."""
    cells = list(filter(None, _CELL_GAP.split(text)))
    percents = sum(bool(_PERCENT.fullmatch(cell)) for cell in cells)
    if percents != text.count("%") or "!" in text:
        return
    if 2 * percents == len(cells) or (percents == len(cells) and "\n" in text.strip()):
        raise RangeError(
            "each percentage could be a hand's weight or a slice. For weights, write AKs@50, or "
            "give each hand and its weight a line; for slices, keep only the widest"
        )
