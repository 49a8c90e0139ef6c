"""Owns the tables, and steps them. Its caller checks shapes, and lets in one call at a time."""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from handrank._core.assertions cimport assert_that
from handrank._core.many_tables cimport move_log
from handrank._core.many_tables.move_log cimport NO_MOVE, clear_log, logged_moves, make_room
from handrank._core.many_tables.observation cimport (
    BY_PLAYER, PARTS_BY_PLAYER, column_layout, observe_table, rescale_amounts
)
from handrank._core.many_tables.table cimport Room, Table, deal, deal_next, play_move, shuffle
from handrank._core.rules.betting cimport (
    Spans, check_raise_to, ordinary_span, to_call, why_not_raise
)
from handrank._core.rules.engine cimport start
from handrank._core.rules.seats cimport has
from handrank._core.rules.setup cimport read_setup
from handrank._core.rules.state cimport DONE, MAX_AMOUNT, Amount, Play, Setup

cdef enum:
    # The actions. Fractions of the pot follow LEAST_RAISE, and the greatest raise is last.
    FOLD_ACTION = 0
    CALL_ACTION = 1
    LEAST_RAISE = 2
    FIRST_FRACTION = 3
    # Nobody raises after this many moves, so that every hand fits in the actions of a Hand.
    RAISING_MOVES = 9000

FOLD_MOVE = move_log.FOLD_MOVE
CALL_MOVE = move_log.CALL_MOVE
MAX_RAISING_MOVES = RAISING_MOVES


cdef inline Amount whole_units(double amount, double scale) noexcept nogil:
    """An amount in least units, or NO_MOVE if it is not a positive whole number of them."""
    cdef double units = amount * scale
    if not 0 < units <= MAX_AMOUNT:
        return NO_MOVE
    cdef Amount nearest = <Amount>(units + 0.5)
    # No float is exactly 0.07, so decimals are allowed the error of a float32.
    cdef double allowed = 0 if scale == 1 else min(units * 1.2e-7, 0.25)
    return nearest if fabs(units - nearest) <= allowed else NO_MOVE


@cython.final
@cython.initializedcheck(False)
cdef class Stepper:
    """Copies of a table whose amounts are whole numbers, `scale` of which make one chip.

    It keeps three of the caller's arrays up to date: each table's actor, its legal actions, and
    the move that each action stands for, which is NO_MOVE where it is illegal.
    """

    cdef Room room
    cdef Table* tables
    cdef Amount* chosen
    cdef Py_ssize_t count
    cdef double scale
    cdef bint short_of_memory
    cdef const double[::1] fractions
    cdef int64_t[::1] actor
    cdef uint8_t[:, ::1] legal
    cdef int64_t[:, ::1] offered
    cdef readonly int features

    def __cinit__(self, hand, double scale, fractions, actor, legal, offered):
        cdef Setup* setup = &self.room.setup
        cdef int i
        self.scale, self.fractions = scale, fractions
        self.actor, self.legal, self.offered = actor, legal, offered
        if not read_setup(setup, hand._play.setup, hand) or setup.unit != 1:
            raise ValueError("the amounts must be whole numbers that fit in 64 bits")
        start(setup, &self.room.undealt)
        self.features = BY_PLAYER + PARTS_BY_PLAYER * setup.seat_count
        self.room.cards_needed = 5 * setup.run_outs
        for i in range(setup.seat_count):
            self.room.cards_needed += setup.streets[0].down * has(setup.dealt_in, i)
        for i in range(52 - setup.lowest_id):
            self.room.ordered_deck[i] = setup.lowest_id + i
        self.tables = <Table*>calloc(len(actor), sizeof(Table))
        self.chosen = <Amount*>calloc(len(actor), sizeof(Amount))
        if not self.tables or not self.chosen:
            raise MemoryError(f"there is no memory for {len(actor):,} tables")
        self.count = len(actor)

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.count):
            clear_log(&self.tables[index].log)
            clear_log(&self.tables[index].last_log)
        free(self.tables)
        free(self.chosen)

    def reset(self, uint64_t seed):
        cdef Py_ssize_t index
        self.room.seed = seed
        with nogil:
            for index in range(self.count):
                self.begin_at(index, 0)

    cdef void begin_at(self, Py_ssize_t index, uint64_t hand_number) noexcept nogil:
        cdef Table* table = &self.tables[index]
        clear_log(&table.log)
        clear_log(&table.last_log)
        table.hands_ended = hand_number
        deal(&self.room, table, index)
        self.offer(index)

    cdef inline void offer(self, Py_ssize_t index) noexcept nogil:
        """Write down whose turn it is, and what each action would do."""
        cdef const Setup* setup = &self.room.setup
        cdef Table* table = &self.tables[index]
        cdef const Play* play = &table.play
        cdef const double* fractions = &self.fractions[0]
        cdef Py_ssize_t stride = self.count, last = self.legal.shape[1] - 1, action
        cdef uint8_t* legal = &self.legal[index, 0]
        cdef int64_t* offered = &self.offered[0, index]
        cdef int seat = play.actor
        cdef Amount cost = to_call(setup, play, seat), step = setup.bet_step, total
        cdef Amount called = play.bets[seat] + cost
        cdef double steps_in_pot = <double>(play.pot + cost), steps_called = <double>called
        cdef Spans spans = ordinary_span(setup, play, seat)
        cdef bint may_raise = (
            why_not_raise(setup, play, seat) == DONE and table.log.moves < RAISING_MOVES
        )
        cdef Amount least = spans.least * may_raise, most = spans.most * may_raise
        cdef bint fits
        if step > 1:
            steps_in_pot, steps_called = steps_in_pot / step, steps_called / step
        self.actor[index], table.called = seat, called
        offered[FOLD_ACTION * stride] = move_log.FOLD_MOVE * (cost > 0)
        offered[CALL_ACTION * stride] = move_log.CALL_MOVE
        offered[LEAST_RAISE * stride], offered[last * stride] = least, most
        legal[<int>FOLD_ACTION], legal[<int>CALL_ACTION] = cost > 0, True
        legal[<int>LEAST_RAISE] = legal[last] = may_raise
        for action in range(FIRST_FRACTION, last):
            total = <Amount>(steps_called + steps_in_pot * fractions[action - FIRST_FRACTION] + 0.5)
            total *= step
            fits = may_raise & (least <= total) & (total <= most)
            offered[action * stride], legal[action] = total * fits, fits

    def choose(self, const int64_t[::1] actions, const double[::1] amounts):
        """Note the move that each table will make; return the first with an illegal one, or -1."""
        cdef const double* totals = &amounts[0] if amounts is not None else NULL
        cdef const int64_t* offered = &self.offered[0, 0]
        cdef Py_ssize_t count = self.count, index, refused = -1
        cdef uint64_t action, known = self.offered.shape[0]
        cdef Amount move
        if self.short_of_memory:
            for index in range(count):
                self.need_room(index)
            self.short_of_memory = False
        with nogil:
            for index in range(count):
                action = actions[index]
                move = offered[action * count + index] if action < known else NO_MOVE
                if totals and LEAST_RAISE <= action < known:
                    move = self.raise_to(index, whole_units(totals[index], self.scale))
                if move == NO_MOVE:
                    refused = index
                    break
                self.chosen[index] = move
        return refused

    cdef inline Amount raise_to(self, Py_ssize_t index, Amount total) noexcept nogil:
        """The total if the actor may raise to it, and otherwise NO_MOVE."""
        cdef const Play* play = &self.tables[index].play
        cdef Amount least = self.offered[<int>LEAST_RAISE, index]
        cdef Amount most = self.offered[self.offered.shape[0] - 1, index]
        if least == NO_MOVE:
            return NO_MOVE
        # What the engine offered is seldom in doubt, and its state is not yet in the cache.
        if self.room.setup.bet_step == 1 and least <= total <= most:
            return total
        return total if check_raise_to(&self.room.setup, play, play.actor, total) == DONE else 0

    cdef need_room(self, Py_ssize_t index):
        if not make_room(&self.tables[index].log):
            raise MemoryError(f"there is no memory for the record of table {index}")

    def step(self, double[:, ::1] rewards, uint8_t[::1] done, Py_ssize_t first, Py_ssize_t stop):
        """Make the chosen moves at some tables. The two arrays must start as zeros."""
        assert_that(0 <= first <= stop <= self.count)
        cdef const Room* room = &self.room
        cdef Table* table
        cdef Py_ssize_t index
        cdef Amount net
        cdef int seat
        with nogil:
            for index in range(first, stop):
                table = &self.tables[index]
                if play_move(room, table, self.chosen[index]):
                    done[index] = True
                    for seat in range(room.setup.seat_count):
                        net = table.play.stacks[seat] + table.play.winnings[seat]
                        rewards[index, seat] = (net - room.setup.stacks[seat]) / self.scale
                    deal_next(room, table, index)
                elif not make_room(&table.log):
                    self.short_of_memory = True
                self.offer(index)

    def observe(self, float[:, ::1] out, int seat, Py_ssize_t first, Py_ssize_t stop):
        """Write what a seat may know of some tables. A seat of -1 stands for each one's actor."""
        assert_that(0 <= first <= stop <= self.count and seat < self.room.setup.seat_count)
        cdef Py_ssize_t index, last = self.offered.shape[0] - 1
        with nogil:
            for index in range(first, stop):
                observe_table(
                    &self.room.setup,
                    &self.tables[index],
                    seat if seat >= 0 else self.tables[index].play.actor,
                    self.offered[<int>LEAST_RAISE, index],
                    self.offered[last, index],
                    &out[index, 0],
                )
                if self.scale != 1:
                    rescale_amounts(&out[index, 0], self.room.setup.seat_count, self.scale)

    def layout(self):
        return column_layout(self.room.setup.seat_count)

    def record(self, Py_ssize_t index):
        """How many hands have ended at a table, the moves of the last, and those of this one."""
        assert_that(0 <= index < self.count)
        cdef Table* table = &self.tables[index]
        return table.hands_ended, logged_moves(&table.last_log), logged_moves(&table.log)

    def deck(self, uint64_t index, uint64_t hand_number):
        cdef uint8_t deck[52]
        shuffle(&self.room, index, hand_number, deck)
        return deck[:self.room.cards_needed]

    def restore(self, Py_ssize_t index, uint64_t hand_number, moves):
        """Play recorded moves at one table, from the start of a numbered hand."""
        assert_that(0 <= index < self.count)
        cdef Table* table = &self.tables[index]
        cdef Amount move
        self.begin_at(index, hand_number)
        for move in moves:
            if not (self.raise_to(index, move) if move > 0 else move_log.FOLD_MOVE <= move < 0):
                raise ValueError(f"the saved moves of table {index} are not legal")
            if play_move(&self.room, table, move):
                deal_next(&self.room, table, index)
            self.need_room(index)
            self.offer(index)
