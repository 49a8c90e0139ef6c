"""Reads the commonest hold'em ranges by looking their terms up, which is many times quicker.

It takes only words that mean the same whatever stands beside them. Any other text, valid or not,
goes whole to the full reader in notation.py, which gives every error.
"""

import re
from functools import cache

from handrank._errors import RangeError
from handrank._ranking import CARD_IDS, RANK_LETTERS

from ..combos import ACE, ALL_COMBOS, CLASS_COMBOS, Weights
from .terms import TERM, combos_of

# Too short to reach the full reader's limits, even if it repeats "random".
_MAX_TEXT_LENGTH = 50_000
_WEIGHT = re.compile(r"1(?:\.0+)?|0\.0{0,20}[1-9][0-9]*")
_CARD_BITS = {name: 1 << card for name, card in CARD_IDS.items()}

_Combos = tuple[int, ...]


def read_plain(text: str) -> Weights | None:
    """The weights, for text such as ``22+, A5s-A2s, AKo:0.5, AsKs``; or else ``None``."""
    if len(text) > _MAX_TEXT_LENGTH or not text.isascii():
        return None
    words = text.replace(": ", ":").replace(",", " ").split()
    return _weighted(words) if ":" in text else _unweighted(words)


def _unweighted(words: list[str]) -> Weights | None:
    table = _table()
    every: list[int] = []
    for word in words:
        if not (combos := table.get(word) or _combo_or_span(word)):
            return None
        every += combos
    return dict.fromkeys(every, 1.0)


def _weighted(words: list[str]) -> Weights | None:
    table = _table()
    weights = {}
    for word in words:
        term, colon, number = word.partition(":")
        combos = table.get(term) or _combo_or_span(term)
        if not combos or (colon and not _WEIGHT.fullmatch(number)):
            return None
        weight = float(number) if colon else 1.0
        for combo in combos:
            weights[combo] = weight
    return weights


def _combo_or_span(word: str) -> _Combos:
    """Read one combo or a span such as ``A5s-A2s``, of which there are too many for a table."""
    first, second = _CARD_BITS.get(word[:2]), _CARD_BITS.get(word[2:])
    if first and second and first != second:
        return (first | second,)
    term = TERM.match(word.lower())
    if not (term and term["end_one"] and term.end() == len(word)):
        return ()
    try:
        return tuple(combos_of(term, None))
    except RangeError:
        return ()


@cache
def _table() -> dict[str, _Combos]:
    """Each class as it is usually written, alone and with a plus."""
    table = {str(name): combos[::-1] for name, combos in CLASS_COMBOS.items()}
    table["random"] = tuple(ALL_COMBOS)

    def add_pluses(highest_first: list[str]) -> None:
        above: _Combos = ()
        for name in highest_first:
            above = table[f"{name}+"] = table[name] + above

    add_pluses([letter * 2 for letter in reversed(RANK_LETTERS)])
    for high in range(1, ACE + 1):
        names = [RANK_LETTERS[high] + low for low in reversed(RANK_LETTERS[:high])]
        table |= {name: table[f"{name}s"] + table[f"{name}o"] for name in names}
        for suits in ("s", "o", ""):
            add_pluses([name + suits for name in names])
            if high < ACE:  # Tools disagree on T9s+.
                del table[f"{names[0]}{suits}+"]
    return table
