# cython: freethreading_compatible=True
"""Exact heads-up hold'em equity in Cython. Build it with ``cythonize -i equity_cython.pyx``."""

from handrank.capi cimport PartialHand, add_card, empty_hand, evaluate_hand, join_hands

import handrank as hr

cdef struct Duel:
    PartialHand hero, villain
    unsigned char deck[52]
    int deck_size
    long wins, ties, deals


cdef void deal(Duel* duel, PartialHand board, int first, int to_come) noexcept nogil:
    """Count every way to finish the board with cards from ``deck[first:]``."""
    cdef int i, hero, villain
    if to_come:
        for i in range(first, duel.deck_size):
            deal(duel, add_card(board, duel.deck[i]), i + 1, to_come - 1)
        return
    hero = evaluate_hand(join_hands(board, duel.hero))
    villain = evaluate_hand(join_hands(board, duel.villain))
    duel.wins += hero < villain
    duel.ties += hero == villain
    duel.deals += 1


cdef PartialHand hand_of(tuple cards):
    cdef PartialHand hand = empty_hand()
    for card in cards:
        hand = add_card(hand, card.id)
    return hand


def equity(hero, villain, board=""):
    """Return the hero's share of the pot."""
    # handrank.capi checks nothing, so check here, once.
    hero, villain, board = map(hr.parse_cards, (hero, villain, board))
    seen = {card.id for card in hr.parse_cards(hero + villain + board)}
    if len(hero) != 2 or len(villain) != 2 or len(board) > 5:
        raise ValueError("give two cards a player, and a board of at most five")

    cdef PartialHand shown = hand_of(board)
    cdef int to_come = 5 - len(board)
    cdef Duel duel
    duel.hero, duel.villain = hand_of(hero), hand_of(villain)
    duel.deck_size = duel.wins = duel.ties = duel.deals = 0
    for card in range(52):
        if card not in seen:
            duel.deck[duel.deck_size] = card
            duel.deck_size += 1
    with nogil:
        deal(&duel, shown, 0, to_come)
    return (duel.wins + 0.5 * duel.ties) / duel.deals
