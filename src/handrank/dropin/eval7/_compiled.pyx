# optimise: -O2
"""What eval7 does in a program's inner loop: cards, the deck and ranking."""

cimport cython
from cpython.object cimport Py_EQ, PyObject, PyObject_RichCompare
from libc.stdint cimport uint8_t, uint64_t

from handrank._cards.cards cimport card_text
from handrank._cards.encoding cimport DECK_SIZE, RANK_COUNT, SUIT_COUNT, CardSet
from handrank._cards.games cimport ANY_FIVE, Scoring
from handrank._cards.tables cimport HIGH, MAX_DIRECT, MAX_INDEXED, MIN_DIRECT, look_up
from handrank._ranking.methods.scoring cimport rank_cards
from handrank._support.class_names cimport set_public_name
from handrank.dropin._dealing cimport check_supply, chosen_items
from handrank.dropin._eval7_values cimport enter_values, value_of_groups
from handrank.dropin._reading cimport WORST_RANK, Cards, id_of_text, read, start
from handrank.dropin._shuffling cimport MAX_POPULATION, sample_places, shuffle_list

import copyreg
import random
from array import array
from itertools import combinations_with_replacement

from handrank._errors import RangeError, quote
from handrank.dropin._errors import wrong_count

cdef enum:
    COMBO_COUNT = 1326

cdef tuple NAMES = tuple([card_text(card) for card in range(DECK_SIZE)])
cdef object global_getrandbits = random.getrandbits


cdef class Eval7Card:
    """Card(card_string)\n--\n\nA card with a ``rank`` (0 to 12), a ``suit`` and a ``mask``."""

    cdef int id
    cdef readonly int rank, suit
    cdef readonly uint64_t mask

    def __init__(self, card_string):
        self.id = id_of_text(card_string, any_suit_case=False)
        self.rank, self.suit = self.id // SUIT_COUNT, self.id % SUIT_COUNT
        self.mask = <uint64_t>1 << (RANK_COUNT * self.suit + self.rank)

    def __richcmp__(self, other, int operation):
        if not isinstance(other, Eval7Card):
            return NotImplemented
        if operation == Py_EQ:  # `==` is what `remove` and `in` ask of a whole deck.
            return self.id == (<Eval7Card>other).id
        return PyObject_RichCompare(self.id, (<Eval7Card>other).id, operation)

    def __hash__(self):
        return <Py_ssize_t>self.mask

    def __str__(self):
        return NAMES[self.id]

    def __repr__(self):
        return f'Card("{NAMES[self.id]}")'

    def __reduce__(self):
        return copyreg.__newobj__, (type(self),), (NAMES[self.id], getattr(self, "__dict__", None))

    def __setstate__(self, state):
        Eval7Card.__init__(self, state[0])
        if state[1]:
            vars(self).update(state[1])


cdef inline int id_of_card(PyObject* item) except -1:
    if not isinstance(<object>item, Eval7Card):
        raise TypeError(f"{quote(<object>item)} is not a Card of handrank.dropin.eval7")
    return (<Eval7Card>item).id


cdef inline bint is_short_list(object cards) noexcept:
    """Callers may put anything in `deck.cards`, such as a shoe of several decks."""
    return type(cards) is list and len(<list>cards) <= MAX_POPULATION


cdef list FULL_DECK = [Eval7Card(name) for name in NAMES]


cdef class Eval7Deck:
    """Deck()\n--\n\nThe 52 cards in order, dealt from the start of the list ``cards``."""

    cdef public object cards
    cdef dict __dict__
    cdef object __weakref__

    def __init__(self):
        self.cards = FULL_DECK[:]

    def shuffle(self):
        """Shuffle the cards that are left, as ``random.shuffle`` would."""
        cards = self.cards
        if is_short_list(cards):
            shuffle_list(global_getrandbits, cards)
        else:
            random.shuffle(cards)

    def deal(self, Py_ssize_t n):
        """Remove the top ``n`` cards, and return them."""
        dealt = self.top(n)
        del self.cards[:n]
        return dealt

    def peek(self, Py_ssize_t n):
        """Return the top ``n`` cards, and leave them in the deck."""
        return self.top(n)

    cdef object top(self, Py_ssize_t n):
        cards = self.cards
        check_supply(n, len(cards))
        return (<list>cards)[:n] if type(cards) is list else cards[:n]

    def sample(self, Py_ssize_t n):
        """Return ``n`` cards as ``random.sample`` would, and leave them in the deck."""
        cdef uint8_t places[MAX_POPULATION]
        cards = self.cards
        cdef Py_ssize_t size = len(cards)
        check_supply(n, size)
        if size > MAX_POPULATION or type(cards) is not list:
            return random.sample(cards, n)
        sample_places(global_getrandbits, size, n, places)
        with cython.critical_section(cards):
            check_supply(size, len(cards))
            return chosen_items(cards, places, n)

    def __len__(self):
        return len(self.cards)

    def __getitem__(self, i):
        return self.cards[i]

    def __iter__(self):
        return iter(self.cards)

    def __repr__(self):
        return f"Deck({self.cards})"

    def __reduce__(self):
        return copyreg.__newobj__, (type(self),), (vars(self), {"cards": self.cards})


cdef list all_values():
    cdef list values = [0] * (WORST_RANK + 1)
    for ranks in combinations_with_replacement(range(RANK_COUNT), 5):
        if ranks[0] != ranks[4]:
            enter_values(values, ranks)
    return values


cdef list VALUES = all_values()


def evaluate(py_cards):
    """Return the value of the best hand in one to nine cards. The greater value wins."""
    cdef Cards cards
    cdef Scoring high = Scoring(ANY_FIVE, &HIGH)
    start(&cards)
    read(py_cards, &cards, id_of_card)
    if MIN_DIRECT <= cards.count <= MAX_DIRECT:
        return VALUES[look_up(&HIGH.direct[cards.count], cards.hand)]
    if not 1 <= cards.count <= MAX_INDEXED:
        raise wrong_count(cards.count, 1, MAX_INDEXED)
    if cards.count < MIN_DIRECT:
        return value_of_groups(cards.ids, cards.count)
    return VALUES[rank_cards(&high, cards.ids, cards.count, 0)]


def ids_of(py_cards):
    """Return the ids of eval7's cards."""
    cdef Cards cards
    start(&cards)
    read(py_cards, &cards, id_of_card)
    return [cards.ids[i] for i in range(cards.count)]


def weights_of(hands, known):
    """Return the weights of pairs of a hand and its weight, as ``Range.from_weights`` takes them.

    The greatest is scaled to 1, and hands that hold a known card get 0. Of two weights for one
    hand, the later stands. Returns ``None`` if no hand is left.
    """
    cdef Cards cards
    cdef double weight, greatest = 0
    cdef int low, high, i
    start(&cards)
    read(known, &cards, id_of_card)
    cdef CardSet blocked = cards.hand.cards
    result = array("d", [0]) * COMBO_COUNT
    cdef double[::1] weights = result
    for hand, weight in hands:
        start(&cards)
        read(hand, &cards, id_of_card)
        if cards.count != 2:
            raise wrong_count(cards.count, 2, 2)
        if not 0 <= weight < 1e300:
            raise RangeError(f"{weight} cannot be the weight of a hand")
        if not cards.hand.cards & blocked:
            low, high = min(cards.ids[0], cards.ids[1]), max(cards.ids[0], cards.ids[1])
            weights[high * (high - 1) // 2 + low] = weight
    for i in range(COMBO_COUNT):
        greatest = max(greatest, weights[i])
    if greatest == 0:
        return None
    for i in range(COMBO_COUNT):
        weights[i] /= greatest
    return result


set_public_name(Eval7Card, "handrank.dropin.eval7.Card")
set_public_name(Eval7Deck, "handrank.dropin.eval7.Deck")
