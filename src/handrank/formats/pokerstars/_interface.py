"""PokerStars' entry in the registry of formats."""

import re

from .._text import Format
from ._checked_writing import write_pokerstars
from ._splitting import is_header, split_pokerstars

_FRESH_START = re.compile(
    rb"\n(?:\xef\xbb\xbf)?((?:Coin)?Poker[A-Za-z ]{1,30}#[^\r\n]{1,500}+)(?<! is the button)[\r\n]"
)

POKERSTARS = Format(
    "PokerStars",
    is_header,
    split_pokerstars,
    write_pokerstars,
    write_pokerstars,
    _FRESH_START,
    after_preamble=True,
)
