# optimise: -O2
"""The sums and rows that are made for every player of every hand."""

from decimal import Decimal
from zlib import crc32

from handrank._stats.amounts import FLOAT_DIGITS
from handrank.table._interface import plain_text

cdef object new_tuple = tuple.__new__


def add_counts(list totals not None, counts):
    """Add each count to the total in the same place."""
    cdef Py_ssize_t at = 0
    for count in counts:
        if count != 0:
            totals[at] += count
        at += 1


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


def recalled_results(row_type, list rows not None):
    """Results that have been through JSON."""
    cdef list results = []
    for player, position, unit, blind, net, adjusted, rake, counts in rows:
        money = tuple([recalled_amount(amount) for amount in (blind, net, adjusted, rake)])
        results.append(new_tuple(row_type, (player, position, unit) + money + (tuple(counts),)))
    return results


cpdef recalled_amount(value):
    return value if isinstance(value, int) else Decimal(value)


def stored_results(hand_id, hand):
    """The rows of the database's `results` for a labelled summary."""
    cdef list rows = []
    for result, cards in zip(hand.results, hand.labels.starting_hands):
        player, position, _, _, net, adjusted, rake, counts = result
        stored_net = stored_amount(net)
        stored_adjusted = stored_net if adjusted is net else stored_amount(adjusted)
        about = hand_id, len(rows) + 1, player, cards, position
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
