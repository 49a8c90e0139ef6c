# Seeks ASCII words in a line, in any case, without making a Python object.

from cpython.unicode cimport PyUnicode_1BYTE_KIND, PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.string cimport memcmp, strlen

# A byte for each character of a line: ASCII in lower case, and none of ASCII for any other.
cdef struct Letters:
    unsigned char* codes
    Py_ssize_t length


cdef inline void read_letters(str text, Letters* into) noexcept:
    """`into.codes` must have room for the text."""
    cdef int kind = PyUnicode_KIND(text)
    cdef unsigned char* source = <unsigned char*>PyUnicode_DATA(text)
    cdef unsigned char* codes = into.codes
    cdef Py_ssize_t length = len(text), at
    into.length = length
    if kind == PyUnicode_1BYTE_KIND:
        for at in range(length):
            codes[at] = in_lower_case(source[at])
    else:
        for at in range(length):
            codes[at] = in_lower_case(min(<int>PyUnicode_READ(kind, source, at), 255))


cdef inline int in_lower_case(int code) noexcept:
    return code + 32 * (<unsigned int>(code - c"A") < 26)


cdef inline bint has_at(const Letters* line, Py_ssize_t at, const char* word) noexcept:
    cdef Py_ssize_t length = strlen(word)
    return 0 <= at <= line.length - length and memcmp(line.codes + at, word, length) == 0


cdef inline bint ends_with(const Letters* line, const char* word) noexcept:
    return has_at(line, line.length - <Py_ssize_t>strlen(word), word)


cdef inline bint follows(
    const Letters* line, Py_ssize_t start, const char* word, Py_ssize_t at
) noexcept:
    """Whether a word comes just before `at`, and not before `start`."""
    at -= <Py_ssize_t>strlen(word)
    return at >= start and has_at(line, at, word)


cdef inline bint has_digit_at(const Letters* line, Py_ssize_t at) noexcept:
    return 0 <= at < line.length and c"0" <= line.codes[at] <= c"9"


cdef inline Py_ssize_t first(const Letters* line, const char* word, Py_ssize_t start) noexcept:
    """Where a word first is, from `start` on, or -1."""
    cdef Py_ssize_t length = strlen(word), at
    for at in range(start, line.length - length + 1):
        if line.codes[at] == word[0] and memcmp(line.codes + at, word, length) == 0:
            return at
    return -1


cdef inline Py_ssize_t last(const Letters* line, const char* word, Py_ssize_t end) noexcept:
    """Where a word last is, wholly before `end`, or -1."""
    cdef Py_ssize_t length = strlen(word), at
    for at in range(end - length, -1, -1):
        if line.codes[at] == word[0] and memcmp(line.codes + at, word, length) == 0:
            return at
    return -1
