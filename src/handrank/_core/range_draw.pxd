cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from handrank._core.deal cimport MOST_PLAYERS, Combo, Deal
from handrank._core.encoding cimport CardSet
from handrank._core.rng cimport next_bits

cdef enum:
    # 43 random bits times the edge count: the top of that picks an edge, and the rest tosses.
    FRACTION_BITS = 43
    ATTEMPTS = 64

# One cell of a Walker alias table: it gives its own edge, or else the one it names.
cdef struct Edge:
    uint32_t keep_below, alias
    uint32_t combo, next_state

cdef struct Draw:
    const Combo* combos
    Edge* edges
    uint32_t* first_edges  # by state, and one past the last

# For each player: the combos drawn and, after the first, the places of the ones that fitted.
cdef struct Attempts:
    const Combo* combos[MOST_PLAYERS][ATTEMPTS]
    uint8_t came_from[MOST_PLAYERS][ATTEMPTS]


@cython.final
cdef class RangeDraw:
    cdef Deal deal
    cdef readonly int player
    cdef Draw draw


cdef inline const Edge* draw_edge(const Draw* draw, uint32_t state, uint64_t bits) noexcept nogil:
    cdef uint32_t first = draw.first_edges[state], count = draw.first_edges[state + 1] - first
    cdef uint64_t scaled = (bits >> (64 - FRACTION_BITS)) * count
    cdef uint32_t own = first + <uint32_t>(scaled >> FRACTION_BITS), alias = draw.edges[own].alias
    cdef bint keep = <uint32_t>(scaled >> (FRACTION_BITS - 32)) < draw.edges[own].keep_below
    return draw.edges + (alias ^ ((alias ^ own) & <uint32_t>-keep))


cdef inline int attempt_deals(
    const Draw* draws, int players, Attempts* tried, uint64_t* random_state
) noexcept nogil:
    """Make ATTEMPTS attempts side by side, without branches, and return how many succeed.

    A conflict ends the whole attempt: drawing only that player again would be biased.
    """
    cdef CardSet used[ATTEMPTS]
    cdef uint32_t states[ATTEMPTS]
    cdef uint64_t generator = random_state[0]
    cdef int alive = ATTEMPTS, kept, player, i
    cdef const Edge* edge
    cdef const Combo* combo
    cdef uint8_t fits[ATTEMPTS]
    cdef Draw draw
    memset(used, 0, sizeof(used))
    memset(states, 0, sizeof(states))
    for player in range(players):
        draw, kept = draws[player], 0
        # Separate loops, so that no table lookup waits for a store whose place is not yet known.
        for i in range(alive):
            edge = draw_edge(&draw, states[i], next_bits(&generator))
            combo = tried.combos[player][i] = &draw.combos[edge.combo]
            states[i], fits[i] = edge.next_state, (used[i] & combo.cards) == 0
            used[i] |= combo.cards
        if player == 0:
            continue
        for i in range(alive):
            used[kept], states[kept], tried.came_from[player][kept] = used[i], states[i], i
            kept += fits[i]
        alive = kept
    random_state[0] = generator
    return alive
