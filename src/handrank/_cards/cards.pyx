# optimise: -O2
"""The ``Card`` class, and the one reader of cards in all their spellings."""

cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.object cimport Py_TYPE, PyObject_RichCompare
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.string cimport strcmp, strncmp

from handrank._cards.card_text cimport Letters, is_separator, scan_card, scan_cards
from handrank._cards.encoding cimport (
    CARD_BIT, CARD_PACKED, SUIT_COUNT, Hand, add_if_valid, id_of_integer
)
from handrank._cards.plain_cards cimport NOT_PLAIN, read_plain_cards
from handrank._support.class_names cimport set_public_name
from handrank._support.immortal cimport make_immortal
from handrank._support.lazy_errors cimport errors

cdef enum:
    MAX_TEXT_LENGTH = 10_000
    MAX_ITEMS = 1_000
    # `add_if_valid` sums bits, so it must be given fewer than the 16 aces of spades that overflow.
    MAX_CHECKED_AT_ONCE = 15

cdef str RANK_LETTERS = "23456789TJQKA", SUIT_LETTERS = "cdhs"
cdef tuple SUIT_NAMES = ("Clubs", "Diamonds", "Hearts", "Spades")
cdef tuple RANK_NAMES = (
    "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten",
    "Jack", "Queen", "King", "Ace",
)


@cython.final
cdef class Card:
    """Card(card, /)\n--\n\nOne playing card, from its text, its id or its packed form."""

    def __cinit__(self, *given):
        cdef CardList found
        if len(given) != 1:
            raise TypeError("Card takes one argument, such as 'As' or 51")
        card = given[0]
        clear_cards(&found)
        read_item(card, &found, None)
        if found.count != 1:
            raise errors().CardCountError(f"{errors().quote(card)} is {found.count} cards, not one")
        self._id = found.ids[0]

    @property
    def id(self):
        """0 (2c) to 51 (As): ``(rank - 2) * 4`` plus the suit's place in ``cdhs``."""
        return self._id

    @property
    def rank(self):
        """2 to 14 (ace)."""
        return self._id // SUIT_COUNT + 2

    @property
    def suit(self):
        """One of ``c``, ``d``, ``h`` and ``s``."""
        return SUIT_LETTERS[self._id % SUIT_COUNT]

    @property
    def packed(self):
        """Cactus Kev's 32-bit form."""
        return CARD_PACKED[self._id]

    @property
    def name(self):
        """For example ``Ace of Spades``."""
        return f"{RANK_NAMES[self._id // SUIT_COUNT]} of {SUIT_NAMES[self._id % SUIT_COUNT]}"

    def __index__(self):
        return self._id

    def __hash__(self):
        return self._id

    def __richcmp__(self, other, int operation):
        if not isinstance(other, Card):
            return NotImplemented
        return PyObject_RichCompare(self._id, (<Card>other)._id, operation)

    def __str__(self):
        return card_text(self._id)

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Card('{self}')"

    def __reduce__(self):
        return Card, (str(self),)


set_public_name(Card, "handrank.Card")

cdef tuple ALL_CARDS = tuple([Card(card) for card in range(DECK_SIZE)])
cdef object shared
for shared in ALL_CARDS:
    make_immortal(shared)


cdef str card_text(uint8_t card):
    return f"{RANK_LETTERS[card // SUIT_COUNT]}{SUIT_LETTERS[card % SUIT_COUNT]}"


cdef tuple card_tuple(const uint8_t* ids, Py_ssize_t count):
    cdef tuple cards = PyTuple_New(count)
    cdef Py_ssize_t i
    for i in range(count):
        card = ALL_CARDS[ids[i]]
        Py_INCREF(card)
        PyTuple_SET_ITEM(cards, i, card)
    return cards


@cython.final
@cython.internal
cdef class Salvage:
    """Collects cards and faults, for a reader that is not to stop at the first fault."""

    cdef list cards, faults
    cdef int unknown


cdef int report(object fault, Salvage salvage) except -1:
    """Raise the fault, or collect it if there is a `salvage`."""
    if salvage is None:
        raise fault
    salvage.faults.append(str(fault))
    return 0


cdef inline int append(uint8_t card, CardList* into, Salvage salvage) except -1:
    if salvage is not None:
        salvage.cards.append(ALL_CARDS[card])
        return 0
    if into.seen & CARD_BIT[card]:
        raise errors().DuplicateCardError(f"{card_text(card)} appears twice")
    into.seen |= CARD_BIT[card]
    into.ids[into.count] = card
    into.count += 1
    return 0


cdef int read_text(str text, CardList* into, Salvage salvage) except -1:
    cdef Letters letters = Letters(PyUnicode_DATA(text), len(text), PyUnicode_KIND(text))
    cdef uint8_t ids[DECK_SIZE]
    cdef Py_ssize_t at = 0, start
    cdef int count, i
    if letters.length > MAX_TEXT_LENGTH:
        fault = errors().CardError(f"the text of cards is over {MAX_TEXT_LENGTH:,} characters")
        return report(fault, salvage)
    while at < letters.length:
        count = scan_cards(letters, &at, ids, DECK_SIZE)
        for i in range(count):
            append(ids[i], into, salvage)
        if count < DECK_SIZE and at < letters.length:
            start = at
            at = end_of_token(text, letters, start)
            if salvage is None or text[start:at].strip("?"):
                report(not_a_card_error(text[start:at], text), salvage)
            else:
                salvage.unknown += (at - start + 1) // 2
    return 0


cdef Py_ssize_t end_of_token(str text, Letters letters, Py_ssize_t start) noexcept:
    """Where unreadable text gives way to a separator or a card."""
    cdef Py_ssize_t end, probe
    for end in range(start + 1, letters.length):
        probe = end
        if is_separator(letters, end):
            return end
        # "11h" is one mistake, not a stray 1 and a card.
        if not text[end - 1].isdigit() and scan_card(letters, &probe) >= 0:
            return end
    return letters.length


cdef object not_a_card_error(str token, str text):
    place = "" if token == text else f" in {errors().quote(text)}"
    return errors().CardError(
        f"{errors().quote(token)}{place} is not a card: write a rank (2-9, T, J, Q, K, A), "
        "then a suit (c, d, h, s)"
    )


cdef int read_integer(object number, CardList* into, Salvage salvage) except -1:
    cdef int overflow
    cdef int card = id_of_integer(PyLong_AsLongLongAndOverflow(number, &overflow))
    if card < 0:
        cause = f"{errors().quote(number)} is not a card: ids run from 0 to 51"
        return report(errors().CardError(cause), salvage)
    return append(card, into, salvage)


cdef inline bint is_bool(object item) noexcept:
    # Before 2.3, NumPy lets its own bool be an index too.
    return type(item) is bool or strncmp(Py_TYPE(item).tp_name, "numpy.bool", 10) == 0


cdef inline int read_item(object item, CardList* into, Salvage salvage) except -1:
    if type(item) is Card:
        return append((<Card>item)._id, into, salvage)
    if type(item) is int:
        return read_integer(item, into, salvage)
    if isinstance(item, str):
        return read_text(<str>item, into, salvage)
    if item is None and salvage is not None:
        salvage.unknown += 1
        return 0
    if PyIndex_Check(item) and not is_bool(item):
        try:
            number = PyNumber_Index(item)
        except TypeError:
            pass
        else:
            return read_integer(number, into, salvage)
    problem = f"{errors().quote(item)} is not a card: give text, a Card or an integer"
    return report(TypeError(advice_on_foreign_card(item) or problem), salvage)


cdef str advice_on_foreign_card(object item):
    """Say how to give another library's card, which prints just as a valid one would."""
    kind = type(item)
    if "card" not in kind.__name__.lower():
        return None
    for spell in (str, repr):
        cards, faults, _ = salvage_cards(spell(item))
        if len(cards) == 1 and not faults:
            return (
                f"{cards[0]} has the type {kind.__module__}.{kind.__name__}, which handrank does "
                f"not read: pass such cards as text, with map({spell.__name__}, cards)"
            )
    return None


cdef str why_not_cards(object source):
    """Say why `source` must not be read as cards, or return None.

    Bytes and labelled containers iterate as integers that were never meant as ids.
    """
    if isinstance(source, (bytes, bytearray)):
        return f"{errors().quote(source)} is bytes: decode text, or make a list of ids"
    dimensions = getattr(source, "ndim", None)
    if dimensions != 1 and hasattr(source, "keys"):
        return f"a {type(source).__name__} iterates over its labels: give its values as the cards"
    return None


cdef int read_source(object source, CardList* into, Salvage salvage) except -1:
    cdef int items = 0
    if isinstance(source, str):
        return read_text(<str>source, into, salvage)
    if type(source) is Card:
        return read_item(source, into, salvage)
    if type(source) is not list and type(source) is not tuple:
        # Many times quicker than making a NumPy scalar of each element.
        if strcmp(Py_TYPE(source).tp_name, "numpy.ndarray") == 0 and source.size <= MAX_ITEMS:
            source = source.tolist()
        elif problem := why_not_cards(source):
            return report(TypeError(problem), salvage)
        try:
            source = iter(source)
        except TypeError:
            given = errors().quote(source)
            problem = f"cards must be a string or an iterable of cards, not {given}"
            return report(TypeError(advice_on_foreign_card(source) or problem), salvage)
    for item in source:
        items += 1
        if items > MAX_ITEMS:
            problem = f"over {MAX_ITEMS:,} items given as cards"
            return report(errors().CardCountError(problem), salvage)
        read_item(item, into, salvage)
    return 0


cdef int read_cards(object source, CardList* into) except -1:
    """Append the cards in `source`, in any spelling. Raise for an unknown or repeated one."""
    cdef uint8_t* ids = into.ids + into.count
    cdef int room = min(DECK_SIZE - into.count, <int>MAX_CHECKED_AT_ONCE)
    cdef int count = read_plain_cards(source, ids, room)
    cdef Hand hand = Hand(0, into.seen)
    if count == NOT_PLAIN or not add_if_valid(&hand, ids, count):
        return read_source(source, into, None)
    into.count += count
    into.seen = hand.cards
    return 0


def parse_cards(cards):
    """Return the cards in a string or an iterable as a tuple of ``Card``.

    Raises ``CardError`` for anything that is not a card, and for a card given twice.
    """
    cdef CardList found
    clear_cards(&found)
    read_cards(cards, &found)
    return card_tuple(found.ids, found.count)


parse_cards.__module__ = "handrank"
make_immortal(parse_cards)


def salvage_cards(cards):
    """Return the readable cards, repeats included; a message for each unreadable part; and
    how many cards are marked as not known, by ``None`` or ``??``.
    """
    cdef Salvage salvage = Salvage()
    salvage.cards, salvage.faults = [], []
    if cards is not None:
        read_source(cards, NULL, salvage)
    return tuple(salvage.cards), tuple(salvage.faults), salvage.unknown
