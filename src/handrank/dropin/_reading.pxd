# Reads a library's cards into ids. Each drop-in says what one of its cards is.

cimport cython
from cpython.number cimport PyIndex_Check
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t

from handrank._cards.encoding cimport CARD_BIT, DECK_SIZE, Hand, empty_hand, with_card
from handrank._cards.plain_cards cimport (
    PySequence_Fast_ITEMS, PyUnicode_1BYTE_DATA, PyUnicode_GET_LENGTH, PyUnicode_IS_ASCII, Py_SIZE,
    id_of_letters,
)

cdef enum:
    WORST_RANK = 7462
    FULL_BOARD = 5

ctypedef int (*IdOfCard)(PyObject* item) except -1

# Distinct cards. Reading appends, so that a board can follow a hand.
cdef struct Cards:
    int count
    Hand hand
    uint8_t ids[DECK_SIZE]


cdef inline object dropin_errors():
    from handrank.dropin import _errors
    return _errors


cdef inline int spelled_id(object text, bint any_suit_case) noexcept:
    """The id that a str spells, or -1. Ranks are capitals."""
    if not PyUnicode_IS_ASCII(<PyObject*>text) or PyUnicode_GET_LENGTH(<PyObject*>text) != 2:
        return -1
    cdef const uint8_t* letters = PyUnicode_1BYTE_DATA(<PyObject*>text)
    cdef int card = id_of_letters(letters)
    if card >= DECK_SIZE or letters[0] >= c"a" or (letters[1] < c"a" and not any_suit_case):
        return -1
    return card


cdef inline int id_of_text(object text, bint any_suit_case) except -1:
    cdef int card = spelled_id(text, any_suit_case) if isinstance(text, str) else -1
    if card < 0:
        raise dropin_errors().wrong_text(text)
    return card


cdef inline bint is_integer(object item) noexcept:
    return PyIndex_Check(item) and not isinstance(item, bool)


cdef inline void start(Cards* cards) noexcept:
    cards.count = 0
    cards.hand = empty_hand()


cdef inline object repeated(int card):
    return dropin_errors().repeated_card(card)


cdef inline int read(object source, Cards* into, IdOfCard id_of_card) except -1:
    """Append a library's cards, and raise for a wrong or repeated one."""
    cdef Hand hand = into.hand
    cdef int count = into.count, card
    cdef Py_ssize_t i = 0
    if type(source) is not list and type(source) is not tuple:
        from itertools import islice
        source = list(islice(source, DECK_SIZE + 1))  # More must hold a repeat.
    with cython.critical_section(source):
        while i < Py_SIZE(<PyObject*>source):
            card = id_of_card(PySequence_Fast_ITEMS(<PyObject*>source)[i])
            if hand.cards & CARD_BIT[card]:
                raise repeated(card)
            hand = with_card(hand, card)
            into.ids[count] = card
            count += 1
            i += 1
    into.hand, into.count = hand, count
    return 0
