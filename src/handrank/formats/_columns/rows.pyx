# optimise: -O2
"""The rows that a hand adds to the three tables, in the order of their columns in `layout.py`."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_Resize
from libc.math cimport INFINITY, NAN
from libc.stdint cimport INT64_MIN

from datetime import datetime, timedelta

from handrank._stats import clock_time, labels_of, results_of
from handrank.table._interface import UNKNOWN, card_ids, cards_text, lineup_of, room_rake

cdef object EPOCH = datetime(1970, 1, 1), MILLISECOND = timedelta(milliseconds=1)
# This is how NumPy stores a time that is not known.
cdef double NO_TIME = <double>INT64_MIN


@cython.final
@cython.internal
cdef class Table:
    """Cells, row after row. A double holds any of them: for a text, its code."""

    cdef bytearray cells
    cdef Py_ssize_t size
    cdef dict codes

    def __cinit__(self, dict codes):
        self.cells, self.codes = bytearray(), codes

    cdef int put(self, double value) except -1:
        if self.size == len(self.cells):
            PyByteArray_Resize(self.cells, 2 * self.size + 4096)
        (<double*>(PyByteArray_AS_STRING(self.cells) + self.size))[0] = value
        self.size += sizeof(double)
        return 0

    cdef int number(self, value) except -1:
        return self.put(float_of(value))

    cdef int text(self, value) except -1:
        if (code := self.codes.get(value)) is None:
            code = self.codes[value] = len(self.codes)
        return self.put(<Py_ssize_t>code)


@cython.final
cdef class Rows:
    """The rows of a batch of hands."""

    cdef Table hands, players, actions
    cdef dict codes

    def __cinit__(self):
        self.codes = codes = {}
        self.hands, self.players, self.actions = Table(codes), Table(codes), Table(codes)

    def texts(self):
        """The text that each code stands for."""
        return list(self.codes)

    def cells(self):
        """The doubles of each table."""
        cdef Table table
        tables = self.hands, self.players, self.actions
        return [memoryview(table.cells)[:table.size] for table in tables]

    def add(self, hand, Py_ssize_t index, file, line):
        """Add a complete hand. If `results_of` raises, nothing is added."""
        hand = hand.finish()
        results, labels, lineup = results_of(hand), labels_of(hand), lineup_of(hand)
        holes, boards = card_ids(hand)
        self.add_hand(index, hand, results, labels, boards, file, line)
        self.add_players(index, hand, results, labels, sorted(lineup.order), holes)
        self.add_actions(index, hand.events(), lineup.names)

    cdef add_hand(self, Py_ssize_t index, hand, list results, labels, boards, file, line):
        cdef Table table = self.hands
        first, moment = results[0], clock_time(hand)
        table.put(index)
        for name in (hand.venue, hand.table, hand.hand):
            table.text("" if name is None else str(name))
        table.put(NO_TIME if moment is None else <double>((moment - EPOCH) // MILLISECOND))
        for name in (hand.time_zone or "", labels.month, hand.variant, first.unit, labels.stake):
            table.text(name)
        table.number(first.big_blind)
        table.put(len(results))
        table.text(" ".join([cards_text(board) for board in boards]))
        table.number(hand.state.pot)
        table.number(room_rake(hand))
        table.text(file or "")
        table.number(line)
        table.put(1)

    cdef add_players(self, Py_ssize_t index, hand, list results, labels, list seats, holes):
        cdef Table table = self.players
        cdef Py_ssize_t at
        cdef double stack
        stacks, invested, classes = hand.starting_stacks, hand.state.invested, labels.starting_hands
        for at, seat in enumerate(seats):
            player, position, _, blind, net, adjusted, rake, counts = results[at][:]
            cards, stack = holes[seat], float_of(stacks[seat])
            table.put(index)
            table.text(player)
            table.text(position)
            table.text(cards_text(cards) if cards.count(UNKNOWN) < len(cards) else "")
            table.text(classes[at])
            table.put(NAN if stack == INFINITY else stack)
            table.number(invested[seat])
            table.number(net + invested[seat])
            table.number(rake)
            chips, blinds = float_of(net), in_blinds(net, blind)
            table.put(chips)
            table.put(blinds)
            table.put(chips if adjusted is net else float_of(adjusted))
            table.put(blinds if adjusted is net else in_blinds(adjusted, blind))
            for count in <tuple?>counts:
                table.put(<int>count)

    cdef add_actions(self, Py_ssize_t index, events, names):
        cdef Table table = self.actions
        cdef Py_ssize_t count = 0
        for event in events:
            kind, seat, street, _, pot, amount, all_in, total, _, to_call = event[:10]
            if seat is None or kind == "deal" or kind == "message":
                continue
            table.put(index)
            table.put(count)
            table.text(names[seat])
            table.text(street)
            table.text(kind)
            chips = float_of(amount)
            table.put(chips)
            table.put(chips if total is amount else float_of(total))
            table.put(chips if to_call is amount else float_of(to_call))
            table.number(pot)
            table.put(<bint>all_in)
            count += 1


cdef double float_of(number) except? -1:
    return <double>number if number else 0.0


cdef double in_blinds(amount, blind) except? -1:
    return <double>(amount / blind) if amount else 0.0
