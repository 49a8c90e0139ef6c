# optimise: -O2
"""A deck to shuffle and deal, and the k-combinations of cards."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memmove

from handrank._cards.cards cimport CardList, card_text, card_tuple, clear_cards, read_cards
from handrank._cards.encoding cimport CARD_BIT, DECK_SIZE, CardSet
from handrank._cards.games cimport Game, game_named
from handrank._support.class_names cimport set_public_name
from handrank._support.rng cimport next_below, scramble
from handrank._support.subsets cimport first_subset, next_subset

from math import comb

from handrank._support import seed_bits, whole_number
from handrank._errors import CardCountError, CardError

cdef enum:
    ROWS_BETWEEN_SIGNAL_CHECKS = 1 << 20

cdef object MAX_COMBINATION_BYTES = 1 << 31


@cython.final
cdef class Deck:
    """Deck(seed=None, *, shuffled=True, game=None)\n--\n\nA deck to shuffle and deal from.

    It has 52 cards, or the 36 from six to ace with ``game="short-deck"``. A ``seed`` fixes every
    shuffle, on every platform. With ``shuffled=False`` the cards are in order of id. ``len``,
    ``in`` and iteration see the cards that are left. The shuffle suits simulations, and not games
    played for money.
    """

    cdef CardList cards
    cdef uint64_t random_state

    def __cinit__(self, seed=None, *, shuffled=True, game=None):
        cdef Game rules = game_named(game)
        cdef int lowest = rules.lowest_id, i
        for i in range(DECK_SIZE - lowest):
            self.cards.ids[i] = lowest + i
        self.cards.count, self.cards.seen = DECK_SIZE - lowest, rules.deck
        self.random_state = scramble(seed_bits(seed))
        if shuffled:
            self.shuffle()

    def shuffle(self, seed=None):
        """Shuffle the cards that are left, from ``seed`` if one is given."""
        cdef uint8_t* ids = self.cards.ids
        cdef int last, other
        cdef uint64_t state = 0 if seed is None else scramble(seed_bits(seed))
        with cython.critical_section(self):
            if seed is not None:
                self.random_state = state
            for last in range(self.cards.count - 1, 0, -1):
                other = next_below(&self.random_state, last + 1)
                ids[last], ids[other] = ids[other], ids[last]

    def deal(self, count=1):
        """Take ``count`` cards from the top and return them as a tuple.

        Raises ``CardCountError`` if too few are left.
        """
        cdef CardList dealt
        cdef int wanted = count_of(count), i
        with cython.critical_section(self):
            if wanted > self.cards.count:
                raise CardCountError(f"cannot deal {wanted} cards: {self.cards.count} are left")
            dealt = self.cards
            self.cards.count -= wanted
            memmove(self.cards.ids, self.cards.ids + wanted, self.cards.count)
            for i in range(wanted):
                self.cards.seen ^= CARD_BIT[dealt.ids[i]]
        return card_tuple(dealt.ids, wanted)

    def peek(self, count=1):
        """Return the ``count`` cards that ``deal`` would give, and leave them in the deck.

        Raises ``CardCountError`` if too few are left.
        """
        cdef CardList left
        cdef int wanted = count_of(count)
        with cython.critical_section(self):
            left = self.cards
        if wanted > left.count:
            raise CardCountError(f"cannot peek at {wanted} cards: {left.count} are left")
        return card_tuple(left.ids, wanted)

    def remove(self, cards):
        """Take these cards out. If one is not in the deck, raise ``CardError`` and take none."""
        cdef CardList unwanted
        cdef int i
        clear_cards(&unwanted)
        read_cards(cards, &unwanted)
        with cython.critical_section(self):
            for i in range(unwanted.count):
                if not self.cards.seen & CARD_BIT[unwanted.ids[i]]:
                    raise CardError(f"{card_text(unwanted.ids[i])} is not in the deck")
            drop(&self.cards, unwanted.seen)

    def __len__(self):
        return self.cards.count

    def __iter__(self):
        cdef CardList left
        with cython.critical_section(self):
            left = self.cards
        return iter(card_tuple(left.ids, left.count))

    def __contains__(self, card):
        cdef CardList wanted
        clear_cards(&wanted)
        read_cards((card,), &wanted)
        return wanted.count > 0 and not wanted.seen & ~self.cards.seen

    def __repr__(self):
        return f"<Deck of {self.cards.count} cards>"

    def __reduce__(self):
        return Deck, (), ("".join(map(str, self)), self.random_state)

    def __setstate__(self, state):
        cdef CardList left
        clear_cards(&left)
        read_cards(state[0], &left)
        self.cards, self.random_state = left, state[1]


set_public_name(Deck, "handrank.Deck")


cdef inline int count_of(object count) except -1:
    if type(count) is int and 0 <= count <= DECK_SIZE:
        return count
    return whole_number(count, "count", 0, 1 << 30)


cdef void drop(CardList* cards, CardSet unwanted) noexcept:
    cdef int kept = 0, i
    for i in range(cards.count):
        if not unwanted & CARD_BIT[cards.ids[i]]:
            cards.ids[kept] = cards.ids[i]
            kept += 1
    cards.count = kept
    cards.seen &= ~unwanted


def combinations(cards, k):
    """Return every way to choose ``k`` of the cards, as rows of ids in a ``uint8`` array.

    The order is that of ``itertools.combinations``. A result over 2 GiB is refused.
    """
    import numpy

    cdef CardList pool
    cdef int width = whole_number(k, "k", 0, DECK_SIZE)
    cdef Py_buffer rows  # A memoryview would double the size of this module.
    clear_cards(&pool)
    read_cards(cards, &pool)
    total = comb(pool.count, width)
    if total * width > MAX_COMBINATION_BYTES:
        raise CardCountError(f"{total:,} combinations of {width} cards would take over 2 GiB")
    result = numpy.empty((total, width), numpy.uint8)
    PyObject_GetBuffer(result, &rows, PyBUF_CONTIG)
    try:
        write_combinations(&pool, width, total, <uint8_t*>rows.buf)
    finally:
        PyBuffer_Release(&rows)
    return result


combinations.__module__ = "handrank"


cdef int write_combinations(CardList* pool, int width, Py_ssize_t total, uint8_t* out) except -1:
    cdef int picks[DECK_SIZE]
    cdef Py_ssize_t row
    cdef int i
    first_subset(picks, width)
    for row in range(total):
        for i in range(width):
            out[row * width + i] = pool.ids[picks[i]]
        next_subset(picks, width, pool.count)
        if row % ROWS_BETWEEN_SIGNAL_CHECKS == 0:
            PyErr_CheckSignals()
    return 0
