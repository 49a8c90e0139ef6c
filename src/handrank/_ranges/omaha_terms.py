"""Terms of an Omaha range, such as ``AA**ds``: reading them, and writing them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from .._core.cards import Card
from .._errors import RangeError
from .combos import RANK_LETTERS, cards_of, combo_text
from .holdem_terms import CARD, RANK, RANK_OF

FEWEST_CARDS, MOST_CARDS = 4, 6
MOST_COMBOS = 2_000_000

_END = r"(?![0-9a-z*?])"
_SLOT = re.compile(rf"{CARD}|{RANK}|[*x]|\?\?")
# For lower-case text. Single cards with spaces between are one hand.
TERM = re.compile(
    rf"""
      (?:random|any){_END}
    | (?P<spaced>{CARD}(?:[ ]+{CARD}{_END}){{1,9}})
    | (?P<slots>(?:{_SLOT.pattern}){{1,9}}?)(?P<shape>ds|ss|r)?{_END}
    """,
    re.VERBOSE | re.ASCII,
)
FORMS = "an Omaha hand or pattern, such as AsAhKsKh, AsAh, AA** or AAKKds"
_SPACES = re.compile(r"[ \t]+")
_LIST_MARKS = re.compile(r"[\s,;'\"]+")
_WILD = ("*", "x", "??")
_CLUBS = sum(1 << 4 * rank for rank in range(13))
_SHAPES = ("r", "ss", "ds", "ds")  # by the number of suits held twice or more


def slots_of(term: re.Match[str]) -> list[str]:
    return _SLOT.findall(term["spaced"] or term["slots"] or "")


def refuse_ambiguous(term: re.Match[str], previous: re.Match[str] | None) -> None:
    """Each of these reads as a range, but seldom the one that was meant."""
    slots = slots_of(term)
    if previous and (gap := term.string[previous.end() : term.start()]):
        sizes = len(slots_of(previous)), len(slots)
        short = any(0 < size < FEWEST_CARDS for size in sizes)
        if (short and _SPACES.fullmatch(gap)) or (sizes == (1, 1) and _LIST_MARKS.fullmatch(gap)):
            raise RangeError(
                "this could be one hand or several. Write one hand without gaps, as in AsAhKsKh "
                "or AsAh**, and several in full with commas, as in AsAh**,KsKh** or As***,Ah***"
            )
    if "x" in slots and any(slot not in _WILD for slot in slots[slots.index("x") :]):
        named = [slot for slot in slots if slot not in _WILD]
        raise RangeError(
            "x is a suit in some tools, and a wild card here. "
            f"Write {_pattern(named)} for any suits, or name the suits"
        )
    bare = slots[:-1]
    if bare and all(s in RANK_OF for s in bare) and slots[-1][-1] == "s" and not term["shape"]:
        ranks = _pattern([*bare, slots[-1][:-1]])
        raise RangeError(
            f"the s could mean suited, or a spade. Write {ranks}ss or {ranks}ds for single- or "
            f"double-suited, or the spade first: {_pattern([slots[-1], *bare])}"
        )


def _pattern(named: list[str]) -> str:
    return "".join(map(str.capitalize, named)) + "*" * (FEWEST_CARDS - len(named))


def combos_of(term: re.Match[str], size: int) -> list[int]:
    """A term shorter than four cards is filled up with wild ones."""
    slots = slots_of(term)
    if len(slots) > MOST_CARDS:
        raise RangeError(
            f"an Omaha hand has {FEWEST_CARDS} to {MOST_CARDS} cards, not {len(slots)}"
        )
    if len(slots) >= FEWEST_CARDS and len(slots) != size:
        raise RangeError(f"it has {len(slots)} cards, but the other hands have {size}")
    fixed, ranks = 0, []
    for slot in slots:
        if slot[-1] in "cdhs":
            card = Card(slot)
            if fixed >> card.id & 1:
                raise RangeError(f"{card} appears twice")
            fixed |= 1 << card.id
            ranks.append(card.rank - 2)
        elif slot in RANK_OF:
            ranks.append(RANK_OF[slot])
    if fixed.bit_count() == size and not term["shape"]:
        return [fixed]

    wild = combinations_with_replacement(range(13), size - len(ranks))
    patterns = [_suit_choices((*ranks, *more), fixed) for more in wild]
    if sum(prod(map(len, choices)) for choices in patterns) > MOST_COMBOS:
        raise RangeError(f"it has over {MOST_COMBOS:,} combos: name more cards, as in AsAh")
    combos = [combo for choices in patterns for combo in _joined(choices)]
    if term["shape"]:
        combos = [combo for combo in combos if _shape(combo) == term["shape"]]
    if not combos:
        raise RangeError("no hand is like that")
    return combos


def _suit_choices(ranks: Iterable[int], fixed: int) -> list[list[int]]:
    return [
        _of_one_rank(rank, count, fixed & 15 << 4 * rank) for rank, count in Counter(ranks).items()
    ]


@cache
def _of_one_rank(rank: int, count: int, including: int) -> list[int]:
    masks = map(sum, combinations([1 << 4 * rank + suit for suit in range(4)], count))
    return [mask for mask in masks if mask & including == including]


def _joined(choices: list[list[int]]) -> list[int]:
    combos = [0]
    for masks in choices:
        combos = [combo | mask for combo in combos for mask in masks]
    return combos


def _shape(combo: int) -> str:
    return _SHAPES[sum((combo >> suit & _CLUBS).bit_count() > 1 for suit in range(4))]


def omaha_terms(combos: set[int]) -> list[str]:
    """A term for each pattern of ranks, or shape of one, that is whole; else the cards."""
    size = next(iter(combos)).bit_count()
    if len(combos) == comb(52, size):
        return ["*" * size]
    by_ranks = defaultdict(set)
    for combo in combos:
        by_ranks[tuple(card.rank - 2 for card in cards_of(combo))].add(combo)
    terms = []
    for ranks in sorted(by_ranks, reverse=True):
        name, held = "".join(RANK_LETTERS[rank] for rank in ranks), by_ranks[ranks]
        whole = _joined(_suit_choices(ranks, 0))
        if len(held) == len(whole):
            terms.append(name)
            continue
        for shape in ("ds", "ss", "r"):
            alike = {combo for combo in whole if _shape(combo) == shape}
            if alike and alike <= held:
                terms.append(name + shape)
                held -= alike
        terms += map(combo_text, sorted(held, reverse=True))
    return terms
