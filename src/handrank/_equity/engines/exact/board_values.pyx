"""What each two-card combo wins on a board, against rows of weights that change from call to call.

On a turn or a river, the combos are sorted once for each run-out, and a call sweeps each order.
Earlier there are too many run-outs, so a call multiplies by the matrix of margins: each combo's
wins less its losses against each other.
"""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBUF_WRITE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.memoryview cimport PyMemoryView_FromMemory
from cython cimport floating
from libc.math cimport NAN
from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from handrank._cards.encoding cimport (
    CARD_BIT, DECK_SIZE, CardSet, Hand, empty_hand, with_card, with_cards
)
from handrank._cards.games cimport Game
from handrank._equity.deals.deal cimport HOLDEM_COMBOS as COMBOS
from handrank._equity.deals.sorting cimport number_in, rank_in
from handrank._equity.engines.exact.blockers cimport (
    ADDED_BY_INDEX, IN_ORDER, MANY_LANES, ManyLanes, OneLane, Pair, Ranked, load_combo, minus,
    pass_combo, plus, sweep, without_cards,
)
from handrank._equity.engines.exact.sweep cimport rank_and_sort
from handrank._support.assertions cimport assert_that
from handrank._support.subsets cimport choose, first_subset, next_subset

from itertools import combinations

from handrank._equity.deals.deal import Deal
from handrank._equity.engines.exact.preflop import Preflop

cdef enum:
    SUM_DOUBLINGS = 32  # No sum is as much as 2 ** 32 times the largest weight.
    SWEEPS_BETWEEN_SIGNAL_CHECKS = 1 << 14
    RUN_OUTS_AT_ONCE = 4
    RUN_OUTS_IN_A_BYTE = 124  # Their margin fits one, and their levels fit the cache.
    FEWEST_ROWS_FOR_NUMPY = 4
    ROWS_AT_ONCE = 256
    MARGIN_ROWS_AT_ONCE = 96

ctypedef fused Rows:
    OneLane
    ManyLanes

cdef struct Prepared:
    Pair live[COMBOS]  # the combos that neither the board nor a dead card blocks
    uint16_t places[COMBOS]  # their places among the 1326, in rising order
    int live_count
    int run_outs, run_outs_of_one, run_outs_of_two  # in all, and that miss one and two hands
    # From the turn on, each run-out has an order of `ranked` combos, and its end.
    int ranked
    Ranked* orders
    int32_t* margins  # before the turn: a square, in the order of `places`


cdef void* allocate(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count, size)
    if memory == NULL:
        raise MemoryError()
    return memory


@cython.final
cdef class BoardValues:
    """A board, prepared. ``unseen`` has the ids of the cards that are left, in rising order."""

    cdef Prepared board

    def __cinit__(self, Game game not None, bytes cards not None, bytes unseen not None, showdowns):
        """Without ``showdowns``, only the quick preparation for unblocked weights is done."""
        cdef int left = len(unseen), to_come = 5 - len(cards), high, low
        cdef const uint8_t* deck = unseen
        cdef Prepared* board = &self.board
        assert_that(to_come + 4 <= left <= DECK_SIZE)
        # Neighbours in this order share no card, so the sums by card do not wait for one another.
        for gap in range(1, left):
            for start in range(left - gap):
                high, low = deck[start + gap], deck[start]
                board.live[board.live_count] = Pair(high * (high - 1) // 2 + low, high, low)
                board.live_count += 1
        for high in range(left):
            for low in range(high):
                board.places[high * (high - 1) // 2 + low] = (
                    deck[high] * (deck[high] - 1) // 2 + deck[low]
                )
        board.run_outs = choose(left, to_come)
        board.run_outs_of_one = choose(left - 2, to_come)
        board.run_outs_of_two = choose(left - 4, to_come)
        if showdowns and cards:
            self.sort_run_outs(game, with_cards(empty_hand(), cards, len(cards)), unseen, to_come)
            if to_come == 2:
                board.margins = count_margins(board)
        elif showdowns:
            self.count_preflop(game, unseen)

    def __dealloc__(self):
        free(self.board.orders)
        free(self.board.margins)

    cdef sort_run_outs(self, Game game, Hand shared, bytes unseen, int to_come):
        cdef Prepared* board = &self.board
        cdef const uint8_t* deck = unseen
        cdef int left = len(unseen), run_out, i
        cdef uint32_t keys[COMBOS]
        cdef Hand holes[COMBOS]
        cdef int picks[2]
        cdef Hand river
        cdef Ranked* order
        board.ranked = choose(left - to_come, 2)
        board.orders = <Ranked*>allocate(board.run_outs * (board.ranked + 1), sizeof(Ranked))
        with nogil:
            for i in range(board.live_count):
                holes[i] = with_card(with_card(Hand(0, 0), board.live[i].high), board.live[i].low)
            first_subset(picks, to_come)
            for run_out in range(board.run_outs):
                river, order = shared, order_of(board, run_out)
                for i in range(to_come):
                    river = with_card(river, deck[picks[i]])
                rank_and_sort(game.main.ranking.direct[7], river, holes, board.live_count, keys)
                for i in range(board.ranked):
                    order[i].pair, order[i].rank = board.live[number_in(keys[i])], rank_in(keys[i])
                next_subset(picks, to_come, left)

    cdef count_preflop(self, Game game, bytes unseen):
        cdef Prepared* board = &self.board
        cdef int i, j
        dead = [card for card in range(game.lowest_id, DECK_SIZE) if card not in unseen]
        combos = {1 << high | 1 << low: 1.0 for high, low in combinations(unseen, 2)}
        self.board.margins = <int32_t*>allocate(COMBOS * COMBOS, sizeof(int32_t))
        memory = PyMemoryView_FromMemory(
            <char*>self.board.margins, COMBOS * COMBOS * sizeof(int32_t), PyBUF_WRITE
        )
        Preflop(Deal(game, [(combos, 0)] * 2, (), dead, 5)).write_margins(memory.cast("i"))
        for i in range(board.live_count if dead or game.lowest_id else 0):
            for j in range(board.live_count):
                board.margins[i * board.live_count + j] = (
                    board.margins[board.places[i] * COMBOS + board.places[j]]
                )

    def fill(self, weights, out, bint showdown):
        """Write showdown values or unblocked weights, for arrays that have the buffer protocol.

        Return false if the arrays are not plain and alike, or a weight is not finite; ``out`` is
        then untouched. Raise ``OverflowError`` if a result is not finite.
        """
        assert_that(not showdown or self.board.orders != NULL or self.board.margins != NULL)
        cdef Py_buffer given, result
        cdef Py_ssize_t rows
        PyObject_GetBuffer(weights, &given, PyBUF_RECORDS_RO)
        try:
            PyObject_GetBuffer(out, &result, PyBUF_RECORDS_RO)
            try:
                if not are_plain_and_alike(&given, &result):
                    return False
                rows = given.len // (COMBOS * given.itemsize)
                if given.format[0] == c"f":
                    return fill_rows[float](
                        &self.board, <float*>given.buf, <float*>result.buf, rows, showdown
                    )
                return fill_rows[double](
                    &self.board, <double*>given.buf, <double*>result.buf, rows, showdown
                )
            finally:
                PyBuffer_Release(&result)
        finally:
            PyBuffer_Release(&given)

    def write_equities(self, float[:, ::1] equities not None):
        """Write each combo's equity against each other, or NaN, into a square of 1326."""
        assert_that(equities.shape[0] == equities.shape[1] == COMBOS)
        cdef Prepared* board = &self.board
        cdef Py_ssize_t size = board.live_count, i
        cdef int8_t* levels = NULL if board.margins != NULL else count_levels(board)
        cdef int32_t counted[COMBOS]
        cdef const int32_t* margins = counted
        with nogil:
            equities[:, :] = NAN
            for i in range(size):
                if levels == NULL:
                    margins = board.margins + i * size
                else:
                    memset(counted, 0, sizeof(counted))
                    add_margins(levels, padded_run_outs(board), size, i, size, counted)
                write_row(board, margins, &equities[board.places[i], 0])
            for i in range(size):
                blank_combos_holding(board.live[i].high, &equities[board.live[i].index, 0])
                blank_combos_holding(board.live[i].low, &equities[board.live[i].index, 0])
        free(levels)


cdef void write_row(const Prepared* board, const int32_t* margins, float* equities) noexcept nogil:
    """Write one combo's equity against each live one, from its margins."""
    cdef float live[COMBOS]
    cdef int run_outs = board.run_outs_of_two
    cdef Py_ssize_t i
    for i in range(board.live_count):  # A loop of its own, so that it vectorises.
        live[i] = <float>(run_outs + margins[i]) / <float>(2 * run_outs)
    for i in range(board.live_count):
        equities[board.places[i]] = live[i]


cdef void blank_combos_holding(int card, float* row) noexcept nogil:
    cdef int other
    for other in range(card):
        row[card * (card - 1) // 2 + other] = NAN
    for other in range(card + 1, DECK_SIZE):
        row[other * (other - 1) // 2 + card] = NAN


cdef bint is_plain(const Py_buffer* view) noexcept:
    """Whether this is aligned rows of 1326 native floats or doubles, one after another."""
    return (
        (view.format[0] == c"f" or view.format[0] == c"d")
        and view.format[1] == 0
        and <size_t>view.buf % view.itemsize == 0
        and 1 <= view.ndim <= 2
        and view.shape[view.ndim - 1] == COMBOS
        and view.strides[view.ndim - 1] == view.itemsize
        and (view.ndim == 1 or view.shape[0] < 2 or view.strides[0] == COMBOS * view.itemsize)
    )


cdef bint are_plain_and_alike(const Py_buffer* given, const Py_buffer* result) noexcept:
    cdef size_t start = <size_t>given.buf, other_start = <size_t>result.buf
    return (
        is_plain(given)
        and is_plain(result)
        and not result.readonly
        and given.format[0] == result.format[0]
        and given.ndim == result.ndim
        and given.len == result.len
        # Rows are read whole before they are written, so only a partial overlap does harm.
        and not 0 < max(start, other_start) - min(start, other_start) < <size_t>given.len
    )


cdef bint fill_rows(
    const Prepared* board, const floating* weights, floating* out, Py_ssize_t rows, bint showdown
) except -1:
    """Do the work of `BoardValues.fill`."""
    cdef ManyLanes* space = <ManyLanes*>malloc(3 * COMBOS * sizeof(ManyLanes))
    cdef bint cannot_overflow
    if space == NULL:
        raise MemoryError()
    try:
        with nogil:
            cannot_overflow = all_finite(weights, rows * COMBOS, SUM_DOUBLINGS)
            if not cannot_overflow and not all_finite(weights, rows * COMBOS, 0):
                return False
            if showdown and board.margins != NULL:
                multiply_rows(board, weights, out, rows)
            else:
                sweep_rows(board, weights, out, rows, space, showdown)
            if not cannot_overflow and not all_finite(out, rows * COMBOS, 0):
                raise OverflowError()
    finally:
        free(space)
    return True


cdef int sweep_rows(
    const Prepared* board, const floating* weights, floating* out, Py_ssize_t rows,
    ManyLanes* space, bint showdown,
) except -1 nogil:
    cdef Py_ssize_t row = 0, sweeps = 0
    while row + MANY_LANES <= rows:
        fill_lanes(board, weights + row * COMBOS, out + row * COMBOS, space, showdown)
        row += MANY_LANES
        sweeps += MANY_LANES * (board.run_outs if showdown else 1)
        if sweeps >= SWEEPS_BETWEEN_SIGNAL_CHECKS:
            sweeps = 0
            with gil:
                PyErr_CheckSignals()
    while row < rows:
        fill_lanes(board, weights + row * COMBOS, out + row * COMBOS, <OneLane*>space, showdown)
        row += 1
    return 0


cdef inline Ranked* order_of(const Prepared* board, int run_out) noexcept nogil:
    return board.orders + run_out * (board.ranked + 1)


cdef void fill_lanes(
    const Prepared* board, const floating* rows, floating* out, Rows* space, bint showdown
) noexcept nogil:
    """Serve as many rows as there are lanes. `space` has room for three times the 1326."""
    cdef Rows* values = space + COMBOS
    cdef Py_ssize_t i
    if showdown and board.run_outs == 1:
        sweep_river(board, rows, out, space)
        return
    memset(values, 0, COMBOS * sizeof(Rows))
    if not showdown:
        write_unblocked(board, rows, values)
    else:
        sweep_run_outs(board, rows, values, space, values + COMBOS)
    for i in range(COMBOS):
        store_combo(values[i], out, i, 1.0 / board.run_outs_of_two if showdown else 1)


cdef inline void sweep_river(
    const Prepared* board, const floating* rows, floating* out, Rows* points
) noexcept nogil:
    """Write each combo's wins less its losses, which are its points less all that it faces."""
    cdef Rows by_card[DECK_SIZE]
    cdef Rows total = sweep(board.orders, rows, &by_card[0], points, points, IN_ORDER)
    cdef Py_ssize_t i
    cdef Pair pair
    memset(out, 0, sizeof(Rows) // sizeof(double) * COMBOS * sizeof(floating))
    for i in range(board.ranked):
        pair = board.orders[i].pair
        store_combo(minus(points[i], without_cards(total, &by_card[0], pair)), out, pair.index, 1)


cdef inline void sweep_run_outs(
    const Prepared* board, const floating* rows, Rows* values, Rows* beaten, Rows* weights
) noexcept nogil:
    """Add up each combo's wins less its losses, over the run-outs."""
    cdef Rows by_card[DECK_SIZE]
    cdef Rows own
    cdef Rows* value
    cdef Py_ssize_t run_out, i
    cdef size_t lane
    # Start by taking away all that a combo faces, and putting back the own weight that points lack.
    write_unblocked(board, rows, values)
    for i in range(board.live_count):
        value = &values[board.live[i].index]
        load_combo(&own, rows, board.live[i].index)
        weights[board.live[i].index] = own
        for lane in range(sizeof(Rows) // sizeof(double)):
            value.of[lane] *= -board.run_outs_of_two
            value.of[lane] += own.of[lane] * board.run_outs_of_one
    for run_out in range(board.run_outs):
        sweep(order_of(board, run_out), weights, &by_card[0], beaten, values, ADDED_BY_INDEX)


cdef inline void write_unblocked(
    const Prepared* board, const floating* rows, Rows* values
) noexcept nogil:
    cdef Rows by_card[DECK_SIZE]
    cdef Rows total, own
    cdef Py_ssize_t i
    memset(by_card, 0, sizeof(by_card))
    memset(&total, 0, sizeof(total))
    for i in range(board.live_count):
        total = pass_combo(total, &by_card[0], rows, board.live[i])
    for i in range(board.live_count):
        load_combo(&own, rows, board.live[i].index)
        values[board.live[i].index] = plus(without_cards(total, &by_card[0], board.live[i]), own)


cdef int multiply_rows(
    const Prepared* board, const floating* weights, floating* out, Py_ssize_t rows
) except -1 nogil:
    """Multiply by the margins in doubles, leaving out the combos that are blocked."""
    cdef Py_ssize_t size = board.live_count, count, row, i
    cdef double scale = 1.0 / board.run_outs_of_two
    cdef double* live
    cdef double* values
    with gil:
        live = <double*>allocate(2 * min(rows + 1, ROWS_AT_ONCE) * size, sizeof(double))
    try:
        while rows:
            count = min(rows, ROWS_AT_ONCE)
            values = live + count * size
            for row in range(count):
                for i in range(size):
                    live[row * size + i] = weights[row * COMBOS + board.places[i]]
            if count < FEWEST_ROWS_FOR_NUMPY:
                for row in range(count):
                    multiply_one(board, live + row * size, values + row * size)
            else:
                with gil:
                    PyErr_CheckSignals()
                    multiply_many(board, live, values, count)
            memset(out, 0, count * COMBOS * sizeof(floating))
            for row in range(count):
                for i in range(size):
                    out[row * COMBOS + board.places[i]] = <floating>(values[row * size + i] * scale)
            weights, out, rows = weights + count * COMBOS, out + count * COMBOS, rows - count
    finally:
        free(live)
    return 0


cdef void multiply_one(const Prepared* board, const double* row, double* values) noexcept nogil:
    """The margins' columns are their rows with the sign changed, so both arrays run in order."""
    cdef Py_ssize_t size = board.live_count, i, j
    cdef double weight
    memset(values, 0, size * sizeof(double))
    for i in range(size):
        weight = row[i]
        for j in range(size):
            values[j] -= weight * board.margins[i * size + j]


cdef multiply_many(const Prepared* board, double* rows, double* values, Py_ssize_t count):
    """The margins are widened a part at a time, since all of them would take 14 MB as doubles."""
    import numpy as np  # Every equity question loads this module, and few need NumPy.

    cdef Py_ssize_t size = board.live_count, start
    margins = array_at(board.margins, size, size, np.int32)
    given = array_at(rows, count, size, np.float64)
    result = array_at(values, count, size, np.float64)
    with np.errstate(all="ignore"):  # The caller looks for overflow.
        for start in range(0, size, MARGIN_ROWS_AT_ONCE):
            part = slice(start, start + MARGIN_ROWS_AT_ONCE)
            np.matmul(given, margins[part].astype(np.float64).T, out=result[:, part])


cdef array_at(const void* memory, Py_ssize_t rows, Py_ssize_t columns, kind):
    import numpy as np

    cdef Py_ssize_t size = rows * columns * np.dtype(kind).itemsize
    view = PyMemoryView_FromMemory(<char*>memory, size, PyBUF_WRITE)
    return np.ndarray((rows, columns), kind, view)


cdef inline void store_combo(
    Rows lanes, floating* rows, Py_ssize_t combo, double scale
) noexcept nogil:
    cdef size_t lane
    for lane in range(sizeof(Rows) // sizeof(double)):
        rows[lane * COMBOS + combo] = <floating>(lanes.of[lane] * scale)


cdef inline bint all_finite(
    const floating* numbers, Py_ssize_t count, uint32_t doublings
) noexcept nogil:
    """Whether every number would still be finite if it were doubled so many times."""
    # Adding one to an exponent of all ones carries into the sign. Unlike isfinite, this vectorises.
    cdef uint32_t narrow, narrow_carries = 0
    cdef uint64_t wide, wide_carries = 0
    cdef Py_ssize_t i
    if floating is float:
        for i in range(count):
            memcpy(&narrow, &numbers[i], sizeof(narrow))
            narrow_carries |= (narrow & 0x7F800000U) + ((doublings + 1) << 23)
        return not narrow_carries >> 31
    else:
        for i in range(count):
            memcpy(&wide, &numbers[i], sizeof(wide))
            wide_carries |= (wide & 0x7FF0000000000000ULL) + (<uint64_t>(doublings + 1) << 52)
        return not wide_carries >> 63


cdef void write_cards(const Prepared* board, CardSet* cards) noexcept nogil:
    """Write each live combo's cards, at its place among the 1326."""
    cdef int i
    for i in range(board.live_count):
        cards[board.live[i].index] = CARD_BIT[board.live[i].high] | CARD_BIT[board.live[i].low]


cdef int32_t* count_margins(Prepared* board) except NULL:
    """Return the margins that follow from the orders, which are freed to make room for them."""
    cdef Py_ssize_t size = board.live_count, i, j
    cdef int run_outs = padded_run_outs(board), start = 0, count
    cdef CardSet cards[COMBOS]
    cdef int32_t* margins
    cdef int8_t* levels = count_levels(board)
    free(board.orders)
    board.orders = NULL
    try:
        margins = <int32_t*>allocate(size * size, sizeof(int32_t))
        with nogil:
            while start < run_outs:
                count = min(run_outs - start, RUN_OUTS_IN_A_BYTE)
                for i in range(size):
                    add_margins(levels + start * size, count, size, i, i, margins + i * size)
                start += count
            write_cards(board, cards)
            for i in range(size):
                for j in range(i):
                    if cards[board.places[i]] & cards[board.places[j]]:
                        margins[i * size + j] = 0
                    margins[j * size + i] = -margins[i * size + j]
    finally:
        free(levels)
    return margins


cdef inline int padded_run_outs(const Prepared* board) noexcept nogil:
    return (board.run_outs + RUN_OUTS_AT_ONCE - 1) // RUN_OUTS_AT_ONCE * RUN_OUTS_AT_ONCE


cdef int8_t* count_levels(const Prepared* board) except NULL:
    """Number the ranks on each run-out from the worst up. There are under 200, so they fit bytes.

    A combo that the run-out blocks is below them all. Each of two combos is blocked as often as the
    other, so those wins and losses cancel. The caller frees the levels.
    """
    cdef uint16_t column_of[COMBOS]
    cdef const Ranked* order
    cdef int run_out, level, i
    cdef int8_t* levels = <int8_t*>allocate(padded_run_outs(board), board.live_count)
    with nogil:
        for i in range(board.live_count):
            column_of[board.places[i]] = i
        memset(levels, -128, board.run_outs * board.live_count)
        for run_out in range(board.run_outs):
            order, level = order_of(board, run_out), -127
            for i in range(board.ranked):
                levels[run_out * board.live_count + column_of[order[i].pair.index]] = level
                level += order[i].rank != order[i + 1].rank
    return levels


cdef inline void add_margins(
    const int8_t* levels, int run_outs, Py_ssize_t size, Py_ssize_t combo, Py_ssize_t others,
    int32_t* margins,
) noexcept nogil:
    """Add a combo's wins less its losses against each of the first `others` combos."""
    cdef int8_t sums[COMBOS]
    cdef int8_t own[RUN_OUTS_AT_ONCE]
    cdef int8_t total
    cdef Py_ssize_t _group, step, i
    memset(sums, 0, others)
    for _group in range(run_outs // RUN_OUTS_AT_ONCE):
        for step in range(RUN_OUTS_AT_ONCE):
            own[step] = levels[step * size + combo]
        for i in range(others):
            total = sums[i]
            for step in range(RUN_OUTS_AT_ONCE):
                total += own[step] > levels[step * size + i]
                total -= own[step] < levels[step * size + i]
            sums[i] = total
        levels += RUN_OUTS_AT_ONCE * size
    for i in range(others):
        margins[i] += sums[i]
