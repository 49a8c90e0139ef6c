"""Draws a combo from a range by weight, in constant time."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free


@cython.final
cdef class RangeDraw:
    """One player's draw. Alone, it has one state, with an edge for each combo.

    Joined to the draws before it, a state stands for the cards that they took. ``joined`` then
    gives each state's first edge, and each edge's combo, next state and weight.
    """

    def __cinit__(self, Deal deal not None, int player, joined=None):
        cdef const unsigned int[::1] first_edges, combos, next_states
        cdef const double[::1] weights
        cdef Py_ssize_t states = 1, count = deal.seats[player].count, i
        if joined is not None:
            first_edges, combos, next_states, weights = joined
            states, count = first_edges.shape[0] - 1, combos.shape[0]
        if count >> (64 - FRACTION_BITS):
            raise OverflowError("too many combos to draw from")
        cdef Draw* draw = &self.draw
        self.deal, self.player, draw.combos = deal, player, deal.seats[player].combos
        draw.edges = <Edge*>PyMem_Calloc(count, sizeof(Edge))
        draw.first_edges = <uint32_t*>PyMem_Calloc(states + 1, sizeof(uint32_t))
        cdef double* masses = <double*>PyMem_Calloc(count, sizeof(double))
        if draw.edges == NULL or draw.first_edges == NULL or masses == NULL:
            PyMem_Free(masses)
            raise MemoryError()
        if joined is None:
            draw.first_edges[1] = <uint32_t>count
            draw.equally_likely = True
            for i in range(count):
                draw.edges[i].combo, masses[i] = <uint32_t>i, draw.combos[i].weight
                draw.equally_likely &= masses[i] == 1
        else:
            for i in range(states + 1):
                draw.first_edges[i] = first_edges[i]
            for i in range(count):
                draw.edges[i].combo, draw.edges[i].next_state = combos[i], next_states[i]
                masses[i] = weights[i]
        for i in range(states):
            build_aliases(draw.edges, masses, draw.first_edges[i], draw.first_edges[i + 1])
        PyMem_Free(masses)

    def __dealloc__(self):
        PyMem_Free(self.draw.edges)
        PyMem_Free(self.draw.first_edges)


cdef void build_aliases(Edge* edges, double* masses, uint32_t start, uint32_t stop) noexcept:
    """Level the masses to one a cell, topping up each light cell from a heavy one."""
    cdef double total = 0
    cdef uint32_t heavy = start, light, i
    for i in range(start, stop):
        total += masses[i]
    for i in range(start, stop):
        masses[i] = masses[i] / total * (stop - start)
        edges[i].alias = i
    for i in range(start, stop):
        light = i
        while masses[light] < 1 and edges[light].alias == light:
            while heavy < stop and masses[heavy] <= 1:
                heavy += 1
            if heavy == stop:  # What is left over is rounding.
                return
            edges[light].keep_below = <uint32_t>(masses[light] * 4294967296.0)
            edges[light].alias = heavy
            masses[heavy] -= 1 - masses[light]
            # The heavy cell may now be light itself, and the scan may have passed it.
            light = heavy
