# Ranks a plane of deals, and counts them by who wins.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from handrank._cards.games cimport (
    ANY_FIVE, BADUGI_HAND, MAX_CARDS, OMAHA_HIGH_HAND, Scoring
)
from handrank._cards.tables cimport OMAHA
from handrank._equity.deals.deal cimport MAX_PLAYERS
from handrank._equity.deals.pots cimport MAX_BOARDS
from handrank._equity.deals.tally cimport Sums, record
from handrank._ranking.methods.scoring cimport rank_cards
from handrank._ranking.simd.kernels cimport PLANE, Dealer, OmahaBoards, Plane, VectorKernel

cdef enum:
    # Neighbouring deals count in different places, so that none waits for the one before.
    COUNTERS = 4

# Planes lie in the order: each player's cards, then each board.
cdef struct Layout:
    int first_plane[MAX_PLAYERS + 1]
    int board_size
    const Scoring* high
    const Scoring* low  # NULL unless the pot is split
    const uint8_t* category_of  # NULL unless categories are counted
    const VectorKernel* kernel
    const Dealer* dealer

# The showdowns of a plane.
cdef struct Ranked:
    uint16_t ranks[MAX_BOARDS][2][MAX_PLAYERS][PLANE]  # by board, then high and low
    # With one pot, a bit for each winner of each half. If both fit the counts, `high` holds both.
    uint16_t high[PLANE]
    uint16_t low[PLANE]

# By a bit for each winner. In a split game, those of the low half follow those of the high.
cdef struct WinnerCounts:
    uint32_t deals[1 << MAX_PLAYERS][COUNTERS]


cdef inline void rank_hands(
    const VectorKernel* kernel, const Scoring* scoring, const uint8_t** cards, int hole, int board,
    uint16_t* ranks,
) noexcept nogil:
    """Rank one player's hand in every lane, from the planes of the hole cards and the board."""
    cdef uint8_t ids[MAX_CARDS]
    cdef int lane, i
    if kernel != NULL and scoring.method == ANY_FIVE:
        kernel.rank_planes(cards, PLANE, &scoring.ranking.indexed[hole + board], ranks)
        return
    if kernel != NULL and scoring.method == BADUGI_HAND:
        kernel.rank_badugi_planes(cards, PLANE, ranks)
        return
    for lane in range(PLANE):
        for i in range(hole + board):
            ids[i] = cards[i][lane]
        ranks[lane] = rank_cards(scoring, ids, hole, board)


cdef inline void rank_players(
    const Layout* layout, const Plane* planes, const Plane* board_planes, int players,
    uint16_t* highs, uint16_t* lows,
) noexcept nogil:
    """Write PLANE ranks for each player in turn; to `lows` only if the pot is split."""
    cdef const VectorKernel* kernel = layout.kernel
    cdef const uint8_t* cards[MAX_CARDS]
    cdef const int* first = &layout.first_plane[0]
    cdef bint omaha = kernel != NULL and layout.high.method == OMAHA_HIGH_HAND
    cdef OmahaBoards boards
    cdef int board = layout.board_size, player, hole, i
    for player in range(players):
        hole = first[player + 1] - first[player]
        for i in range(hole):
            cards[i] = <const uint8_t*>&planes[first[player] + i]
        for i in range(board):
            cards[hole + i] = <const uint8_t*>&board_planes[i]
        if omaha:
            if player == 0:
                kernel.prepare_omaha_boards(&cards[hole], board, PLANE, &OMAHA.ranks, &boards)
            kernel.rank_omaha_planes(
                cards, hole, PLANE, &boards, highs, lows if layout.low != NULL else NULL
            )
        else:
            rank_hands(kernel, layout.high, cards, hole, board, highs)
            if layout.low != NULL:
                rank_hands(kernel, layout.low, cards, hole, board, lows)
        highs, lows = highs + PLANE, lows + PLANE


cdef inline void rank_plane(
    const Layout* layout, const Plane* planes, int seats, int players, int boards, Ranked* ranked
) noexcept nogil:
    """Rank the players, who come first among the seats, on each board."""
    cdef const Plane* cards = &planes[layout.first_plane[seats]]
    cdef int board
    for board in range(boards):
        rank_players(
            layout, planes, cards + board * layout.board_size, players, ranked.ranks[board][0][0],
            ranked.ranks[board][1][0],
        )


cdef inline void find_winners(const Layout* layout, int players, Ranked* ranked) noexcept nogil:
    cdef int lane
    layout.dealer.find_winners(ranked.ranks[0][0][0], players, ranked.high)
    if layout.low != NULL:
        layout.dealer.find_winners(ranked.ranks[0][1][0], players, ranked.low)
        if 2 * players <= MAX_PLAYERS:
            for lane in range(PLANE):
                ranked.high[lane] |= ranked.low[lane] << players


cdef inline void count_categories(
    const Layout* layout, const Ranked* ranked, int boards, int first, int stop, Sums* sums
) noexcept nogil:
    cdef int board, player, lane, category
    for board in range(boards):
        for player in range(sums.players):
            for lane in range(first, stop):
                category = layout.category_of[ranked.ranks[board][0][player][lane]]
                sums.of[player].categories[category] += 1.0 / boards


cdef inline void count_lanes(
    const Layout* layout, const Ranked* ranked, int first, int stop, WinnerCounts* counts,
    Sums* sums,
) noexcept nogil:
    """Count the deals in some lanes. What the counts cannot hold goes straight to the sums."""
    cdef int lane
    if layout.low != NULL and 2 * sums.players > MAX_PLAYERS:
        for lane in range(first, stop):
            record(sums, ranked.high[lane], ranked.low[lane], 1)
    else:
        count_winners(counts, ranked.high + first, stop - first)


cdef inline void count_winners(
    WinnerCounts* counts, const uint16_t* winners, Py_ssize_t lanes
) noexcept nogil:
    cdef size_t masks[COUNTERS]
    cdef Py_ssize_t group, i
    for group in range(lanes // COUNTERS):
        for i in range(COUNTERS):
            masks[i] = winners[group * COUNTERS + i]
        for i in range(COUNTERS):
            counts.deals[masks[i]][i] += 1
    for i in range(lanes - lanes % COUNTERS, lanes):
        counts.deals[winners[i]][0] += 1


cdef inline void record_counts(WinnerCounts* counts, bint split, Sums* sums) noexcept nogil:
    """Move the counts to the sums, and leave them at zero."""
    cdef int players = sums.players, winners, i
    cdef uint32_t deals
    for winners in range(1 << min(players << split, <int>MAX_PLAYERS)):
        deals = 0
        for i in range(COUNTERS):
            deals += counts.deals[winners][i]
        if deals:
            record(sums, winners & ((1 << players) - 1), winners >> players, deals)
            memset(counts.deals[winners], 0, sizeof(counts.deals[winners]))
