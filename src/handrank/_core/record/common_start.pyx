"""Finds how far two copies of a hand's actions run side by side."""

from handrank._core.record.action_text cimport PlainAction, read_plain_action
from handrank._core.rules.state cimport DEAL_HOLE, DISCARD, UNKNOWN_CARD


def common_start(tuple ours not None, tuple theirs not None, bint learning, /):
    """How many actions from the first are the same, or plainly differ only in hidden cards.

    With `learning`, it stops at one where theirs names a card that ours does not know.
    """
    cdef Py_ssize_t index, count = min(len(ours), len(theirs))
    for index in range(count):
        own, other = ours[index], theirs[index]
        if own is not other and not same_but_for_cards(own, other, learning) and own != other:
            return index
    return count


cdef bint same_but_for_cards(object ours, object theirs, bint learning) noexcept:
    cdef PlainAction own, other
    cdef int i
    if type(ours) is not str or type(theirs) is not str:
        return False
    if not (read_plain_action(<str>ours, &own) and read_plain_action(<str>theirs, &other)):
        return False
    if own.verb != other.verb or own.seat != other.seat or own.cards.count != other.cards.count:
        return False
    for i in range(own.cards.count if learning else 0):
        if own.cards.ids[i] == UNKNOWN_CARD and other.cards.ids[i] != UNKNOWN_CARD:
            return False
    return own.verb == DEAL_HOLE or own.verb == DISCARD
