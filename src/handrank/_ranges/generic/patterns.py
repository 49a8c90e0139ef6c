"""Turns a term into patterns for the compiled matcher, and works out what each will cost."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, product, repeat
from math import comb, factorial, perm, prod
from typing import NamedTuple

from handrank._cards import SUIT_LETTERS

from ..combos import CLUBS
from .terms import SUIT_VARIABLES, Cards, CardSpec, Term

_ALL_RANKS, _ALL_SUITS = 0x1FFF, 0xF
# Work is counted in steps of a few nanoseconds: one hand dealt, or one word of a set combined.
SET_STEPS = [200 + comb(52, size) // 128 for size in range(8)]
EXTEND_STEPS = [0, *(SET_STEPS[size + 1] + comb(52, size) for size in range(7))]
"""The work of adding a card to every hand of a set, by the size that results."""
_ASSIGNMENT_STEPS, _CALL_STEPS = 8, 500


class Slot(NamedTuple):
    """One card of a pattern: a mask of what it may be, and its variables or ``""``."""

    cards: int
    rank: str
    suit: str
    unpaired: int = 0
    """A number that it shares with the cards that it may not pair."""


class Pattern(NamedTuple):
    """The arguments of ``HandSet.add_matches``, and the cards to add to its hands afterwards."""

    dealt: list[tuple[int, int, int, int]]
    variables: list[tuple[bool, int, int]]
    added: list[int]
    steps: int


def patterns_of(term: Term, hand_size: int, deck: int) -> Iterator[Pattern]:
    """Yield a pattern for each choice of the term's items. Wild cards are left out."""
    for slots, ranks, suits in _choices(term, hand_size, deck):
        yield _pattern([slot for slot in slots if slot != (deck, "", "", 0)], ranks, suits)


def ordered_patterns_of(term: Term, within: list[int], deck: int) -> Iterator[Pattern]:
    """Yield patterns of a whole stud hand in its order. Their steps cover every order of a hand.

    ``within`` has a mask for each place, of the cards that are worth trying there.
    """
    hand_size = len(within)
    for named, ranks, suits in _choices(term, hand_size, deck):
        padded = zip(within, chain(named, repeat(Slot(deck, "", ""))), strict=False)
        slots = [slot._replace(cards=slot.cards & cards) for cards, slot in padded]
        names, variables, _ = _variables([s for s in slots if s.rank or s.suit], ranks, suits)
        # Variables at different places cannot swap names.
        variables = [(is_suit, values, -1) for is_suit, values, _ in variables]
        suit_count = sum(is_suit for is_suit, _, _ in variables)
        assignments = _ways_to_name(suits, suit_count)
        assignments *= _ways_to_name(ranks, len(variables) - suit_count)
        steps = factorial(hand_size) * (_CALL_STEPS + assignments * _ASSIGNMENT_STEPS)
        steps += 2 * assignments * prod(map(_width, slots))
        yield Pattern(_dealt(slots, names), variables, [], steps)


def is_alike_in_any_order(term: Term, hand_size: int, deck: int) -> bool:
    """Say whether every card of a hand has the same description, as in ``$L$L$L``."""
    wild = Slot(deck, "", "")
    return all(
        len({*slots, *[wild] * (hand_size - len(slots))}) == 1
        for slots, _, _ in _choices(term, hand_size, deck)
    )


def _choices(term: Term, hand_size: int, deck: int) -> Iterator[tuple[list[Slot], int, int]]:
    """Yield each choice's cards in order, and the ranks and suits that variables may take."""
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
            slots: list[Slot] = []
            cards, items = iter(outside), iter(choice)
            for is_bracket, unpaired in term.parts:
                part = next(items) if is_bracket else [next(cards)]
                slots += [slot._replace(unpaired=unpaired) for slot in part] if unpaired else part
            if len(slots) <= hand_size:
                yield slots, ranks, suits


def _slot(card: CardSpec, deck: int) -> Slot:
    rank, suit = card
    if isinstance(rank, int):
        deck, rank = deck & _ALL_SUITS << 4 * rank, ""
    if suit and suit not in SUIT_VARIABLES:
        deck, suit = deck & CLUBS << SUIT_LETTERS.index(suit), ""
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
            cards, rank, suit, _ = slots[0]
            singles[rank, suit] = singles.get((rank, suit), 0) | cards
    return longer + [[Slot(cards, *names)] for names, cards in singles.items()]


def _pattern(slots: list[Slot], ranks: int, suits: int) -> Pattern:
    """Deal the cards that depend on each other, and others that are cheaper dealt than added."""
    tied = sorted((s for s in slots if any(s[1:])), key=lambda s: (_width(s), s))
    free = sorted((s for s in slots if not any(s[1:])), key=lambda s: (_width(s), s))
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
        _dealt(dealt, names),
        variables,
        [slot.cards for slot in free[len(dealt) - len(tied) :]],
        assignments * _ASSIGNMENT_STEPS + hands + added,
    )


def _dealt(slots: list[Slot], names: dict[str, int]) -> list[tuple[int, int, int, int]]:
    return [(s.cards, names.get(s.rank, -1), names.get(s.suit, -1), s.unpaired) for s in slots]


def _ways_to_name(values: int, variables: int) -> int:
    return perm(values.bit_count(), min(variables, values.bit_count()))


def _width(slot: Slot) -> int:
    """Return the most cards that a slot can be, once its variables have values."""
    most = (1 if slot.rank else 13) * (1 if slot.suit else 4)
    if slot.suit:  # It names no suit, so it has the same ranks in each.
        return min(most, (slot.cards.bit_count() + 3) // 4)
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
        uses: dict[str, list[tuple[int, str, int]]] = {}
        for cards, rank, suit, unpaired in slots:
            if name := suit if is_suit else rank:
                partner = rank if is_suit else "?" if suit in lone else suit
                uses.setdefault(name, []).append((cards, partner, unpaired))
        last_alike: dict[tuple[tuple[int, str, int], ...], int] = {}
        for name, use in uses.items():
            variables.append((is_suit, values, last_alike.get(tuple(use), -1)))
            places[name] = last_alike[tuple(use)] = len(places)
        ways = _ways_to_name(values, len(uses))
        for alike in Counter(map(tuple, uses.values())).values():
            ways //= factorial(alike)
        assignments *= max(ways, 1)
    return places, variables, assignments
