# What one player may know of a table, as a row of floats. The manual maps out the columns.

from libc.string cimport memset

from handrank._core.assertions cimport assert_that
from handrank._core.many_tables.table cimport STREETS, Table
from handrank._core.rules.seats cimport has
from handrank._core.rules.state cimport Amount, Cards, Play, Setup

# The first column of each part that has a fixed place.
cdef enum:
    HOLE = 0
    BOARD = 52
    STREET = 104
    POT = 108
    TO_CALL = 109
    MIN_RAISE = 110
    MAX_RAISE = 111
    BY_PLAYER = 112

# The parts that follow, in order. Each has a column for each player, from the observer on.
cdef enum:
    IN_HAND
    BUTTON
    STACKS
    INVESTED
    BETS
    PARTS_BY_PLAYER = 8  # BETS has one for each street


cdef inline void mark_cards(float* columns, const Cards* cards) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        assert_that(cards.ids[i] < 52)
        columns[cards.ids[i]] = 1


cdef inline void observe_table(
    const Setup* setup, const Table* table, int observer, Amount least, Amount most, float* row
) noexcept nogil:
    """Write a whole row, with its amounts in the table's least units."""
    cdef const Play* play = &table.play
    cdef int players = setup.seat_count, seat = observer, place, street
    cdef float* own
    memset(row, 0, POT * sizeof(float))
    mark_cards(row + <int>HOLE, &play.holes[observer])
    mark_cards(row + <int>BOARD, &play.boards[0])
    row[<int>STREET + play.street] = 1
    row[<int>POT] = <float>play.pot
    row[<int>TO_CALL] = <float>(table.called - play.bets[play.actor])
    row[<int>MIN_RAISE] = <float>least
    row[<int>MAX_RAISE] = <float>most
    for place in range(players):
        own = row + <int>BY_PLAYER + place
        own[IN_HAND * players] = has(play.live, seat)
        own[BUTTON * players] = seat == setup.button
        own[STACKS * players] = <float>play.stacks[seat]
        own[INVESTED * players] = <float>(setup.stacks[seat] - play.stacks[seat])
        for street in range(STREETS):
            own[(<int>BETS + street) * players] = table.bets[street][seat]
        seat = seat + 1 if seat + 1 < players else 0


cdef inline void rescale_amounts(float* row, int players, double scale) noexcept nogil:
    cdef int column
    for column in range(POT, BY_PLAYER):
        row[column] = <float>(row[column] / scale)
    for column in range(BY_PLAYER + STACKS * players, BY_PLAYER + PARTS_BY_PLAYER * players):
        row[column] = <float>(row[column] / scale)


cdef inline dict column_layout(int players):
    starts = {
        "hole": HOLE,
        "board": BOARD,
        "street": STREET,
        "pot": POT,
        "to_call": TO_CALL,
        "min_raise": MIN_RAISE,
        "max_raise": MAX_RAISE,
        "in_hand": BY_PLAYER + IN_HAND * players,
        "button": BY_PLAYER + BUTTON * players,
        "stacks": BY_PLAYER + STACKS * players,
        "invested": BY_PLAYER + INVESTED * players,
        "bets": BY_PLAYER + BETS * players,
    }
    ends = [*starts.values(), BY_PLAYER + PARTS_BY_PLAYER * players][1:]
    return {name: slice(starts[name], end) for name, end in zip(starts, ends)}
