# Ranks every player's hand on a common board, in any game, once the cards are in valid planes.

from libc.stdint cimport uint8_t, uint16_t

from handrank._core.evaluate.simd.kernels cimport PLANE, OmahaBoards, Plane, VectorKernel
from handrank._core.games cimport (
    ANY_FIVE, BADUGI_HAND, MAX_CARDS, OMAHA_HIGH_HAND, OMAHA_LOW_HAND, Scoring, rank_cards
)
from handrank._core.tables cimport MAX_DIRECT, OMAHA

# The planes hold each player's hole cards in turn, and then the board.
cdef struct Seats:
    int players, hole, board


cdef inline void rank_players(
    const VectorKernel* kernel,
    const Scoring* scoring,
    const Scoring* low_scoring,
    const Plane* planes,
    Seats seats,
    uint16_t* ranks,
    uint16_t* lows,
) noexcept nogil:
    """Write PLANE ranks for each player in turn; and as many lows, unless `lows` is NULL."""
    cdef const uint8_t* cards[MAX_CARDS]
    cdef OmahaBoards boards
    cdef bint omaha = kernel != NULL and scoring.method in (OMAHA_HIGH_HAND, OMAHA_LOW_HAND)
    cdef int player, i
    for i in range(seats.board):
        cards[seats.hole + i] = <const uint8_t*>planes[seats.players * seats.hole + i].ids
    if omaha:
        kernel.prepare_omaha_boards(cards + seats.hole, seats.board, PLANE, &OMAHA.ranks, &boards)
    for player in range(seats.players):
        for i in range(seats.hole):
            cards[i] = <const uint8_t*>planes[player * seats.hole + i].ids
        if not omaha:
            rank_one_player(kernel, scoring, cards, seats, ranks)
            if lows != NULL:
                rank_one_player(kernel, low_scoring, cards, seats, lows)
        elif scoring.method == OMAHA_LOW_HAND:
            kernel.rank_omaha_planes(cards, seats.hole, PLANE, &boards, NULL, ranks)
        else:
            kernel.rank_omaha_planes(cards, seats.hole, PLANE, &boards, ranks, lows)
        ranks += PLANE
        if lows != NULL:
            lows += PLANE


cdef inline void rank_one_player(
    const VectorKernel* kernel,
    const Scoring* scoring,
    const uint8_t** cards,
    Seats seats,
    uint16_t* ranks,
) noexcept nogil:
    cdef uint8_t ids[MAX_CARDS]
    cdef int size = seats.hole + seats.board, lane, i
    if kernel != NULL and scoring.method == BADUGI_HAND:
        kernel.rank_badugi_planes(cards, PLANE, ranks)
    elif kernel != NULL and scoring.method == ANY_FIVE and size <= MAX_DIRECT:
        kernel.rank_planes(cards, PLANE, &scoring.ranking.indexed[size], ranks)
    else:
        for lane in range(PLANE):
            for i in range(size):
                ids[i] = cards[i][lane]
            ranks[lane] = rank_cards(scoring, ids, seats.hole, seats.board)
