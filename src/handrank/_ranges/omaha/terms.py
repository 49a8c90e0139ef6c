"""The terms of an Omaha range, such as ``AA**ds``, and the combos that they stand for."""

import re
from collections.abc import Callable
from itertools import count, permutations, takewhile

from handrank._cards import CARD_NAMES, SUIT_LETTERS, Card
from handrank._errors import RangeError, quote
from handrank._ranges.store import ComboStore, Draft, Pattern
from handrank._support import lazy_pattern

from ..combos import ACE
from ..letters import CARD, NUMBER, RANK, RANK_OF
from ..notation import Combos, Notation, read_store
from ..saved import Table
from .monker import MONKER_TERM, is_monker_hand, monker_combos
from .slices import Ordering, slice_store

MIN_CARDS, _MAX_CARDS = 4, 6
_MAX_SLICES = 100
_ROWS_MEASURED = 200

_END = r"(?![0-9a-z*?])"
_SLOT = lazy_pattern(rf"{CARD}|{RANK}|[*x]|\?\?")
# For lower-case text. Single cards with spaces between are one hand.
_TERM = lazy_pattern(
    rf"""
      (?:random|any){_END}
    | (?:(?P<start>{NUMBER})%?[ ]*-[ ]*)?(?P<stop>{NUMBER})[ ]?%(?P<six_handed>[ ]?6h{_END})?
    | (?P<monker>{MONKER_TERM})
    | (?P<pair>{RANK})(?P=pair)[*x]*(?:\+|-(?:(?P<end_pair>{RANK})(?P=end_pair))?)[*x]*
      (?P<pair_shape>ds|ss|r)?{_END}
    | (?P<spaced>{CARD}(?:[ ]+{CARD}{_END}){{1,9}})
    | (?P<slots>(?:{_SLOT.pattern}){{1,9}}?)(?P<shape>ds|ss|r)?{_END}
    """,
    re.VERBOSE | re.ASCII,
)
_FORMS = "an Omaha hand or pattern, such as AsAhKsKh, AsAh, AA**, QQ+ or AAKKds"
_SPACES = lazy_pattern(r"[ \t]+")
_PAIR_AFTER_A_GAP = lazy_pattern(rf"\s+({RANK})\1")
_LIST_MARKS = lazy_pattern(r"[\s,;'\"]+")
_WILD = ("*", "x", "??")
# The bits of each card, and of each two, by their text.
_MASKS = {name: 1 << card for card, name in enumerate(CARD_NAMES)}
_MASKS |= {one + other: _MASKS[one] | _MASKS[other] for one, other in permutations(_MASKS, 2)}


def read_omaha(
    source: str | Table, size: int, ordering: Ordering | None = None, game: str = "omaha"
) -> ComboStore:
    slices = count(1)

    def expand(term: re.Match[str]) -> Combos:
        if term["monker"]:
            return monker_combos(term["monker"], size)
        if term["pair"]:
            return _pairs(term, size)
        if not term["stop"]:
            return _combos_of(term, size)
        if next(slices) > _MAX_SLICES:
            raise RangeError(f"a range is limited to {_MAX_SLICES} slices")
        ends = float(term["start"] or 0), float(term["stop"])
        return slice_store(game, size, *ends, bool(term["six_handed"]), ordering)

    def whole_hand(word: str) -> tuple[int, ...]:
        return _whole_hand(word) if len(word) == 2 * size else ()

    def monker_class(word: str) -> tuple[int, ...]:
        """In MonkerSolver's tables, a hand with no brackets has four suits."""
        try:
            if is_rng or is_monker_hand(word):
                return whole_hand(word) or tuple(monker_combos(word, size))
            return whole_hand(word)
        except RangeError as error:
            raise RangeError(f"cannot read {quote(word)}: {error}") from None

    is_rng = isinstance(source, Table) and source.is_rng
    has_brackets = isinstance(source, Table) and "(" in "".join(source.hands)
    return _read(source, expand, monker_class if is_rng or has_brackets else whole_hand, size)


def omaha_size(source: str | Table) -> int:
    """How many cards the hands of an Omaha range have: as many as its longest term, or four."""
    lengths = {MIN_CARDS}

    def measure(term: re.Match[str]) -> tuple[int]:
        lengths.add(len(_slots_of(term)))
        return (1,)

    def measure_whole_hand(word: str) -> tuple[int, ...]:
        if len(word) < 2 * MIN_CARDS or not _whole_hand(word):
            return ()
        lengths.add(len(word) // 2)
        return (1,)

    if isinstance(source, Table):  # Reading it finds any faults.
        terms = (
            term for cell in source.hands[:_ROWS_MEASURED] for term in _TERM.finditer(cell.lower())
        )
        lengths.update(len(_slots_of(term)) for term in terms)
    else:
        _read(source, measure, measure_whole_hand, 1)
    return min(max(lengths), _MAX_CARDS)


def _read(
    source: str | Table,
    expand: Callable[[re.Match[str]], Combos],
    look_up: Callable[[str], tuple[int, ...]],
    size: int,
) -> ComboStore:
    previous = None

    def checked(term: re.Match[str]) -> Combos:
        nonlocal previous
        _refuse_ambiguous(term, previous if previous and previous.string is term.string else None)
        previous = term
        return expand(term)

    return read_store(source, Notation(_TERM, checked, look_up, _FORMS, size, is_omaha=True))


def _whole_hand(word: str) -> tuple[int, ...]:
    """Return the one combo of a word that is nothing but different cards, as usually written."""
    combo = _MASKS.get(word[:4], 0) | _MASKS.get(word[4:8], 0) | _MASKS.get(word[8:], 0)
    return (combo,) if len(word) == 2 * combo.bit_count() else ()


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
    bare = list(takewhile(lambda slot: slot[-1] not in SUIT_LETTERS, slots))
    rest = [slot for slot in slots[len(bare) :] if slot not in _WILD]
    only_spades = rest and not any(slot[-1] in "cdh" for slot in rest)
    if only_spades and bare and bare[-1] in RANK_OF:
        _refuse_suited_or_spade([slot for slot in bare if slot not in _WILD], rest, len(slots))


def _refuse_suited_or_spade(bare: list[str], rest: list[str], size: int) -> None:
    spade, *after = rest
    ranks, after = [*bare, spade[:-1]], [slot.rstrip("s") for slot in after]
    if len(ranks) < MIN_CARDS and len(set(ranks)) == len(ranks):
        in_each_suit = ([rank + suit for rank in ranks] + after for suit in SUIT_LETTERS)
        suited = ",".join(_pattern(cards, size) for cards in in_each_suit) + " for suited"
    else:
        plain = _pattern(ranks + after, size)
        suited = f"{plain}ss or {plain}ds for single- or double-suited"
    raise RangeError(
        f"the s could mean suited, or a spade. Write {suited}, or the spade first: "
        f"{_pattern([spade, *bare, *rest[1:]], size)}"
    )


def _pairs(term: re.Match[str], size: int) -> ComboStore:
    """The hands with a pair from a span, such as ``QQ+`` or ``JJ-88``."""
    end = RANK_OF[term["end_pair"]] if term["end_pair"] else ACE if "+" in term[0] else 0
    if term[0].endswith("-") and _PAIR_AFTER_A_GAP.match(term.string, term.end()):
        raise RangeError("close the gap after the dash for a span, or put a comma there")
    low, high = sorted((RANK_OF[term["pair"]], end))
    draft = Draft(size)
    for rank in range(low, high + 1):
        draft.put(Pattern(size, 0, (rank, rank), term["pair_shape"] or ""))
    return draft.to_store()


def _pattern(named: list[str], size: int = MIN_CARDS) -> str:
    return "".join(map(str.capitalize, named)) + "*" * (max(size, MIN_CARDS) - len(named))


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
