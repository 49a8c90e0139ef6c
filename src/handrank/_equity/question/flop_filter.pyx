"""Finds the flops on which any of some hands meets a condition.

A hand's classes do not depend on the names of the suits. So only one flop of each kind is prepared,
and the hands are renamed to stand as they would on the others.
"""

from libc.stdint cimport uint64_t

from handrank._cards.encoding cimport SUIT_COUNT
from handrank._cards.games cimport Game
from handrank._ranges.hits.sorter cimport (
    HitBoard, Test, meets, prepare_flop, read_test, start_board
)
from handrank._ranges.store.hand_bits cimport (
    CLUBS, following_mask, has_bit, index_of_hand, set_bit
)
from handrank._ranges.store.store cimport ComboStore, blank_store
from handrank._support.scratch cimport scratch, start_of

from array import array
from itertools import permutations

cdef enum:
    FLOP = 3
    RENAMINGS = 24

cdef int NEW_SUITS[RENAMINGS][SUIT_COUNT]
cdef int OLD_SUITS[RENAMINGS][SUIT_COUNT]
NEW_SUITS[:] = list(permutations(range(SUIT_COUNT)))
OLD_SUITS[:] = [list(map(new.index, range(SUIT_COUNT))) for new in permutations(range(SUIT_COUNT))]


def flops_met(ComboStore flops not None, hands, Game game not None, tuple steps, bint are_alike):
    """Return those of the flops on which one of the hands, given as masks, passes the steps.

    ``are_alike`` says that no renaming of suits changes the set of hands.
    """
    cdef object listed = array("Q", hands)
    cdef const uint64_t[::1] masks = listed
    cdef ComboStore met = blank_store(FLOP), seen = blank_store(FLOP)
    cdef bytes space = scratch(sizeof(HitBoard))
    cdef HitBoard* board = <HitBoard*>start_of(space)
    cdef uint64_t kind = (1 << FLOP) - 1
    cdef Test test
    cdef size_t index
    cdef bint is_prepared, is_met = False
    cdef int way
    start_board(board, game)
    read_test(&test, steps)
    with nogil:
        while not kind >> 52:
            is_prepared = False
            for way in range(0 if has_bit(seen.hands.words, index_of_hand(kind)) else RENAMINGS):
                index = index_of_hand(renamed(kind, NEW_SUITS[way]))
                if has_bit(flops.hands.words, index) and not has_bit(seen.hands.words, index):
                    if not is_prepared:
                        prepare_flop(board, kind)
                    if not (is_prepared and are_alike):
                        is_met = any_meets(board, &test, kind, masks, OLD_SUITS[way])
                    is_prepared = True
                    if is_met:
                        set_bit(met.hands.words, index)
                set_bit(seen.hands.words, index)
            kind = following_mask(kind)
    met.weigh_like(&flops.hands)
    return met


cdef inline uint64_t renamed(uint64_t cards, const int* suits) noexcept nogil:
    cdef uint64_t found = 0
    cdef int suit
    for suit in range(SUIT_COUNT):
        found |= (cards >> suit & CLUBS) << suits[suit]
    return found


cdef bint any_meets(
    const HitBoard* board, const Test* test, uint64_t flop, const uint64_t[::1] hands,
    const int* suits,
) noexcept nogil:
    cdef uint64_t hand
    cdef Py_ssize_t i
    for i in range(hands.shape[0]):
        hand = renamed(hands[i], suits)
        if not hand & flop and meets(board, test, hand):
            return True
    return False
