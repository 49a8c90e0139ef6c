# Ranks high hands from your own Cython code, without the GIL: 1 is the best rank, 7462 the worst.
#
# A card is its id, 0 (2c) to 51 (As). THESE FUNCTIONS CHECK NOTHING: a bad id, a repeated card or
# a wrong number of cards gives a meaningless rank. capi.py has the same functions for Numba.

from libc.stdint cimport uint64_t as _uint64_t

from handrank._core cimport embedded as _embedded

# Some cards, added up. Copy it freely; its fields are private.
cdef struct PartialHand:
    _uint64_t _key
    _uint64_t _cards


cdef inline PartialHand empty_hand() noexcept nogil:
    """A hand of no cards."""
    return PartialHand(0, 0)


cdef inline PartialHand add_card(PartialHand hand, unsigned char card) noexcept nogil:
    """A new hand, with one more card."""
    hand._key += _embedded.TABLES_V1.card_keys[card]
    hand._cards |= _embedded.TABLES_V1.card_bits[card]
    return hand


cdef inline PartialHand add_cards(
    PartialHand hand, const unsigned char* ids, Py_ssize_t count
) noexcept nogil:
    """A new hand, with ``count`` more cards."""
    cdef Py_ssize_t i
    for i in range(count):
        hand = add_card(hand, ids[i])
    return hand


cdef inline PartialHand join_hands(PartialHand first, PartialHand second) noexcept nogil:
    """The cards of two hands that share none, such as hole cards and a board."""
    return PartialHand(first._key + second._key, first._cards | second._cards)


cdef inline int evaluate_hand(PartialHand hand) noexcept nogil:
    """The rank of a hand that has reached five, six or seven cards."""
    return _embedded.rank_of_sum(hand._key, hand._cards)


cdef inline int evaluate5(const unsigned char* ids) noexcept nogil:
    """The rank of five cards."""
    return _embedded.rank_of_ids(ids, 5)


cdef inline int evaluate6(const unsigned char* ids) noexcept nogil:
    """The rank of the best five of six cards."""
    return _embedded.rank_of_ids(ids, 6)


cdef inline int evaluate7(const unsigned char* ids) noexcept nogil:
    """The rank of the best five of seven cards."""
    return _embedded.rank_of_ids(ids, 7)
