"""Ranks one hand a call."""

from libc.stdint cimport uint8_t, uint16_t

from handrank._core.cards cimport CardList, card_tuple, clear_cards, read_cards
from handrank._core.encoding cimport Hand, add_if_valid, empty_hand
from handrank._core.games cimport Game, game_named, rank_cards
from handrank._core.kev cimport best_five
from handrank._core.quick_read cimport quick_read
from handrank._core.tables cimport FEWEST_DIRECT, HIGH, MOST_DIRECT, Ranking, look_up

cdef enum:
    WORST_RANK = 7462

cdef object HOLDEM = "holdem"
# Allocating the int to return would cost as much as the lookup.
cdef tuple INTS = tuple(range(WORST_RANK + 1))


cdef int read_hand(object cards, object board, Game game, CardList* into) except -1:
    cdef int hole
    clear_cards(into)
    read_cards(cards, into)
    hole = into.count
    if board is not None:
        read_cards(board, into)
    return game.check_counts(hole, into.count - hole)


cdef uint16_t rank_any_hand(object cards, object board, object name, object low) except 0:
    cdef Game game = game_named(name)
    cdef const Ranking* ranking = game.ranking(low)
    cdef CardList hand
    read_hand(cards, board, game, &hand)
    return rank_cards(ranking, hand.ids, hand.count)


def evaluate(cards, board=None, *, game="holdem", low=False):
    """Return the rank of the best hand in ``cards`` and ``board``. 1 is the best rank.

    Raises ``CardError`` for an unknown or repeated card, ``CardCountError`` for a wrong
    number of cards, and ``GameError`` for an unknown game.
    """
    cdef uint8_t ids[MOST_DIRECT]
    cdef Hand hand = empty_hand()
    cdef int count
    if game is HOLDEM and low is False:
        count = quick_read(cards, ids, MOST_DIRECT)
        if board is not None and count <= MOST_DIRECT:
            count += quick_read(board, ids + count, min(5, MOST_DIRECT - count))
        if count == MOST_DIRECT:
            if add_if_valid(&hand, ids, MOST_DIRECT):
                return INTS[look_up(&HIGH.direct[MOST_DIRECT], hand)]
        elif FEWEST_DIRECT <= count < MOST_DIRECT and add_if_valid(&hand, ids, count):
            return INTS[look_up(&HIGH.direct[count], hand)]
    return INTS[rank_any_hand(cards, board, game, low)]


def choose_cards(cards, board, Game game not None, low):
    """Return the best rank and the cards that make it, found by enumeration."""
    cdef const Ranking* ranking = game.ranking(low)
    cdef CardList hand
    cdef uint8_t chosen[5]
    read_hand(cards, board, game, &hand)
    rank = best_five(ranking, hand.ids, hand.count, chosen)
    return rank, card_tuple(chosen, 5)
