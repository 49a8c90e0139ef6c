"""Writes a store from hands, terms of text and arrays, and writes arrays from a store."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from handrank._ranges.store.hand_bits cimport (
    WAYS, WORD_BITS, count_bits, index_of_hand, is_hand, lowest_bit
)
from handrank._ranges.store.patterns cimport Pattern, visit_pattern
from handrank._ranges.store.store cimport (
    ComboStore, HandWalk, blank_store, next_hand, start_hands, walk_weight
)
from handrank._ranges.store.weight_column cimport (
    WeightColumn, free_column, is_uniform, put_weight, weight_at
)

cdef enum:
    LONGEST_TERM = 12  # six cards
    TWO_CARD_COMBOS = 1326

cdef struct Pen:
    uint64_t* words
    WeightColumn weights  # by index, of all hands
    double weight
    Py_ssize_t written


@cython.final
cdef class Draft:
    """Hands of one size. A later weight replaces an earlier one, and 0 removes a hand."""

    cdef ComboStore paper  # only for its words
    cdef Pen pen
    cdef readonly int hand_size

    def __cinit__(self, int hand_size):
        self.paper, self.hand_size = blank_store(hand_size), hand_size
        self.pen.words, self.pen.weights.size = self.paper.hands.words, WAYS[52][hand_size]

    def __dealloc__(self):
        free_column(&self.pen.weights)

    def put(self, hands, double weight=1.0):
        """Give one weight to a pattern, a store's hands or some masks. Return how many they are."""
        cdef Pen* pen = &self.pen
        cdef uint64_t mask
        cdef Py_ssize_t word
        pen.weight, pen.written = weight, 0
        if isinstance(hands, (Pattern, ComboStore)) and hands.hand_size != self.hand_size:
            raise ValueError("the hands differ in size")
        if isinstance(hands, Pattern):
            visit_pattern((<Pattern>hands).slots, self.hand_size, write_word, pen)
        elif isinstance(hands, ComboStore):
            for word in range(self.paper.hands.word_count):
                if (<ComboStore>hands).hands.words[word]:
                    write_word(pen, word, (<ComboStore>hands).hands.words[word])
        else:
            for mask in hands:
                self.write_hand(mask)
        return pen.written

    def put_rows(self, const uint8_t[:, ::1] ids not None, const double[::1] weights):
        """Put rows of card ids, with a weight each or ``None``.

        Stop at a row that is not a hand, and return its number; otherwise -1.
        """
        cdef Py_ssize_t row, column
        cdef uint64_t mask
        if weights is not None and weights.shape[0] != ids.shape[0]:
            raise ValueError("each row needs a weight")
        for row in range(ids.shape[0]):
            mask = 0
            for column in range(ids.shape[1]):
                mask |= 1ULL << min(ids[row, column], 52)
            if not is_hand(mask, self.hand_size):
                return row
            self.pen.weight = 1 if weights is None else weights[row]
            self.write_hand(mask)
        return -1

    cdef int write_hand(self, uint64_t mask) except -1:
        if not is_hand(mask, self.hand_size):
            raise ValueError(f"{mask:#x} is not a hand of {self.hand_size} cards")
        cdef size_t index = index_of_hand(mask)
        return write_word(&self.pen, index // WORD_BITS, 1ULL << index % WORD_BITS)

    def to_store(self, bint weighted=True):
        """Return the hands so far, with their weights or else all at 1."""
        cdef ComboStore made = blank_store(self.hand_size)
        cdef HandWalk walk
        memcpy(made.hands.words, self.pen.words, 8 * made.hands.word_count)
        made.count_hands()
        if weighted and not is_uniform(&self.pen.weights):
            start_hands(&walk, &made.hands)
            while next_hand(&walk):
                put_weight(
                    &made.hands.weights, walk.place, weight_at(&self.pen.weights, walk.index)
                )
            made.index_weights()
        elif made.hands.count:
            made.hands.weights.first = self.pen.weights.first if weighted else 1
        return made


cdef int write_word(void* context, size_t word, uint64_t bits) except -1:
    cdef Pen* pen = <Pen*>context
    pen.written += count_bits(bits)
    if not pen.weight > 0:
        pen.words[word] &= ~bits
        return 0
    pen.words[word] |= bits
    while bits and not (is_uniform(&pen.weights) and pen.weights.first == pen.weight):
        put_weight(&pen.weights, word * WORD_BITS + lowest_bit(bits), pen.weight)
        bits &= bits - 1
    return 0


def put_plain_terms(draft, str text not None, look_up, Py_ssize_t limit):
    """Put the leading terms, such as ``QQ+, AKs:0.5``, whose combos ``look_up`` gives.

    This is the inner loop of the reader of range text.
    Return where the reader goes on, and how many combos were named; that stays within ``limit``.
    A term is put only once the next is known to be plain, since anything else may belong to it.
    """
    cdef Py_ssize_t start = after_gap(text, 0), waiting = start, stop, digits, named = 0
    cdef Py_ssize_t end = len(text)
    cdef double weight = 1, next_weight
    cdef object combos = (), next_combos
    put = draft.put
    while start < end:
        stop = start
        while stop < end and not is_gap(text[stop]) and text[stop] != ":":
            stop += 1
        next_combos = look_up(text[start:stop]) if stop - start <= LONGEST_TERM else ()
        next_weight = 1
        if stop < end and text[stop] == ":":
            digits = stop + 1 + (stop + 1 < end and text[stop + 1] == " ")
            stop = after_fraction(text, digits)
            next_weight = float(text[digits:stop]) if stop > digits else 2
        if not next_combos or next_weight > 1 or named + len(combos) + len(next_combos) > limit:
            return waiting, named
        if combos:
            named += <Py_ssize_t>put(combos, weight)
        combos, weight, waiting = next_combos, next_weight, start
        start = after_gap(text, stop)
    return end, named + put(combos, weight)


cdef inline bint is_gap(Py_UCS4 letter) noexcept:
    return letter in ", \t\r\n"


cdef inline bint is_digit(Py_UCS4 letter) noexcept:
    return "0" <= letter <= "9"


cdef Py_ssize_t after_gap(str text, Py_ssize_t at) except -1:
    while at < len(text) and is_gap(text[at]):
        at += 1
    return at


cdef Py_ssize_t after_fraction(str text, Py_ssize_t start) except -1:
    """Return where a whole word such as ``1`` or ``0.25`` ends; with any other, its start."""
    cdef Py_ssize_t at = start + 1, end = len(text)
    if start == end or not is_digit(text[start]):
        return start
    if at < end and text[at] == ".":
        at += 1
        while at < end and is_digit(text[at]):
            at += 1
    elif text[start] == "0" and at + 1 < end and text[at] == "," and is_digit(text[at + 1]):
        return start  # This may be a decimal comma.
    return at if at == end or is_gap(text[at]) else start


def write_rows(ComboStore store not None, uint8_t[:, ::1] ids not None):
    """Write each hand's card ids in a row, highest first."""
    cdef HandWalk walk
    cdef int column
    if ids.shape[0] != store.hands.count or ids.shape[1] != store.hands.hand_size:
        raise ValueError("each hand needs a row")
    start_hands(&walk, &store.hands)
    while next_hand(&walk):
        for column in range(store.hands.hand_size - 1, -1, -1):
            ids[walk.place, column] = lowest_bit(walk.mask)
            walk.mask &= walk.mask - 1


def write_weights(ComboStore store not None, double[::1] weights not None, bint by_index):
    """Write each hand's weight at its index among all hands, or else at its place in the store."""
    cdef HandWalk walk
    if weights.shape[0] != (WAYS[52][store.hands.hand_size] if by_index else store.hands.count):
        raise ValueError("each hand needs a weight")
    start_hands(&walk, &store.hands)
    while next_hand(&walk):
        weights[walk.index if by_index else walk.place] = walk_weight(&walk)


def from_two_card_weights(given, checked):
    """Take 1326 weights, as a list, a tuple or contiguous doubles.

    For any but a plain number from 0 to 1, ``checked(given, index)`` returns a float or raises.
    """
    cdef double weights[TWO_CARD_COMBOS]
    cdef const double[::1] doubles
    cdef Py_ssize_t index
    if len(given) != TWO_CARD_COMBOS:
        raise ValueError("each hand needs a weight")
    if isinstance(given, (list, tuple)):
        for index in range(TWO_CARD_COMBOS):
            weights[index] = plain_number(given[index])
    else:
        doubles = given
        memcpy(weights, &doubles[0], sizeof(weights))
    for index in range(TWO_CARD_COMBOS):
        if not 0 <= weights[index] <= 1:
            weights[index] = checked(given, index)
    return store_of_every_weight(weights, 2)


def times_two_card_factors(ComboStore store not None, const double[::1] factors not None, refuse):
    """Multiply each weight by its own of 1326 factors.

    ``refuse(index, factor, product)`` raises for a bad factor, or for a product above 1.
    """
    cdef double weights[TWO_CARD_COMBOS]
    cdef Py_ssize_t index
    cdef HandWalk walk
    if factors.shape[0] != TWO_CARD_COMBOS or store.hands.hand_size != 2:
        raise ValueError("each hand needs a factor")
    memset(weights, 0, sizeof(weights))
    start_hands(&walk, &store.hands)
    while next_hand(&walk):
        weights[walk.index] = walk_weight(&walk)
    for index in range(TWO_CARD_COMBOS):
        weights[index] *= factors[index]
        if not (factors[index] >= 0 and weights[index] <= 1):  # Infinity times 0 is NaN.
            refuse(index, factors[index], weights[index])
    return store_of_every_weight(weights, 2)


cdef inline double plain_number(object number) except? -2:
    """The value of a float, or of the int 0 or 1. Anything else gives -1."""
    if type(number) is float or type(number) is int and 0 <= number <= 1:
        return number
    return -1


def from_every_weight(const double[::1] weights not None, int hand_size):
    """Take a weight for each possible hand, in rising order."""
    if weights.shape[0] != WAYS[52][hand_size]:
        raise ValueError("each hand needs a weight")
    return store_of_every_weight(&weights[0], hand_size)


cdef ComboStore store_of_every_weight(const double* weights, int hand_size):
    cdef ComboStore made = blank_store(hand_size)
    cdef Py_ssize_t index, place = 0, count = WAYS[52][hand_size], word
    cdef uint64_t bits
    for word in range(made.hands.word_count):
        bits = 0
        for index in range(word * WORD_BITS, min((word + 1) * WORD_BITS, count)):
            if weights[index]:
                bits |= 1ULL << (index - word * WORD_BITS)
        made.hands.words[word] = bits
    made.count_hands()
    for word in range(made.hands.word_count):
        bits = made.hands.words[word]
        while bits:
            index = word * WORD_BITS + lowest_bit(bits)
            put_weight(&made.hands.weights, place, weights[index])
            place, bits = place + 1, bits & (bits - 1)
    made.index_weights()
    return made
