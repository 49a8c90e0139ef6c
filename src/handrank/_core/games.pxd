# A game's description, and the one function that ranks a hand in any game.

cimport cython
from libc.stdint cimport uint8_t, uint16_t

from handrank._core.assertions cimport assert_that
from handrank._core.encoding cimport CardSet, empty_hand, with_cards
from handrank._core.evaluate.badugi cimport BADUGI_RANK_SHIFT, best_badugi
from handrank._core.evaluate.eight_or_nine cimport rank_eight_or_nine
from handrank._core.evaluate.omaha cimport low_mask, omaha_high, omaha_low
from handrank._core.tables cimport MAX_DIRECT, Ranking, look_up

cdef enum:
    MAX_CARDS = 11

cdef enum Method:
    ANY_FIVE
    OMAHA_HIGH_HAND
    OMAHA_LOW_HAND
    BADUGI_HAND

# How one half of a game turns cards into a rank.
cdef struct Scoring:
    Method method
    const Ranking* ranking


@cython.final
cdef class Game:
    cdef readonly str name, ranking, low_ranking
    cdef readonly int hole_cards, max_hole_cards, board_cards, max_board_cards
    cdef readonly int fewest_cards, most_cards, lowest_id
    cdef readonly bint two_must_play
    cdef Scoring main, low
    cdef CardSet deck

    cdef const Scoring* scoring(self, object low) except NULL
    cpdef int check_counts(self, Py_ssize_t hole, Py_ssize_t board) except -1
    cpdef int check_board(self, Py_ssize_t board) except -1
    cdef int check_deck(self, CardSet cards) except -1

cpdef Game game_named(object name)


cdef inline uint16_t rank_cards(
    const Scoring* scoring, const uint8_t* ids, int hole, int board
) noexcept nogil:
    """The rank of hole cards followed by a board, all known to be valid."""
    assert_that(4 <= hole + board <= MAX_CARDS)
    cdef int count = hole + board
    if scoring.method == ANY_FIVE and count <= MAX_DIRECT:
        return look_up(&scoring.ranking.direct[count], with_cards(empty_hand(), ids, count))
    if scoring.method == ANY_FIVE:
        return rank_eight_or_nine(scoring.ranking, with_cards(empty_hand(), ids, count))
    if scoring.method == BADUGI_HAND:
        return best_badugi(ids) >> BADUGI_RANK_SHIFT
    if scoring.method == OMAHA_LOW_HAND:
        return omaha_low(low_mask(ids, hole), low_mask(ids + hole, board))
    if board < 5:
        return omaha_high(ids, hole, board)
    # Constant counts let the C compiler unroll.
    if hole == 4:
        return omaha_high(ids, 4, 5)
    return omaha_high(ids, 5, 5) if hole == 5 else omaha_high(ids, 6, 5)
