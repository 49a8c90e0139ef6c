# The classes of a hand on a board, and whether they meet a condition:
#
#     start_board(board, game)               # once
#     read_test(&test, condition.steps)      # once
#     prepare_board(board, ids, 3)           # for each flop
#     meets(board, &test, hand)              # for each hand

from libc.stdint cimport uint8_t, uint64_t

from handrank._cards.games cimport Game
from handrank._cards.tables cimport Ranking
from handrank._ranges.hits.holdem cimport HoldemBoard
from handrank._ranges.hits.omaha cimport OmahaBoard
from handrank._ranges.hits.shown cimport FLOP, Classes, Shown
from handrank._ranges.store.hand_bits cimport list_cards

cdef enum:
    MAX_STEPS = 64
    # Where a step may lead, besides an earlier step.
    MET = -1
    UNMET = -2

# It is too large for a thread's stack, and it points into itself: prepare a copy before use.
cdef struct HitBoard:
    Shown shown
    HoldemBoard holdem
    OmahaBoard omaha
    const Ranking* ranking
    const uint8_t* category
    int lowest_rank
    bint is_omaha, is_split

cdef struct Step:
    Classes wanted
    int if_any, if_none

# A condition as a chain of questions, which starts at the last. With no steps it always holds.
cdef struct Test:
    int count
    Classes wanted  # by any step
    Step steps[MAX_STEPS]

cdef int start_board(HitBoard* board, Game game) except -1
cdef void prepare_board(HitBoard* board, const uint8_t* ids, int size) noexcept nogil
cdef bint meets(const HitBoard* board, const Test* test, uint64_t hand) noexcept nogil
cdef int read_test(Test* test, tuple steps) except -1


cdef inline void prepare_flop(HitBoard* board, uint64_t flop) noexcept nogil:
    """Prepare for three cards, given as a bit for each id."""
    cdef uint8_t ids[FLOP]
    prepare_board(board, ids, list_cards(flop, ids))


cdef inline bint holds(const Test* test, Classes classes) noexcept nogil:
    cdef int at = test.count - 1
    while at >= 0:
        at = test.steps[at].if_any if classes & test.steps[at].wanted else test.steps[at].if_none
    return at == MET
