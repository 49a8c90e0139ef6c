# Shuffles and samples as Python's `random` does, from the same words of the same generator.
#
# To choose below n, `random` keeps the top n.bit_length() bits of a 32-bit word, and takes another
# word while the result is too large. Each choice needs at least one word. So asking `getrandbits`
# for as many words as there are choices left never takes a word that `random` would have left.

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint64_t

from handrank._cards.plain_cards cimport PySequence_Fast_ITEMS, small_int_value

cdef extern from *:
    """
    /* How far to shift a word's top byte to keep n.bit_length() bits, for n from 1 to 63. */
    static const unsigned char SPARE_BITS[64] = {
        8, 7, 6, 6, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4,
        3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
        2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
        2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    };

    /* Eight bits of a natural number, from `bit` up. `to_bytes` would double a shuffle's time. */
    static inline unsigned char byte_of_int(PyObject *number, unsigned int bit) {
    #if PY_VERSION_HEX >= 0x030C0000
        const digit *digits = ((PyLongObject *)number)->long_value.ob_digit;
        size_t size = ((PyLongObject *)number)->long_value.lv_tag >> _PyLong_NON_SIZE_BITS;
    #else
        const digit *digits = ((PyLongObject *)number)->ob_digit;
        size_t size = (size_t)Py_SIZE(number);
    #endif
        size_t at = bit / PyLong_SHIFT;
        twodigits low = at < size ? digits[at] : 0, high = at + 1 < size ? digits[at + 1] : 0;
        return (unsigned char)((high << PyLong_SHIFT | low) >> bit % PyLong_SHIFT);
    }
    """
    const uint8_t SPARE_BITS[64]
    uint8_t byte_of_int(object number, unsigned int bit)

cdef enum:
    MAX_POPULATION = 63
    WORD_BITS = 32
    MOST_WORDS_TAKEN_SINGLY = 10  # Up to here, small ints are quicker than one long one.
    # `random.sample` draws again after a repeat if it takes at most so few, from more than so many.
    MOST_TAKEN_BY_REDRAWING = 5
    LARGEST_POOL = 21


cdef inline int next_word(object getrandbits) except -1:
    """Take one word from the generator, and return its top byte."""
    bits = getrandbits(8)
    return small_int_value(<PyObject*>bits)


cdef inline int next_words(object getrandbits, int count, uint8_t* top_bytes) except -1:
    """Take `count` words from the generator, and keep the top byte of each."""
    cdef int i
    bits = getrandbits(count * WORD_BITS)  # The first word is the lowest.
    for i in range(count):
        top_bytes[i] = byte_of_int(bits, (i + 1) * WORD_BITS - 8)
    return 0


cdef inline bint try_below(int size, int top_byte, uint8_t* choice) noexcept:
    """Write the choice that a word makes, and return whether it stands."""
    choice[0] = top_byte >> SPARE_BITS[size]
    return choice[0] < size


cdef inline int choose_from_fewer(object getrandbits, int size, int count, uint8_t* out) except -1:
    """Choose `count` numbers: one below `size`, the next below `size - 1`, and so on."""
    cdef uint8_t top_bytes[MAX_POPULATION]
    cdef int done = 0, words, i
    while (words := count - done) > MOST_WORDS_TAKEN_SINGLY:
        next_words(getrandbits, words, top_bytes)
        for i in range(words):
            done += try_below(size - done, top_bytes[i], out + done)
    while done < count:
        done += try_below(size - done, next_word(getrandbits), out + done)
    return 0


cdef inline int choose_distinct(object getrandbits, int size, int count, uint8_t* out) except -1:
    """Choose `count` numbers below `size`, drawing again after a repeat."""
    cdef uint64_t free = (<uint64_t>1 << size) - 1
    cdef int done = 0, choice
    while done < count:
        choice = next_word(getrandbits) >> SPARE_BITS[size]
        out[done] = choice
        done += free >> choice & 1
        free &= ~(<uint64_t>1 << choice)
    return 0


cdef inline int sample_places(object getrandbits, int size, int count, uint8_t* out) except -1:
    """Write what `random.sample(range(size), count)` gives."""
    cdef uint8_t pool[MAX_POPULATION]
    cdef int choice, i
    if count <= MOST_TAKEN_BY_REDRAWING and size > LARGEST_POOL:
        return choose_distinct(getrandbits, size, count, out)
    choose_from_fewer(getrandbits, size, count, out)
    for i in range(MAX_POPULATION):
        pool[i] = i
    for i in range(count):
        choice = out[i]
        out[i] = pool[choice]
        pool[choice] = pool[size - 1 - i]
    return 0


cdef inline int shuffle_list(object getrandbits, list items) except -1:
    """Do what `random.shuffle(items)` does, to a list of at most MAX_POPULATION items."""
    cdef uint8_t choices[MAX_POPULATION]
    cdef int size = min(len(items), <Py_ssize_t>MAX_POPULATION), i
    cdef PyObject** item
    choose_from_fewer(getrandbits, size, size - 1, choices)
    with cython.critical_section(items):
        if len(items) != size:
            raise RuntimeError("the deck changed while it was being shuffled")
        item = PySequence_Fast_ITEMS(<PyObject*>items)
        for i in range(size - 1):
            item[size - 1 - i], item[choices[i]] = item[choices[i]], item[size - 1 - i]
    return 0
