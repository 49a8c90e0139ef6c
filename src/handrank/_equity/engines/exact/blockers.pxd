# The two-card sweep: the opposing weight that each combo beats and ties on one full board.
#
# It goes from the worst combo up, keeping the weight passed so far, in all and by card. Taking away
# the sums of a combo's two cards leaves the opposing combos that it does not block.
#
# Weights are whole numbers (bands.pxd), or else rows of floats. Several rows may lie in lanes, so
# that one sweep serves them all in vector registers. Each lane does the same sums in doubles, so a
# row's result does not depend on the rows beside it.

from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.string cimport memset

from handrank._cards.encoding cimport DECK_SIZE
from handrank._equity.deals.deal cimport HOLDEM_COMBOS

cdef enum:
    MANY_LANES = 4
    END = 0  # No hand has this rank, so it ends an order.

# Where a sweep puts a combo's points: at its place in the order, or added to those at its index.
cdef enum Places:
    IN_ORDER
    ADDED_BY_INDEX

cdef struct WholeLane:
    int64_t of[1]

cdef struct OneLane:
    double of[1]

cdef struct ManyLanes:
    double of[MANY_LANES]

ctypedef fused Lanes:
    WholeLane
    OneLane
    ManyLanes

ctypedef fused Weight:
    int64_t
    float
    double
    # Rows that are swept many times are laid in their lanes beforehand.
    OneLane
    ManyLanes

# A combo's place in a row of weights, and its cards.
cdef struct Pair:
    uint16_t index
    uint8_t high, low

cdef struct Ranked:
    Pair pair
    uint16_t rank


cdef inline Lanes plus(Lanes one, Lanes other) noexcept nogil:
    cdef size_t lane
    for lane in range(sizeof(Lanes) // sizeof(one.of[0])):
        one.of[lane] += other.of[lane]
    return one


cdef inline Lanes minus(Lanes one, Lanes other) noexcept nogil:
    cdef size_t lane
    for lane in range(sizeof(Lanes) // sizeof(one.of[0])):
        one.of[lane] -= other.of[lane]
    return one


cdef inline Lanes without_cards(Lanes total, const Lanes* by_card, Pair pair) noexcept nogil:
    """A total, less the combos that hold each card of the pair. The pair itself goes twice."""
    return minus(total, plus(by_card[pair.high], by_card[pair.low]))


cdef inline void load_combo(Lanes* lanes, const Weight* rows, Py_ssize_t combo) noexcept nogil:
    cdef size_t lane
    for lane in range(sizeof(Lanes) // sizeof(lanes.of[0])):
        if Weight is OneLane or Weight is ManyLanes:
            if Weight is Lanes:
                lanes.of[lane] = rows[combo].of[lane]
        elif Lanes is WholeLane:
            lanes.of[lane] = <int64_t>rows[combo]
        else:
            lanes.of[lane] = rows[lane * HOLDEM_COMBOS + combo]


cdef inline Lanes pass_combo(
    Lanes total, Lanes* by_card, const Weight* weights, Pair pair
) noexcept nogil:
    """Add a combo's weight to the sums of its two cards, and return the new total."""
    cdef Lanes weight
    load_combo(&weight, weights, pair.index)
    by_card[pair.high] = plus(by_card[pair.high], weight)
    by_card[pair.low] = plus(by_card[pair.low], weight)
    return plus(total, weight)


cdef inline Lanes sweep(
    const Ranked* order, const Weight* weights, Lanes* by_card, Lanes* beaten, Lanes* points,
    Places places,
) noexcept nogil:
    """Score an order of combos. Return the total weight, and fill `by_card`.

    A combo's points are twice the weight that it beats, plus what it ties, less its own opposing
    weight. If only they are wanted, in order, `beaten` may be the same array.
    """
    cdef Py_ssize_t start = 0, stop = 0, i
    cdef Lanes total, scored
    memset(by_card, 0, DECK_SIZE * sizeof(Lanes))
    memset(&total, 0, sizeof(Lanes))
    while order[start].rank != END:
        while order[stop].rank == order[start].rank:
            beaten[stop] = without_cards(total, by_card, order[stop].pair)
            stop += 1
        for i in range(start, stop):
            total = pass_combo(total, by_card, weights, order[i].pair)
        for i in range(start, stop):
            scored = plus(beaten[i], without_cards(total, by_card, order[i].pair))
            if places == IN_ORDER:
                points[i] = scored
            else:
                points[order[i].pair.index] = plus(points[order[i].pair.index], scored)
        start = stop
    return total
