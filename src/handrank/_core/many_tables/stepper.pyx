"""Owns the tables, and steps them. Its caller checks shapes, and lets in one call at a time."""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from handrank._core.assertions cimport assert_that
from handrank._core.many_tables cimport move_log
from handrank._core.many_tables.move_log cimport NO_MOVE, clear_log, logged_moves, make_room
from handrank._core.many_tables.observation cimport (
    BY_PLAYER, PARTS_BY_PLAYER, column_layout, observe_table, prefetch_observed, rescale_amounts
)
from handrank._core.many_tables.offers cimport (
    BLOCK, LEAST_RAISE, RAISING_MOVES, Offers, moves_for, offer_block
)
from handrank._core.many_tables.table cimport (
    Room, Table, deal, deal_next, make_move, next_round, prefetch_cards, prefetch_span, show_down,
    shuffle,
)
from handrank._core.rules.betting cimport check_raise_to
from handrank._core.rules.engine cimport start
from handrank._core.rules.seats cimport has
from handrank._core.rules.setup cimport read_setup
from handrank._core.rules.state cimport (
    BET_OR_RAISE, CHECK_OR_CALL, DONE, FOLD, MAX_AMOUNT, MAX_SEATS, Amount, Play, Setup
)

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
    cdef Offers offers
    cdef tuple arrays  # that `offers` points into
    cdef readonly int features

    def __cinit__(
        self,
        hand,
        double scale,
        const double[::1] fractions,
        int64_t[::1] actor,
        uint8_t[:, ::1] legal,
        int64_t[:, ::1] offered,
    ):
        cdef Setup* setup = &self.room.setup
        cdef int i
        self.scale, self.arrays = scale, (fractions, actor, legal, offered)
        self.offers.tables, self.offers.actions = legal.shape[0], legal.shape[1]
        self.offers.fractions = &fractions[0] if fractions.shape[0] else NULL
        self.offers.actor, self.offers.legal = &actor[0], &legal[0, 0]
        self.offers.moves = &offered[0, 0]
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
        offer_block(&self.room.setup, self.tables, self.offers, index, 1)

    def choose(self, const int64_t[::1] actions, const double[::1] amounts):
        """Note the move that each table will make; return the first with an illegal one, or -1."""
        cdef const Amount* offered = self.offers.moves
        cdef Amount* chosen = self.chosen
        cdef Py_ssize_t count = self.count, index, first = 0, refused
        cdef uint64_t action, known = self.offers.actions
        cdef bint exact = amounts is not None
        if self.short_of_memory:
            for index in range(count):
                self.need_room(index)
            self.short_of_memory = False
        with nogil:
            for index in range(count):
                action = actions[index]
                chosen[index] = offered[action * count + index] if action < known else NO_MOVE
            while exact and first < count:
                self.choose_totals(first, min(count - first, BLOCK), &actions[0], &amounts[0])
                first += BLOCK
            refused = 0
            while refused < count and chosen[refused] != NO_MOVE:
                refused += 1
        return refused if refused < count else -1

    cdef inline void choose_totals(
        self, Py_ssize_t first, int size, const int64_t* actions, const double* amounts
    ) noexcept nogil:
        cdef Py_ssize_t raising[BLOCK]
        cdef Py_ssize_t index, raises = 0
        for index in range(first, first + size):
            raising[raises] = index
            raises += (actions[index] >= LEAST_RAISE) & (actions[index] < self.offers.actions)
        for index in raising[:raises]:
            self.chosen[index] = self.raise_to(index, whole_units(amounts[index], self.scale))

    cdef inline Amount raise_to(self, Py_ssize_t index, Amount total) noexcept nogil:
        """The total if the actor may raise to it, and otherwise NO_MOVE."""
        cdef const Play* play = &self.tables[index].play
        cdef Amount least = moves_for(&self.offers, LEAST_RAISE)[index]
        cdef Amount most = moves_for(&self.offers, self.offers.actions - 1)[index]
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
        with nogil:
            while first < stop:
                self.step_block(first, min(stop - first, BLOCK), &rewards[first, 0], &done[first])
                first += BLOCK

    cdef void step_block(
        self, Py_ssize_t first, int size, double* rewards, uint8_t* done
    ) noexcept nogil:
        """Step a few tables. Those that do alike go together, so that branches are predictable."""
        cdef const Room* room = &self.room
        cdef Table* tables = &self.tables[first]
        cdef const Amount* moves = &self.chosen[first]
        cdef int folding[BLOCK]
        cdef int calling[BLOCK]
        cdef int raising[BLOCK]
        cdef int closing[BLOCK]
        cdef int ending[BLOCK]
        cdef int folds = 0, calls = 0, raises = 0, closes = 0, ends = 0, place
        for place in range(size):
            folding[folds] = calling[calls] = raising[raises] = place
            folds += moves[place] == move_log.FOLD_MOVE
            calls += moves[place] == move_log.CALL_MOVE
            raises += moves[place] > 0
        for place in calling[:calls]:
            closing[closes] = place
            closes += make_move(room, &tables[place], CHECK_OR_CALL, move_log.CALL_MOVE)
        for place in folding[:folds]:
            closing[closes] = place
            closes += make_move(room, &tables[place], FOLD, move_log.FOLD_MOVE)
        for place in raising[:raises]:
            closing[closes] = place
            closes += make_move(room, &tables[place], BET_OR_RAISE, moves[place])
        for place in closing[:closes]:
            prefetch_cards(&tables[place])
        for place in closing[:closes]:
            ending[ends] = place
            ends += not next_round(room, &tables[place])
        for place in ending[:ends]:
            prefetch_span(tables[place].play.matched, &tables[place + 1])
        for place in ending[:ends]:
            show_down(room, &tables[place])
            self.write_nets(&tables[place].play, &rewards[place * room.setup.seat_count])
            done[place] = True
            deal_next(room, &tables[place], first + place)
        for place in range(size):
            if not make_room(&tables[place].log):
                self.short_of_memory = True
        offer_block(&room.setup, self.tables, self.offers, first, size)

    cdef inline void write_nets(self, const Play* play, double* nets) noexcept nogil:
        cdef int seat
        for seat in range(self.room.setup.seat_count):
            nets[seat] = play.stacks[seat] + play.winnings[seat] - self.room.setup.stacks[seat]
            nets[seat] /= self.scale

    def observe(self, float[:, ::1] out, int seat, Py_ssize_t first, Py_ssize_t stop):
        """Write what a seat may know of some tables. A seat of -1 stands for each one's actor."""
        assert_that(0 <= first <= stop <= self.count and seat < self.room.setup.seat_count)
        cdef const Setup* setup = &self.room.setup
        cdef const Amount* least = moves_for(&self.offers, LEAST_RAISE)
        cdef const Amount* most = moves_for(&self.offers, self.offers.actions - 1)
        cdef const Table* table
        cdef Py_ssize_t index
        cdef int observer
        with nogil:
            for index in range(first, stop):
                table = &self.tables[index]
                if index + 4 < stop:
                    prefetch_observed(table + 4)
                observer = seat if seat >= 0 else table.play.actor
                observe_table(setup, table, observer, least[index], most[index], &out[index, 0])
                if self.scale != 1:
                    rescale_amounts(&out[index, 0], setup.seat_count, self.scale)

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
        cdef double rewards[MAX_SEATS]
        cdef uint8_t done
        cdef Amount move
        self.begin_at(index, hand_number)
        for move in moves:
            if not (self.raise_to(index, move) if move > 0 else move_log.FOLD_MOVE <= move < 0):
                raise ValueError(f"the saved moves of table {index} are not legal")
            self.need_room(index)
            self.chosen[index] = move
            self.step_block(index, 1, rewards, &done)
