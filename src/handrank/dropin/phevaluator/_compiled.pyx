"""What phevaluator does in a program's inner loop: cards, sampling and ranking."""

from cpython.number cimport PyNumber_Index
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t

from handrank._cards.cards cimport card_text
from handrank._cards.encoding cimport DECK_SIZE
from handrank._cards.plain_cards cimport PyLong_CheckExact, small_int_value
from handrank._cards.tables cimport HIGH, MAX_DIRECT, MIN_DIRECT, look_up
from handrank._ranking.methods.omaha cimport omaha_high
from handrank._support.class_names cimport set_public_name
from handrank.dropin._dealing cimport check_supply, chosen_items
from handrank.dropin._reading cimport (
    FULL_BOARD, Cards, id_of_text, is_integer, read, spelled_id, start
)
from handrank.dropin._shuffling cimport MAX_POPULATION, sample_places

import random

from handrank._errors import CardError, quote
from handrank.dropin._errors import wrong_count

cdef tuple IDS = tuple(range(DECK_SIZE))
cdef tuple NAMES = tuple([card_text(card) for card in range(DECK_SIZE)])
cdef object global_getrandbits = random.getrandbits


cdef int id_of_any_card(object item) except -1:
    if isinstance(item, str):
        return id_of_text(item, any_suit_case=True)
    if isinstance(item, PhevaluatorCard):
        return (<PhevaluatorCard>item).id_
    if not is_integer(item):
        raise TypeError(f"{quote(item)} is not a card: give an id, text such as 'As' or a Card")
    number = PyNumber_Index(item)
    if not 0 <= number < DECK_SIZE:
        raise CardError(f"{quote(item)} is not a card: ids run from 0 to 51")
    return number


cdef inline int id_of_card(PyObject* item) except -1:
    cdef Py_ssize_t number = small_int_value(item) if PyLong_CheckExact(item) else -1
    return number if 0 <= number < DECK_SIZE else id_of_any_card(<object>item)


cdef class PhevaluatorCard:
    """Card(other)\n--\n\nA card that cannot change, from its id, its text or another card."""

    cdef readonly int id_

    def __init__(self, other):
        self.id_ = id_of_card(<PyObject*>other)

    @staticmethod
    def to_id(other):
        """Return the id of a card in any of its forms."""
        return id_of_card(<PyObject*>other)

    def describe_rank(self):
        """Return the rank's letter, such as ``"A"``."""
        return NAMES[self.id_][0]

    def describe_suit(self):
        """Return the suit's letter, such as ``"s"``."""
        return NAMES[self.id_][1]

    def describe_card(self):
        """Return the card's text, such as ``"As"``."""
        return NAMES[self.id_]

    def __eq__(self, other):
        if isinstance(other, PhevaluatorCard):
            return self.id_ == (<PhevaluatorCard>other).id_
        if isinstance(other, str):
            return self.id_ == spelled_id(other, any_suit_case=True)
        return self.id_ == other

    def __hash__(self):
        return self.id_

    def __int__(self):
        return self.id_

    def __str__(self):
        return NAMES[self.id_]

    def __repr__(self):
        return f'Card("{NAMES[self.id_]}")'

    def __setattr__(self, name, value):
        raise TypeError("a Card cannot be changed")

    def __delattr__(self, name):
        raise TypeError("a Card cannot be changed")

    def __reduce__(self):
        return type(self), (self.id_,)


cdef inline object rank_of_best_five(tuple given, int least, int most):
    cdef Cards cards
    start(&cards)
    read(given, &cards, id_of_card)
    if not least <= cards.count <= most:
        raise wrong_count(cards.count, least, most)
    return look_up(&HIGH.direct[cards.count], cards.hand)


cdef inline object rank_of_omaha(tuple given, int hole):
    cdef Cards cards
    cdef int i
    start(&cards)
    read(given, &cards, id_of_card)
    if cards.count != FULL_BOARD + hole:
        raise wrong_count(cards.count, FULL_BOARD + hole, 0, "a board with its hand")
    for i in range(FULL_BOARD):  # Our evaluator wants the board after the hand.
        cards.ids[cards.count + i] = cards.ids[i]
    return omaha_high(cards.ids + FULL_BOARD, hole, FULL_BOARD)


def evaluate_cards(*cards):
    """Return the rank of five to seven cards, from 1 (a royal flush) to 7462."""
    return rank_of_best_five(cards, MIN_DIRECT, MAX_DIRECT)


def evaluate_5cards(*cards):
    """Return the rank of five cards."""
    return rank_of_best_five(cards, 5, 5)


def evaluate_6cards(*cards):
    """Return the rank of the best five of six cards."""
    return rank_of_best_five(cards, 6, 6)


def evaluate_7cards(*cards):
    """Return the rank of the best five of seven cards."""
    return rank_of_best_five(cards, 7, 7)


def evaluate_omaha_cards(*cards):
    """Return the Omaha rank of five board cards followed by four hole cards."""
    return rank_of_omaha(cards, 4)


def evaluate_plo5_cards(*cards):
    """Return the Omaha rank of five board cards followed by five hole cards."""
    return rank_of_omaha(cards, 5)


def evaluate_plo6_cards(*cards):
    """Return the Omaha rank of five board cards followed by six hole cards."""
    return rank_of_omaha(cards, 6)


def sample_cards(Py_ssize_t size):
    """Return ``size`` different card ids, as ``random.sample(range(52), size)`` would."""
    cdef uint8_t ids[MAX_POPULATION]
    check_supply(size, DECK_SIZE)
    sample_places(global_getrandbits, DECK_SIZE, size, ids)
    return chosen_items(IDS, ids, size)


set_public_name(PhevaluatorCard, "handrank.dropin.phevaluator.Card")
