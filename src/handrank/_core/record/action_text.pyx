"""Reads plainly written actions for the code in Python."""

from decimal import Decimal

cdef object DECIMAL = Decimal
cdef object new_tuple = tuple.__new__


def plain_action_reader(action_type, dict verbs):
    """Make a function that gives the `Action` of a text, or `None` if it is not plainly written."""
    cdef tuple by_word = tuple(
        [verbs[word] for word in ("dh", "db", "f", "cc", "cbr", "pb", "sd", "sm")]
    )

    def plain_action(text, /):
        cdef PlainAction read
        cdef int at
        if type(text) is not str or not read_plain_action(text, &read):
            return None
        amount = None
        if read.word == CBR:
            amount = DECIMAL(text.split(" ")[2]) if read.places else read.digits
        cards = tuple([read.cards[at] for at in range(read.card_count)])
        stamp = None if read.stamp < 0 else read.stamp
        return new_tuple(action_type, (by_word[read.word], read.seat, cards, amount, stamp, ""))

    return plain_action
