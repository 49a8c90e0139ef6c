"""Reads plainly written actions for the code in Python."""

from handrank._core.rules.objects cimport ids_of

from decimal import Decimal

cdef object DECIMAL = Decimal
cdef object new_tuple = tuple.__new__


def plain_action_reader(action_type, verbs):
    """Make a function that gives the `Action` of a text, or `None` if it is not plainly written."""
    cdef tuple named = tuple(verbs)

    def plain_action(text, /):
        cdef PlainAction read
        if type(text) is not str or not read_plain_action(text, &read):
            return None
        amount = None
        if read.verb == BET_OR_RAISE:
            amount = DECIMAL(text.split(" ")[2]) if read.places else read.digits
        cards = ids_of(&read.cards)
        stamp = None if read.stamp < 0 else read.stamp
        return new_tuple(action_type, (named[<int>read.verb], read.seat, cards, amount, stamp, ""))

    return plain_action
