# optimise: -O2
"""What treys does in a program's inner loop: cards, the deck and ranking."""

from cpython.number cimport PyNumber_Index
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t

from handrank._cards.cards cimport card_text
from handrank._cards.encoding cimport (
    CARD_PACKED, DECK_SIZE, ID_OF_PACKED_BYTE, PACKED_RANK_SHIFT, SUIT_COUNT
)
from handrank._cards.games cimport MAX_CARDS
from handrank._cards.plain_cards cimport PyLong_CheckExact, small_int_value
from handrank._cards.tables cimport HIGH, MAX_DIRECT, MIN_DIRECT, look_up
from handrank._ranking.methods.omaha cimport omaha_high
from handrank._support.class_names cimport set_public_name
from handrank.dropin._dealing cimport check_supply
from handrank.dropin._reading cimport (
    FULL_BOARD, WORST_RANK, Cards, id_of_text, is_integer, read, start
)
from handrank.dropin._shuffling cimport shuffle_list

import copyreg
import os
import random

from handrank._errors import CardError, quote
from handrank.dropin._errors import wrong_count

# Answers are made once, so that returning one allocates nothing.
cdef tuple NUMBERS = tuple(range(WORST_RANK + 1))
cdef tuple NAMES = tuple([card_text(card) for card in range(DECK_SIZE)])
cdef tuple PACKED = tuple([CARD_PACKED[card] for card in range(DECK_SIZE)])
# treys lists each rank's suits in the reverse of our order.
cdef list FULL_DECK = [PACKED[card ^ (SUIT_COUNT - 1)] for card in range(DECK_SIZE)]

# Seeding a generator costs more than many shuffles, so decks without a seed share this one.
cdef object unseeded = random.Random()
cdef object unseeded_getrandbits = unseeded.getrandbits
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=unseeded.seed)


cdef inline int id_of_packed(Py_ssize_t packed) noexcept:
    cdef int card = ID_OF_PACKED_BYTE[<uint8_t>(packed >> PACKED_RANK_SHIFT)]
    return card if CARD_PACKED[card] == packed else -1


cdef int id_of_any_card(object item) except -1:
    if not is_integer(item):
        raise TypeError(f"{quote(item)} is not a card: give the integer that Card.new returns")
    number = PyNumber_Index(item)
    cdef int card = id_of_packed(number) if 0 < number < 1 << 30 else -1
    if card < 0:
        raise CardError(f"{quote(item)} is not a card: give the integer that Card.new returns")
    return card


cdef inline int id_of_card(PyObject* item) except -1:
    cdef int card = id_of_packed(small_int_value(item) if PyLong_CheckExact(item) else -1)
    return card if card >= 0 else id_of_any_card(<object>item)


def new_card(string):
    """Return the integer for a card's text, such as ``"As"``."""
    return PACKED[id_of_text(string, any_suit_case=False)]


def text_of_card(card_int):
    """Return the text of a card's integer."""
    return NAMES[id_of_card(<PyObject*>card_int)]


cdef class TreysDeck:
    """Deck(seed=None)\n--\n\nA shuffled deck, which is drawn from the end of its list ``cards``."""

    cdef public object cards
    cdef object generator
    cdef dict __dict__
    cdef object __weakref__

    def __init__(self, seed=None):
        self.generator = None if seed is None else random.Random(seed)
        self.shuffle()

    @property
    def _random(self):
        if self.generator is None:
            self.generator = random.Random()
        return self.generator

    @_random.setter
    def _random(self, generator):
        self.generator = generator

    @staticmethod
    def GetFullDeck():
        """Return a new list of the 52 cards, from the deuce of spades to the ace of clubs."""
        return FULL_DECK[:]

    cpdef shuffle(self):
        """Put every card back, and shuffle."""
        cdef list cards = FULL_DECK[:]
        if self.generator is None:
            shuffle_list(unseeded_getrandbits, cards)
        elif type(self.generator) is random.Random:
            shuffle_list(self.generator.getrandbits, cards)
        else:
            self.generator.shuffle(cards)
        self.cards = cards

    def draw(self, Py_ssize_t n=1):
        """Remove ``n`` cards, and return them as a list."""
        cdef Py_ssize_t _
        cards = self.cards
        check_supply(n, len(cards))
        return [cards.pop() for _ in range(n)]

    def __str__(self):
        from handrank.dropin.treys.card import Card

        return Card.ints_to_pretty_str(self.cards)

    def __reduce__(self):
        fields = {"cards": self.cards, "_random": self.generator}
        return copyreg.__newobj__, (type(self),), (vars(self), fields)


cdef class TreysRanking:
    """The compiled part of treys's ``Evaluator``."""

    def evaluate(self, hand, board):
        """Return the rank of five to seven cards, from 1 (a royal flush) to 7462."""
        cdef Cards cards
        start(&cards)
        read(hand, &cards, id_of_card)
        read(board, &cards, id_of_card)
        if MIN_DIRECT <= cards.count <= MAX_DIRECT:
            return NUMBERS[look_up(&HIGH.direct[cards.count], cards.hand)]
        # Subclasses add sizes here, such as the three cards of Chinese poker.
        if cards.count in self.hand_size_map:
            return self.hand_size_map[cards.count]([*hand, *board])
        raise wrong_count(cards.count, MIN_DIRECT, MAX_DIRECT, "a hand with its board")


cdef class TreysOmahaRanking(TreysRanking):
    """The compiled part of treys's ``PLOEvaluator``."""

    def evaluate(self, hand, board):
        """Return the best rank that two cards of the hand make with three of the board."""
        cdef Cards cards
        start(&cards)
        read(hand, &cards, id_of_card)
        cdef int hole = cards.count
        read(board, &cards, id_of_card)
        if not 2 <= hole <= MAX_CARDS - FULL_BOARD:
            raise wrong_count(hole, 2, MAX_CARDS - FULL_BOARD)
        if not 3 <= cards.count - hole <= FULL_BOARD:
            raise wrong_count(cards.count - hole, 3, FULL_BOARD, "a board")
        return NUMBERS[omaha_high(cards.ids, hole, cards.count - hole)]


set_public_name(TreysDeck, "handrank.dropin.treys.Deck")
