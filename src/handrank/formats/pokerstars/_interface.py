"""PokerStars' entry in the registry of formats."""

from .._text import Format
from ._checked_writing import write_pokerstars
from ._splitting import is_header, split_pokerstars

POKERSTARS = Format(
    "PokerStars",
    is_header,
    split_pokerstars,
    write_pokerstars,
    write_pokerstars,
    after_preamble=True,
)
