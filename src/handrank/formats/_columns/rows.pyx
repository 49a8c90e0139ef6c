# optimise: -O2
"""The rows that a hand adds to the three tables, in the order of their columns in `layout.py`."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_Resize
from libc.math cimport INFINITY, NAN
from libc.stdint cimport INT64_MIN, int64_t

from handrank._chips.amounts cimport UNIT, Amount
from handrank.table._rules.events cimport NO_CHOICE, Teller, Told
from handrank.table._rules.money cimport AS_INT, amount_of, money_of
from handrank.table._rules.play cimport HandPlay, invested_by
from handrank.table._rules.state cimport NOBODY

from datetime import datetime, timedelta
from functools import lru_cache

from handrank._stats import clock_time
from handrank.table._interface import (
    UNKNOWN,
    card_ids,
    cards_text,
    last_street,
    lineup_of,
    payments,
    room_rake,
)

cdef object EPOCH = datetime(1970, 1, 1), MILLISECOND = timedelta(milliseconds=1)
# This is how NumPy stores a time that is not known.
cdef double NO_TIME = <double>INT64_MIN
# A double holds every integer up to this.
cdef int64_t MOST_EXACT = <int64_t>1 << 53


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

    cdef int chips(self, Amount amount) except -1:
        return self.put(ratio(amount, UNIT))

    cdef int text(self, value) except -1:
        if (code := self.codes.get(value)) is None:
            code = self.codes[value] = len(self.codes)
        return self.put(<Py_ssize_t>code)


@cython.final
@cython.internal
cdef class ActionRows(Teller):
    """Gives a row to each event of a player's, apart from deals and talk."""

    cdef Table table
    cdef object names
    cdef Py_ssize_t index, count

    cdef int add(self, str kind, const Told* told, tuple contenders, message) except -1:
        if told.seat == NOBODY or kind == "deal" or message is not None:
            return 0
        cdef Table table = self.table
        table.put(self.index)
        table.put(self.count)
        table.text(self.names[told.seat])
        table.text(self.street)
        table.text(kind)
        table.chips(told.amount)
        table.chips(told.total)
        table.chips(<Amount>0 if told.to_call == <int>NO_CHOICE else told.to_call)
        table.chips(told.pot)
        table.put(told.all_in)
        self.count += 1
        return 0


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

    def add(self, hand, summary, Py_ssize_t index, file, line):
        """Add a complete hand, whose summary is labelled and has no fault."""
        hand = hand.finish()
        results, labels, lineup = summary.results, summary.labels, lineup_of(hand)
        holes, boards = card_ids(hand)
        self.add_hand(index, hand, results, labels, boards, file, line)
        self.add_players(index, hand, results, labels, sorted(lineup.order), holes)
        self.add_actions(index, hand, lineup.names)

    cdef add_hand(self, Py_ssize_t index, hand, list results, labels, boards, file, line):
        cdef Table table = self.hands
        first, moment = results[0], clock_time(hand)
        table.put(index)
        for name in (hand.venue, hand.table, hand.hand):
            table.text("" if name is None else str(name))
        table.put(NO_TIME if moment is None else <double>((moment - EPOCH) // MILLISECOND))
        for name in (hand.time_zone or "", labels.month, hand.variant, first.unit, labels.stake):
            table.text(name)
        table.chips(amount_of(first.big_blind))
        table.put(len(results))
        table.text(" ".join([cards_text(board) for board in boards]))
        table.chips((<HandPlay?>hand._play).state.pot)
        table.chips(amount_of(room_rake(hand)))
        table.text(file or "")
        table.put(line)
        table.put(1)

    cdef add_players(self, Py_ssize_t index, hand, list results, labels, list seats, holes):
        cdef Table table = self.players
        cdef HandPlay play = hand._play
        cdef Amount blind = amount_of(results[0].big_blind), invested, net, adjusted
        cdef int seat
        cdef double stack
        classes = labels.starting_hands
        for seat, result, starting_hand in zip(seats, results, classes):
            player, position, _, _, its_net, its_adjusted, rake, counts = result[:]
            cards, invested = holes[seat], invested_by(&play.state, seat)
            net = amount_of(its_net)
            adjusted = net if its_adjusted is its_net else amount_of(its_adjusted)
            table.put(index)
            table.text(player)
            table.text(position)
            table.text(known_cards_text(cards))
            table.text(starting_hand)
            stack = ratio(amount_of(play.setup.starting_stacks[seat]), UNIT)
            table.put(NAN if stack == INFINITY else stack)
            table.chips(invested)
            table.chips(net + invested)
            table.chips(amount_of(rake))
            table.chips(net)
            table.put(ratio(net, blind))
            table.chips(adjusted)
            table.put(ratio(adjusted, blind))
            for count in <tuple?>counts:
                table.put(<int>count)

    cdef add_actions(self, Py_ssize_t index, hand, names):
        cdef ActionRows rows = ActionRows.__new__(ActionRows)
        cdef HandPlay play = hand._play
        rows.table, rows.names, rows.index = self.actions, names, index
        rows.follow(play, hand.actions)
        rows.street = last_street(hand)
        for kind, seat, amount in payments(hand):
            rows.tell_chips(kind, seat, play.state.pot, amount_of(amount), False)


@lru_cache(maxsize=4096)
def known_cards_text(tuple cards):
    return cards_text(cards) if cards.count(UNKNOWN) < len(cards) else ""


cdef double ratio(Amount part, Amount whole) except? -1:
    """The nearest double, which dividing doubles gives if they hold both amounts."""
    if -MOST_EXACT <= part <= MOST_EXACT and whole <= MOST_EXACT:
        return <double><int64_t>part / <double><int64_t>whole
    return money_of(part, AS_INT) / money_of(whole, AS_INT)
