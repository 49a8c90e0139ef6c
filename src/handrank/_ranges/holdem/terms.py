"""The terms of a hold'em range, such as ``A5s-A2s``, and the combos that they stand for."""

import re
from collections.abc import Iterable
from functools import lru_cache, partial

from handrank._cards import Card
from handrank._errors import RangeError
from handrank._ranges.store import ComboStore
from handrank._support import lazy_pattern

from ..combos import ACE, ALL_COMBOS, CLASS_COMBOS, HandClass
from ..letters import CARD, NUMBER, RANK, RANK_OF
from ..notation import Notation, PlainCombos
from .strength import slice_of_classes

# A dash with a space only after it ends a term ("88- AK"); any other dash joins two.
_DASH = r"(?:[ \t]+-[ \t]*|-)"
# For lower-case text.
_TERM = lazy_pattern(
    rf"""
      (?:(?P<start>{NUMBER})%?{_DASH})?(?P<stop>{NUMBER})[ ]?%
    | (?P<everything>random|any(?:[ ]+two(?:[ ]+cards)?)?|xx|\*\*?)
    | (?P<card>{CARD})[ \t]*(?P<other_card>{CARD})
      (?:{_DASH}(?P<end_card>{CARD})(?P<end_other_card>{CARD})|(?P<rising>\+))?
    | (?P<one>{RANK})(?P<two>{RANK}|x)(?P<suits>[so]?)
      (?:{_DASH}(?P<end_one>{RANK})(?P<end_two>{RANK})(?P<end_suits>[so]?)|(?P<sign>[-+]))?
    """,
    re.VERBOSE | re.ASCII,
)
_FORMS = "a hand, a class of hands or a span"
_CLASS_AFTER_A_GAP = lazy_pattern(rf"\s+({RANK})({RANK})([so]?)(?![0-9a-z])")
_TWO_SPACED_CARDS = lazy_pattern(rf"[ \t]+{CARD}[ \t]+{CARD}")
_BELOW_SIX = (1 << 16) - 1
_WORDS_REMEMBERED = 4096
_NOTATIONS_REMEMBERED = 32


@lru_cache(_NOTATIONS_REMEMBERED)
def notation_of(plus: str | None, short_deck: bool, ordering: tuple[str, ...] | None) -> Notation:
    expand = partial(_combos_of, plus=plus, ordering=ordering)
    if short_deck:
        expand = partial(_short_deck_combos_of, plus=plus)

    @lru_cache(_WORDS_REMEMBERED)
    def look_up(word: str) -> PlainCombos:
        # What a slice or a last dash means depends on the text around it.
        term = _TERM.fullmatch(word.lower()) if word.isascii() else None
        if not term or term["stop"] or term["sign"] == "-":
            return ()
        try:
            return ComboStore(dict.fromkeys(expand(term), 1.0), 2)
        except RangeError:  # The reader expands it again, and says where it stands.
            return ()

    return Notation(_TERM, expand, look_up, _FORMS, 2)


def _combos_of(
    term: re.Match[str], plus: str | None, ordering: tuple[str, ...] | None
) -> list[int]:
    if term["one"]:
        return _combos(_classes(term, plus))
    if term["everything"]:
        return ALL_COMBOS
    if term["card"]:
        return _with_suits(term, plus)
    start, stop = sorted((float(term["start"] or 0), float(term["stop"])))
    if stop > 100:
        raise RangeError("a slice runs from 0% to 100%")
    return _combos(slice_of_classes(start, stop, ordering))


def _short_deck_combos_of(term: re.Match[str], plus: str | None) -> list[int]:
    """A term may cover cards that the deck lacks, as ``Ax`` does, but may not name them."""
    if term["stop"]:
        raise RangeError("slices by strength are for the full deck")
    if re.search("[2-5]", term[0]):
        raise RangeError("the short deck has ranks 6 to A")
    return [combo for combo in _combos_of(term, plus, None) if not combo & _BELOW_SIX]


def _with_suits(term: re.Match[str], plus: str | None) -> list[int]:
    """One combo, or a run of them in the same suits, as in ``Ah2h+`` or ``AhKh-AhTh``."""
    ranks, suits = _ranks_and_suits(term["card"], term["other_card"])
    is_spaced = term.end("card") < term.start("other_card")
    if is_spaced and _TWO_SPACED_CARDS.match(term.string, term.end("other_card")):
        raise RangeError("four cards could be one hand or two: put a comma between hands")
    end = ranks
    if term["end_card"]:
        end, end_suits = _ranks_and_suits(term["end_card"], term["end_other_card"])
        if end_suits != suits:
            raise RangeError("both ends of a span need the same suits")
    elif term["rising"]:
        end = _top_of(*ranks, "", plus)
    return [1 << 4 * high + suits[0] | 1 << 4 * low + suits[1] for high, low in _span(ranks, end)]


def _ranks_and_suits(one: str, other: str) -> tuple[tuple[int, int], tuple[int, int]]:
    low, high = sorted((Card(one).id, Card(other).id))
    if low == high:
        raise RangeError(f"{Card(one)} appears twice")
    return (high // 4, low // 4), (high % 4, low % 4)


def _combos(classes: Iterable[HandClass]) -> list[int]:
    combos: list[int] = []
    for hand_class in classes:
        combos += CLASS_COMBOS[hand_class]
    return combos


def _classes(term: re.Match[str], plus: str | None) -> list[HandClass]:
    suits = term["suits"]
    if term["two"] == "x":
        if term["sign"] == "-" or term["end_one"]:
            raise RangeError("x already stands for every other rank")
        rank = RANK_OF[term["one"]]
        ranks = [(max(rank, other), min(rank, other)) for other in range(13) if other != rank]
        if term["sign"]:  # As in push/fold charts: the higher card is this rank or better.
            ranks = [(high, low) for high in range(rank, ACE + 1) for low in range(high)]
    else:
        high, low = _high_and_low(term["one"], term["two"])
        if high == low and suits:
            raise RangeError("a pair takes no s or o")
        if term["end_one"]:
            if term["end_suits"] != suits:
                raise RangeError("both ends of a span need the same s or o")
            ranks = _span((high, low), _high_and_low(term["end_one"], term["end_two"]))
        elif term["sign"] == "+":
            ranks = _span((high, low), _top_of(high, low, suits, plus))
        elif term["sign"] == "-":
            ranks = _span((high, low), (0 if high == low else high, 0))
            after = _CLASS_AFTER_A_GAP.match(term.string, term.end())
            if after and after[3] == suits and _high_and_low(after[1], after[2]) in ranks:
                raise RangeError("close the gap after the dash for a span, or put a comma there")
        else:
            ranks = [(high, low)]
    return [
        HandClass(high, low, kind)
        for high, low in ranks
        for kind in (("",) if high == low else suits or "so")
    ]


def _high_and_low(one: str, two: str) -> tuple[int, int]:
    first, second = RANK_OF[one], RANK_OF[two]
    return (first, second) if first > second else (second, first)


def _top_of(high: int, low: int, suits: str, plus: str | None) -> tuple[int, int]:
    if high == low:
        return ACE, ACE
    if high - low > 1 or high == ACE or plus == "kicker":
        return high, high - 1
    if plus == "connectors":
        return ACE, ACE - 1
    alone = HandClass(high, low, suits)
    raise RangeError(
        f"tools disagree on what it means. Write {alone} for that hand alone, or "
        f"AK{suits}-{alone} for the connectors above it too; or choose with "
        "Range(text, plus='kicker' or 'connectors'), which on the command line is --plus"
    )


def _span(one: tuple[int, int], other: tuple[int, int]) -> list[tuple[int, int]]:
    (high, low), (top_high, top_low) = sorted((one, other))
    if top_high - top_low == high - low:
        return [(high + step, low + step) for step in range(top_low - low + 1)]
    if top_high == high and top_low < high:
        return [(high, kicker) for kicker in range(low, top_low + 1)]
    raise RangeError("a span's ends must be pairs, share their high card, or have the same gap")
