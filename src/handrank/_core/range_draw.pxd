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
    Combo* combos
    Edge* edges
    uint32_t* first_edges  # by state, and one past the last
    bint equally_likely

# For each player: the combos drawn and, after the first, the places of the ones that fitted.
cdef struct Attempts:
    const Combo* combos[MOST_PLAYERS][ATTEMPTS]
    uint8_t came_from[MOST_PLAYERS][ATTEMPTS]


@cython.final
cdef class RangeDraw:
    cdef readonly list players
    cdef Draw draw

    cdef Py_ssize_t merge_combos(self, Deal deal) except -1


cdef inline const Edge* draw_edge(const Draw* draw, uint32_t state, uint64_t bits) noexcept nogil:
    cdef uint32_t first = draw.first_edges[state], count = draw.first_edges[state + 1] - first
    cdef uint64_t scaled = (bits >> (64 - FRACTION_BITS)) * count
    cdef uint32_t own = first + <uint32_t>(scaled >> FRACTION_BITS), alias = draw.edges[own].alias
    cdef bint keep = <uint32_t>(scaled >> (FRACTION_BITS - 32)) < draw.edges[own].keep_below
    return draw.edges + (alias ^ ((alias ^ own) & <uint32_t>-keep))


cdef inline void draw_evenly(
    const Draw* draw, int wanted, const Combo** combos, uint64_t* random_state
) noexcept nogil:
    """Two exactly uniform draws from each random word; `combos` has room for an even number."""
    cdef uint32_t count = draw.first_edges[1], least_fair = <uint32_t>(0U - count) % count
    cdef uint64_t bits, first, second
    cdef int drawn = 0
    while drawn < wanted:
        bits = next_bits(random_state)
        first, second = (bits >> 32) * count, (bits & 0xFFFFFFFFULL) * count
        if <uint32_t>first >= least_fair and <uint32_t>second >= least_fair:
            combos[drawn] = draw.combos + (first >> 32)
            combos[drawn + 1] = draw.combos + (second >> 32)
            drawn += 2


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
    cdef uint64_t bits[ATTEMPTS]
    cdef Draw draw
    memset(used, 0, sizeof(used))
    memset(states, 0, sizeof(states))
    for player in range(players):
        draw, kept = draws[player], 0
        # Short separate loops keep the chains of dependent loads short.
        if draw.equally_likely:
            draw_evenly(&draw, alive, tried.combos[player], &generator)
        else:
            for i in range(alive):
                bits[i] = next_bits(&generator)
            for i in range(alive):
                edge = draw_edge(&draw, states[i], bits[i])
                tried.combos[player][i], states[i] = &draw.combos[edge.combo], edge.next_state
        for i in range(alive):
            combo = tried.combos[player][i]
            fits[i] = (used[i] & combo.cards) == 0
            used[i] |= combo.cards
        if player == 0:
            continue
        for i in range(alive):
            used[kept], states[kept], tried.came_from[player][kept] = used[i], states[i], i
            kept += fits[i]
        alive = kept
    random_state[0] = generator
    return alive
