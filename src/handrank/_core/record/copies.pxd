# Reads and makes the frozen objects whose attributes are all in one dict.

from cpython.object cimport Py_TYPE, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_SET_ITEM

cdef extern from "Python.h":
    object PyObject_GenericGetDict(object, void*)
    int PyObject_GenericSetDict(object, object, void*) except -1
    object PyType_GenericAlloc(PyTypeObject*, Py_ssize_t)


cdef inline dict fields_of(hand):
    return <dict>PyObject_GenericGetDict(hand, NULL)


cdef inline object with_fields(like, dict fields):
    """A new object of the same class, which takes this dict as its own."""
    made = PyType_GenericAlloc(Py_TYPE(like), 0)
    PyObject_GenericSetDict(made, fields, NULL)
    return made


cdef inline void put(new_tuple, Py_ssize_t index, item) noexcept:
    """Fill an empty place of a tuple that nobody else has seen."""
    Py_INCREF(item)
    PyTuple_SET_ITEM(new_tuple, index, item)


cdef inline object standing_for(full, quick):
    """Give a shortcut the name, signature and docstring of the function that it falls back on."""
    from functools import WRAPPER_ASSIGNMENTS, update_wrapper

    return update_wrapper(quick, full, {*WRAPPER_ASSIGNMENTS, "__annotations__"})
