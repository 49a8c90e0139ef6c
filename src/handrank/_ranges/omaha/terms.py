"""The terms of an Omaha range, such as ``AA**ds``, and the combos that they stand for."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, islice

from handrank._core import Card
from handrank._core.ranges import ComboStore, Pattern
from handrank._errors import RangeError
from handrank._ranking import SUIT_LETTERS

from ..doubts import Doubts
from ..notation import CARD, MAX_TEXT_LENGTH, NUMBER, RANK, RANK_OF, Expand, read_store
from ..rng_files import is_rng
from .monker import MONKER_TERM, monker_combos, read_rng, rng_size
from .plain import read_whole_hands
from .slices import Ordering, slice_bits

MIN_CARDS, _MAX_CARDS = 4, 6
_MAX_SLICES = 100

_END = r"(?![0-9a-z*?])"
_SLOT = re.compile(rf"{CARD}|{RANK}|[*x]|\?\?")
# For lower-case text. Single cards with spaces between are one hand.
_TERM = re.compile(
    rf"""
      (?:random|any){_END}
    | (?:(?P<start>{NUMBER})%?[ ]*-[ ]*)?(?P<stop>{NUMBER})[ ]?%(?P<six_handed>[ ]?6h{_END})?
    | (?P<monker>{MONKER_TERM})
    | (?P<spaced>{CARD}(?:[ ]+{CARD}{_END}){{1,9}})
    | (?P<slots>(?:{_SLOT.pattern}){{1,9}}?)(?P<shape>ds|ss|r)?{_END}
    """,
    re.VERBOSE | re.ASCII,
)
_FORMS = "an Omaha hand or pattern, such as AsAhKsKh, AsAh, AA** or AAKKds"
_SPACES = re.compile(r"[ \t]+")
_LIST_MARKS = re.compile(r"[\s,;'\"]+")
_WILD = ("*", "x", "??")


def read_omaha(
    text: str, size: int, ordering: Ordering | None = None, game: str = "omaha"
) -> tuple[ComboStore, str]:
    """The weights, and a warning to give if other tools read the text differently."""
    if is_rng(text):
        return ComboStore(read_rng(text, size), size), ""
    if (whole := read_whole_hands(text)) and whole[1] == size:
        return ComboStore(*whole), ""
    if isinstance(ordering, Iterator):  # Each slice goes through it.
        ordering = list(islice(ordering, MAX_TEXT_LENGTH))
    slices = count(1)

    def expand(term: re.Match[str]) -> Iterable[int] | Pattern:
        if term["monker"]:
            return monker_combos(term["monker"], size)
        if not term["stop"]:
            return _combos_of(term, size)
        if next(slices) > _MAX_SLICES:
            raise RangeError(f"a range is limited to {_MAX_SLICES} slices")
        ends = float(term["start"] or 0), float(term["stop"])
        bits = slice_bits(game, size, *ends, bool(term["six_handed"]), ordering)
        return ComboStore.from_bits(bits, size)

    doubts = Doubts()
    weights = _read(text, expand, size, doubts)
    return weights, doubts.message(weights)


def omaha_size(text: str) -> int:
    """How many cards the hands of an Omaha range have: as many as its longest term, or four."""
    if is_rng(text):
        return rng_size(text)
    if whole := read_whole_hands(text):
        return whole[1]
    lengths = {MIN_CARDS}

    def measure(term: re.Match[str]) -> tuple[int]:
        lengths.add(len(_slots_of(term)))
        return (1,)

    _read(text, measure, 1, Doubts())
    return min(max(lengths), _MAX_CARDS)


def _read(text: str, expand: Expand, size: int, doubts: Doubts) -> ComboStore:
    previous = None

    def checked(term: re.Match[str]) -> Iterable[int] | Pattern:
        nonlocal previous
        _refuse_ambiguous(term, previous)
        previous = term
        return expand(term)

    return read_store(text, _TERM, checked, _FORMS, size, doubts)


def _slots_of(term: re.Match[str]) -> list[str]:
    return _SLOT.findall(term["spaced"] or term["slots"] or term["monker"] or "")


def _refuse_ambiguous(term: re.Match[str], previous: re.Match[str] | None) -> None:
    """Each of these reads as a range, but seldom the one that was meant."""
    slots = _slots_of(term)
    if previous and (gap := term.string[previous.end() : term.start()]):
        sizes = len(_slots_of(previous)), len(slots)
        short = any(0 < size < MIN_CARDS for size in sizes)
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
    return "".join(map(str.capitalize, named)) + "*" * (MIN_CARDS - len(named))


def _combos_of(term: re.Match[str], size: int) -> list[int] | Pattern:
    """A term shorter than four cards is filled up with wild ones."""
    slots = _slots_of(term)
    if len(slots) > _MAX_CARDS:
        raise RangeError(f"an Omaha hand has {MIN_CARDS} to {_MAX_CARDS} cards, not {len(slots)}")
    if len(slots) >= MIN_CARDS and len(slots) != size:
        raise RangeError(f"it has {len(slots)} cards, but the other hands have {size}")
    fixed, ranks = 0, []
    for slot in slots:
        if slot[-1] in SUIT_LETTERS:
            card = Card(slot)
            if fixed >> card.id & 1:
                raise RangeError(f"{card} appears twice")
            fixed |= 1 << card.id
        elif slot in RANK_OF:
            ranks.append(RANK_OF[slot])
    if fixed.bit_count() == size and not term["shape"]:
        return [fixed]

    pattern = Pattern(size, fixed, ranks, term["shape"] or "")
    if not pattern:
        raise RangeError("no hand is like that")
    return pattern
