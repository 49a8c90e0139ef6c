# optimise: -O2
"""The sums and rows that are made for every player of every hand."""

from libc.stdint cimport int64_t

from decimal import Decimal
from json import loads
from zlib import crc32

from handrank._stats.amounts import FLOAT_DIGITS, exact_amount
from handrank.table._interface import plain_text

cdef object new_tuple = tuple.__new__

cdef enum:
    # The length of COUNTS, in `results.py`.
    COUNT_KINDS = 30
    MAX_VALUES_KEPT = 50_000


cdef class Sums:
    """One player's hands, counts and money. All are exact, so no order of adding changes them."""

    cdef readonly int64_t hands
    cdef readonly object rake
    cdef readonly dict by_blind
    """The net and the adjusted net at each big blind."""
    cdef int64_t totals[<int>COUNT_KINDS]

    def __cinit__(self):
        self.rake, self.by_blind = 0, {}

    @property
    def counts(self):
        return [self.totals[at] for at in range(<int>COUNT_KINDS)]

    cpdef add(self, result):
        _, _, _, blind, net, adjusted, rake, counts = result[:]
        self.add_play(1, rake, counts)
        self.add_money(blind, net, adjusted)

    def saved_sums(self):
        """The sums as plain values, which are quick to send and can be JSON."""
        money = [
            (plain_amount(blind), plain_amount(net), plain_amount(adjusted))
            for blind, (net, adjusted) in self.by_blind.items()
        ]
        return self.hands, plain_amount(self.rake), self.counts, money

    def add_sums(self, saved):
        hands, rake, counts, money = saved
        self.add_play(hands, recalled_amount(rake), tuple(counts))
        for blind, net, adjusted in money:
            self.add_money(recalled_amount(blind), recalled_amount(net), recalled_amount(adjusted))

    cdef add_play(self, int64_t hands, rake, tuple counts):
        cdef int at
        if len(counts) != COUNT_KINDS:
            raise ValueError("these are not the counts of a result")
        self.hands += hands
        self.rake += rake
        for at in range(<int>COUNT_KINDS):
            self.totals[at] += <int64_t>counts[at]

    cdef add_money(self, blind, net, adjusted):
        cdef list sums = self.by_blind.get(blind)
        if sums is None:
            sums = self.by_blind[blind] = [0, 0]
        sums[0] += net
        sums[1] += adjusted


def add_results(ledger, results):
    """Add each result, which comes with its group, to its account in a ledger."""
    cdef dict accounts = ledger.accounts
    cdef bint grouped = ledger.scope.by is not None, curves = ledger.keeps_curves
    cdef Sums account
    players = ledger.players
    for result, group in results:
        player = result[0]
        if players is None or player in players:
            key = result[2], player, group if grouped else None
            account = accounts.get(key) or ledger.opened(key)
            account.add(result)
            if curves:
                account.extend_curve()


def result_rows(row_type, decisions, names, seats, unit, big_blind, won, invested, rakes, fair):
    """A result for each seat. `fair` has the expected winnings of those who gambled."""
    cdef list rows = []
    counter, positions = decisions.counter, decisions.positions
    flop_came, showdown = decisions.flop_came, decisions.showdown
    for seat in seats:
        adjusted = net = won[seat] - invested[seat]
        if gambled := seat in fair:
            adjusted = fair[seat] - invested[seat]
        counts = counter.counts(seat, flop_came, seat in showdown, won[seat] > 0, gambled)
        row = names[seat], positions[seat], unit, big_blind, net, adjusted, rakes[seat], counts
        rows.append(new_tuple(row_type, row))
    return rows


def plain_results(results):
    """Results as plain values, which are quick to send and can be JSON."""
    cdef list rows = []
    for player, position, unit, blind, net, adjusted, rake, counts in results:
        money = tuple([plain_amount(amount) for amount in (blind, net, adjusted, rake)])
        rows.append((player, position, unit) + money + (counts,))
    return rows


def recalled_results(row_type, list rows not None):
    """The inverse of `plain_results`."""
    cdef list results = []
    for player, position, unit, blind, net, adjusted, rake, counts in rows:
        money = tuple([recalled_amount(amount) for amount in (blind, net, adjusted, rake)])
        results.append(new_tuple(row_type, (player, position, unit) + money + (tuple(counts),)))
    return results


cdef plain_amount(amount):
    return amount if isinstance(amount, int) else str(amount)


cdef recalled_amount(value):
    return value if isinstance(value, int) else Decimal(value)


def fetched_results(row_type, rows):
    """Each result and its group, from the rows of the query in `Database.results`.

    Raises `ArithmeticError`, `TypeError` or `ValueError` for what no import could have stored.
    """
    # The same few amounts and counts come again and again, and reading them is slow.
    cdef dict amounts = {}, counts = {}
    cdef tuple row
    for row in rows:
        if len(amounts) + len(counts) > MAX_VALUES_KEPT:
            amounts, counts = {}, {}
        group, player, unit, blind = row[0], row[1], row[3], fetched_amount(amounts, row, 4)
        if not (blind > 0 and type(group) is type(player) is type(unit) is str):
            raise ValueError
        net, adjusted = fetched_amount(amounts, row, 5), fetched_amount(amounts, row, 6)
        rake, its_counts = fetched_amount(amounts, row, 7), fetched_counts(counts, row[12])
        result = player, row[2], unit, blind, net, adjusted, rake, its_counts
        yield new_tuple(row_type, result), group


cdef fetched_amount(dict known, tuple row, int at):
    value, exact = row[at], row[at + 4]
    if exact is not None:
        return exact_amount(value, exact)
    if (amount := known.get(value)) is None:
        amount = known[value] = exact_amount(value)
    return amount


cdef fetched_counts(dict known, text):
    if (counts := known.get(text)) is None:
        counts = known[text] = tuple(loads(text))
        for count in counts:
            if type(count) is not int or <int>count < 0:
                raise TypeError
    return counts


def stored_results(hand):
    """The rows of the database's `results` for a labelled summary, without the hand's id."""
    cdef list rows = []
    for result, cards in zip(hand.results, hand.labels.starting_hands):
        player, position, _, _, net, adjusted, rake, counts = result
        stored_net = stored_amount(net)
        stored_adjusted = stored_net if adjusted is net else stored_amount(adjusted)
        about = len(rows) + 1, player, cards, position
        rows.append(about + stored_net + stored_adjusted + stored_amount(rake) + counts)
    return rows


cpdef tuple stored_amount(amount):
    """The values of a column such as `net`, and of its `exact_net`, which is mostly empty."""
    if not amount:
        return 0.0, ""
    cdef str text = str(amount)
    if "E" in text or len(text) > FLOAT_DIGITS:
        text = plain_text(amount)
    return float(text), text if len(text) > FLOAT_DIGITS else ""


def digest_of(hand):
    """A number that stands for all that the database keeps of a labelled summary."""
    labels, first = hand.labels, hand.results[0]
    cdef list words = [labels.stake, labels.month, *labels.starting_hands], numbers = []
    for player, position, _, _, net, adjusted, rake, counts in hand.results:
        words += player, position, str(net) if net else "", str(rake) if rake else ""
        words.append("" if adjusted == net else str(adjusted))
        numbers.append(counts)
    words += labels.variant, first.unit, str(first.big_blind)
    # Python's hash of text differs from run to run, but that of integers does not.
    numbers.append(crc32("\n".join(words).encode() + hand.fingerprints[1]))
    return hash(tuple(numbers))
