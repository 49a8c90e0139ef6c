# Works out, for a block of tables, whose turn it is and which move each action stands for.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from handrank._core.assertions cimport assert_that
from handrank._core.many_tables.move_log cimport CALL_MOVE, FOLD_MOVE, NO_MOVE
from handrank._core.many_tables.table cimport Table, prefetch_betting
from handrank._core.rules.betting cimport Spans, ordinary_span, to_call, why_not_raise
from handrank._core.rules.state cimport DONE, Amount, Play, Setup

cdef enum:
    # The actions. Fractions of the pot follow LEAST_RAISE, and the greatest raise is last.
    FOLD_ACTION = 0
    CALL_ACTION = 1
    LEAST_RAISE = 2
    FIRST_FRACTION = 3
    # Nobody raises after this many moves, so that every hand fits in the actions of a Hand.
    RAISING_MOVES = 9000
    BLOCK = 128  # the most tables that are worked on together

cdef struct Offers:
    Py_ssize_t tables, actions
    const double* fractions
    int64_t* actor
    uint8_t* legal  # a row for each table
    Amount* moves  # a row for each action, with NO_MOVE where it is illegal


cdef inline Amount* moves_for(const Offers* offers, Py_ssize_t action) noexcept nogil:
    assert_that(0 <= action < offers.actions)
    return offers.moves + action * offers.tables


cdef inline void offer_block(
    const Setup* setup, const Table* tables, Offers offers, Py_ssize_t first, int size
) noexcept nogil:
    assert_that(size <= BLOCK and first + size <= offers.tables)
    cdef Py_ssize_t last = offers.actions - 1, action
    cdef Amount* folds = moves_for(&offers, FOLD_ACTION) + first
    cdef Amount* least = moves_for(&offers, LEAST_RAISE) + first
    cdef Amount* most = moves_for(&offers, last) + first
    cdef double called[BLOCK]
    cdef double pots[BLOCK]
    cdef const Table* table
    cdef const Play* play
    cdef uint8_t* legal
    cdef Spans spans
    cdef Amount cost, may_raise
    cdef int place
    for place in range(size):
        table = &tables[first + place]
        if first + place + BLOCK < offers.tables:
            prefetch_betting(table + <int>BLOCK)
        play = &table.play
        cost = to_call(setup, play, play.actor)
        spans = ordinary_span(setup, play, play.actor)
        may_raise = why_not_raise(setup, play, play.actor) == DONE
        may_raise &= table.log.moves < RAISING_MOVES
        called[place], pots[place] = play.bets[play.actor] + cost, play.pot + cost
        offers.actor[first + place] = play.actor
        folds[place] = cost
        least[place], most[place] = spans.least * may_raise, spans.most * may_raise
    for place in range(size):
        folds[place] = FOLD_MOVE & -<Amount>(<uint64_t>-folds[place] >> 63)  # if there is a cost
        moves_for(&offers, CALL_ACTION)[first + place] = CALL_MOVE
        legal = offers.legal + (first + place) * offers.actions
        legal[<int>FOLD_ACTION], legal[<int>CALL_ACTION] = folds[place] != NO_MOVE, True
        legal[<int>LEAST_RAISE] = legal[last] = least[place] != NO_MOVE
    if setup.bet_step > 1:
        for place in range(size):
            called[place] /= setup.bet_step
            pots[place] /= setup.bet_step
    for action in range(FIRST_FRACTION, last):
        offer_fraction(offers, action, first, size, called, pots, setup.bet_step)


cdef inline void offer_fraction(
    Offers offers,
    Py_ssize_t action,
    Py_ssize_t first,
    int size,
    const double* called,
    const double* pots,
    Amount chip,
) noexcept nogil:
    """Offer a raise by part of the pot. The bets and pots are after a call, and count chips."""
    cdef const Amount* least = moves_for(&offers, LEAST_RAISE) + first
    cdef const Amount* most = moves_for(&offers, offers.actions - 1) + first
    cdef Amount* moves = moves_for(&offers, action) + first
    cdef uint8_t* legal = offers.legal + first * offers.actions + action
    cdef double fraction = offers.fractions[action - FIRST_FRACTION]
    cdef Amount total
    cdef int place
    for place in range(size):
        total = <Amount>(called[place] + pots[place] * fraction + 0.5) * chip
        total *= (least[place] <= total) & (total <= most[place])
        moves[place], legal[place * offers.actions] = total, total != NO_MOVE
