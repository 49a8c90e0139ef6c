cimport cython
from libc.stdint cimport uint8_t, uint16_t

from handrank._core.encoding cimport empty_hand, with_cards
from handrank._core.kev cimport best_five
from handrank._core.tables cimport MOST_DIRECT, Ranking, look_up

cdef enum:
    MOST_CARDS = 9


@cython.final
cdef class Game:
    cdef readonly str name
    cdef readonly int hole_cards, board_cards, fewest_cards, most_cards
    cdef const Ranking* _ranking

    cdef const Ranking* ranking(self, object low) except NULL
    cpdef int check_counts(self, Py_ssize_t hole, Py_ssize_t board) except -1

cpdef Game game_named(object name)


cdef inline uint16_t rank_cards(
    const Ranking* ranking, const uint8_t* ids, int count
) noexcept nogil:
    """The rank of cards already known to be valid."""
    cdef uint8_t chosen[5]
    if count <= MOST_DIRECT:
        return look_up(&ranking.direct[count], with_cards(empty_hand(), ids, count))
    return best_five(ranking, ids, count, chosen)
