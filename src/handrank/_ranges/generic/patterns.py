"""Turns a term into patterns for the compiled matcher, and works out what each will cost."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, product
from math import comb, factorial, perm
from typing import NamedTuple

from handrank._ranking import SUIT_LETTERS

from .terms import SUIT_VARIABLES, Cards, CardSpec, Term

_ALL_RANKS, _ALL_SUITS, _ALL_CLUBS = 0x1FFF, 0xF, 0x1111111111111
# Work is counted in steps of a few nanoseconds: one hand dealt, or one word of a set combined.
SET_STEPS = [200 + comb(52, size) // 128 for size in range(8)]
EXTEND_STEPS = [0, *(SET_STEPS[size + 1] + comb(52, size) for size in range(7))]
"""The work of adding a card to every hand of a set, by the size that results."""
_ASSIGNMENT_STEPS = 8


class Slot(NamedTuple):
    """One card of a pattern: a mask of what it may be, and its variables or ``""``."""

    cards: int
    rank: str
    suit: str


class Pattern(NamedTuple):
    """The arguments of ``HandSet.add_matches``, and the cards to add to its hands afterwards."""

    dealt: list[tuple[int, int, int]]
    variables: list[tuple[bool, int, int]]
    added: list[int]
    steps: int


def patterns_of(term: Term, hand_size: int, deck: int) -> Iterator[Pattern]:
    """Yield a pattern for each choice of the term's items. Wild cards are left out."""
    choices = [_merged(items, deck) for items in term.brackets]
    bracketed = [card for items in term.brackets for item in items for card in item]
    for plain in term.plain:
        ranks, suits = _ALL_RANKS, _ALL_SUITS
        for rank, _ in plain:
            if isinstance(rank, int):
                ranks &= ~(1 << rank)
        for _, suit in chain(plain, bracketed):
            if suit and suit in SUIT_LETTERS:
                suits &= ~(1 << SUIT_LETTERS.index(suit))
        outside = [_slot(card, deck) for card in plain]
        for choice in product(*choices):
            slots = [*outside, *chain.from_iterable(choice)]
            if len(slots) <= hand_size:
                yield _pattern([slot for slot in slots if slot != (deck, "", "")], ranks, suits)


def _slot(card: CardSpec, deck: int) -> Slot:
    rank, suit = card
    if isinstance(rank, int):
        deck, rank = deck & _ALL_SUITS << 4 * rank, ""
    if suit and suit not in SUIT_VARIABLES:
        deck, suit = deck & _ALL_CLUBS << SUIT_LETTERS.index(suit), ""
    return Slot(deck, rank, suit)


def _merged(items: list[Cards], deck: int) -> list[list[Slot]]:
    """Return a bracket's choices, with single cards of the same variables joined into one."""
    singles: dict[tuple[str, str], int] = {}
    longer = []
    for item in items:
        slots = [_slot(card, deck) for card in item]
        if len(slots) > 1:
            longer.append(slots)
        else:
            cards, rank, suit = slots[0]
            singles[rank, suit] = singles.get((rank, suit), 0) | cards
    return longer + [[Slot(cards, *names)] for names, cards in singles.items()]


def _pattern(slots: list[Slot], ranks: int, suits: int) -> Pattern:
    """Deal the cards that have variables, and as many others as are cheaper dealt than added."""
    tied = sorted((s for s in slots if s.rank or s.suit), key=lambda s: (_width(s), s))
    free = sorted((s for s in slots if not s.rank and not s.suit), key=lambda s: (_width(s), s))
    names, variables, assignments = _variables(tied, ranks, suits)
    hands, added = assignments, 0
    for slot, alike in groupby(tied):
        hands *= _ways(slot, len(list(alike)))
    repeats, dealt = 0, list(tied)
    for index, slot in enumerate(free):
        repeats = repeats + 1 if index and slot == free[index - 1] else 1
        more = hands * max(_width(slot) - repeats + 1, 1) // repeats
        if more > hands and more > EXTEND_STEPS[len(slots)]:
            added = SET_STEPS[len(dealt)] + sum(EXTEND_STEPS[len(dealt) + 1 : len(slots) + 1])
            break
        hands = more
        dealt.append(slot)
    return Pattern(
        [(cards, names.get(rank, -1), names.get(suit, -1)) for cards, rank, suit in dealt],
        variables,
        [slot.cards for slot in free[len(dealt) - len(tied) :]],
        assignments * _ASSIGNMENT_STEPS + hands + added,
    )


def _width(slot: Slot) -> int:
    """Return the most cards that a slot can be, once its variables have values."""
    most = (1 if slot.rank else 13) * (1 if slot.suit else 4)
    if slot.suit:  # It names no suit, so it has the same ranks in each.
        return min(most, slot.cards.bit_count() // 4)
    return min(most, 1 if slot.rank and slot.cards.bit_count() <= 13 else slot.cards.bit_count())


def _ways(slot: Slot, times: int) -> int:
    # A search that must fail still costs the deals before the last card.
    return comb(_width(slot), times) or comb(_width(slot), _width(slot) // 2)


def _variables(
    slots: list[Slot], ranks: int, suits: int
) -> tuple[dict[str, int], list[tuple[bool, int, int]], int]:
    """Return the variables' places, their descriptions, and how many ways they can be assigned.

    Variables that could swap names without changing the pattern are tried in rising order only.
    """
    places: dict[str, int] = {}
    variables: list[tuple[bool, int, int]] = []
    if not slots:
        return places, variables, 1
    assignments = 1
    # A suit variable with one card swaps along with that card's rank, so its name is no matter.
    lone = {name for name, count in Counter(s.suit for s in slots).items() if name and count == 1}
    for is_suit, values in ((True, suits), (False, ranks)):
        uses: dict[str, list[tuple[int, str]]] = {}
        for cards, rank, suit in slots:
            if name := suit if is_suit else rank:
                partner = rank if is_suit else "?" if suit in lone else suit
                uses.setdefault(name, []).append((cards, partner))
        last_alike: dict[tuple[tuple[int, str], ...], int] = {}
        for name, use in uses.items():
            variables.append((is_suit, values, last_alike.get(tuple(use), -1)))
            places[name] = last_alike[tuple(use)] = len(places)
        ways = perm(values.bit_count(), min(len(uses), values.bit_count()))
        for alike in Counter(map(tuple, uses.values())).values():
            ways //= factorial(alike)
        assignments *= max(ways, 1)
    return places, variables, assignments
