# Takes cards from the lists that the drop-ins' decks are.

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t

from handrank._cards.plain_cards cimport PySequence_Fast_ITEMS
from handrank.dropin._reading cimport dropin_errors


cdef inline list chosen_items(object items, const uint8_t* places, int count):
    """The items at these places of a list or tuple."""
    cdef list chosen = PyList_New(count)
    cdef int i
    for i in range(count):
        item = <object>PySequence_Fast_ITEMS(<PyObject*>items)[places[i]]
        Py_INCREF(item)
        PyList_SET_ITEM(chosen, i, item)
    return chosen


cdef inline int check_supply(Py_ssize_t wanted, Py_ssize_t left) except -1:
    if not 0 <= wanted <= left:
        raise dropin_errors().cannot_take(wanted, left)
    return 0
