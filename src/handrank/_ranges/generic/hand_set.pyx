"""Sets of hands, one bit a hand, and the two ways in which patterns of cards fill them.

The hands are numbered as ``store/hand_bits.pxd`` describes. So the hands whose top card is ``t``
form one block, laid out like the hands of one card fewer that lie below ``t``. Adding a card to
every hand of a set is then a matter of copying runs of bits, and no hand is visited. Cards that
variables tie together are dealt one by one instead.

A mask of cards here has bit ``id`` for each card.
"""

cimport cython
from libc.stdint cimport int64_t, uint16_t, uint64_t

from handrank._cards.encoding cimport DECK_SIZE, RANK_COUNT, SUIT_COUNT
from handrank._ranges.store.hand_bits cimport (
    CLUBS, MAX_HAND_SIZE, WAYS, bits_below, lowest_bit, set_bit, words_for
)
from handrank._support.assertions cimport assert_that

cdef enum:
    MAX_VARIABLES = MAX_HAND_SIZE + SUIT_COUNT
    NONE = -1
    ALL_SUITS = 0xF


cdef struct Pattern:
    int size, variables
    uint64_t cards[MAX_HAND_SIZE]
    int rank_variable[MAX_HAND_SIZE]
    int suit_variable[MAX_HAND_SIZE]
    int unpaired[MAX_HAND_SIZE]  # Cards that share a number here, other than 0, differ in rank.
    bint is_rising  # Each card must be higher than the one before it.
    bint rises[MAX_HAND_SIZE]  # Only a card higher than the one before it need be tried.
    bint is_suit[MAX_VARIABLES]
    unsigned int values[MAX_VARIABLES]
    int above[MAX_VARIABLES]
    # What follows changes during the search.
    int value[MAX_VARIABLES]
    uint64_t allowed[MAX_HAND_SIZE]
    int dealt[MAX_HAND_SIZE]


# Each of these two touches the word after the one that holds ``at``, so a set has a spare word.
cdef inline uint64_t word_at(const uint64_t* words, int64_t at) noexcept nogil:
    return words[at >> 6] >> (at & 63) | words[(at >> 6) + 1] << 1 << (63 - (at & 63))


cdef inline void add_word(uint64_t* words, int64_t at, uint64_t word) noexcept nogil:
    words[at >> 6] |= word << (at & 63)
    words[(at >> 6) + 1] |= word >> 1 >> (63 - (at & 63))


cdef void extend(
    const uint64_t* shorter, int64_t start, uint64_t* out, int64_t at, int size, int deck,
    uint64_t cards,
) noexcept nogil:
    """Add one of ``cards`` to each hand in a block: those of ``size`` cards below ``deck``."""
    cdef int top
    cdef int64_t block, count, done
    cdef uint64_t held, word
    if size == 0:
        if word_at(shorter, start) & 1:
            add_word(out, at, cards & bits_below(deck))
    elif size == 1:
        held = word_at(shorter, start) & bits_below(deck)
        if held:
            for top in range(1, deck):
                word = (held if cards >> top & 1 else 0) | (cards if held >> top & 1 else 0)
                add_word(out, at + WAYS[top][2], word & bits_below(top))
    else:
        for top in range(size, deck):
            block, count = at + WAYS[top][size + 1], WAYS[top][size]
            if cards >> top & 1:  # The new card is the top one.
                done = 0
                while done + 64 < count:
                    add_word(out, block + done, word_at(shorter, start + done))
                    done += 64
                word = word_at(shorter, start + done) << (64 - (count - done))
                add_word(out, block + done, word >> (64 - (count - done)))
            extend(shorter, start + count, out, block, size - 1, top, cards)


cdef inline void add_last_card(uint64_t* out, uint64_t held, uint64_t last) noexcept nogil:
    """Add the hands of ``held`` and one of ``last``. The index is mended as that card rises."""
    cdef int ids[MAX_HAND_SIZE]
    cdef int count = 0, place = 0, card
    cdef int64_t others = 0
    while held:
        ids[count] = lowest_bit(held)
        others += WAYS[ids[count]][count + 2]
        held &= held - 1
        count += 1
    ids[count] = DECK_SIZE
    while last:
        card = lowest_bit(last)
        last &= last - 1
        while ids[place] < card:
            others += WAYS[ids[place]][place + 1] - WAYS[ids[place]][place + 2]
            place += 1
        set_bit(out, others + WAYS[card][place + 1])


cdef void deal(Pattern* pattern, uint64_t* out, int place, uint64_t held) noexcept nogil:
    cdef uint64_t left = pattern.allowed[place] & ~held
    cdef int earlier
    if place and pattern.rises[place]:
        left &= ~bits_below(pattern.dealt[place - 1])
    for earlier in range(place if pattern.unpaired[place] else 0):
        if pattern.unpaired[earlier] == pattern.unpaired[place]:
            left &= ~(<uint64_t>ALL_SUITS << (pattern.dealt[earlier] & ~3))
    if place == pattern.size - 1:
        if left:
            add_last_card(out, held, left)
        return
    while left:
        pattern.dealt[place] = lowest_bit(left)
        left &= left - 1
        deal(pattern, out, place + 1, held | 1ULL << pattern.dealt[place])


cdef void leave_room_to_rise(Pattern* pattern) noexcept nogil:
    """Allow each place only the cards that the next can exceed, so that no deal is wasted."""
    cdef int place, ceiling = DECK_SIZE
    for place in range(pattern.size - 1, -1, -1):
        pattern.allowed[place] &= bits_below(ceiling)
        while ceiling and not pattern.allowed[place] >> ceiling:
            ceiling -= 1


cdef void assign(
    Pattern* pattern, uint64_t* out, int variable, unsigned int ranks, unsigned int suits
) noexcept nogil:
    """Give the remaining variables each value that is not among the ranks and suits taken."""
    cdef int place, value
    cdef uint64_t left
    if variable == pattern.variables:
        for place in range(pattern.size):
            left = pattern.cards[place]
            if pattern.rank_variable[place] != NONE:
                value = pattern.value[pattern.rank_variable[place]]
                left &= <uint64_t>ALL_SUITS << SUIT_COUNT * value
            if pattern.suit_variable[place] != NONE:
                left &= CLUBS << pattern.value[pattern.suit_variable[place]]
            if not left:
                return
            pattern.allowed[place] = left
        if pattern.is_rising:
            leave_room_to_rise(pattern)
        deal(pattern, out, 0, 0)
        return
    left = pattern.values[variable] & ~(suits if pattern.is_suit[variable] else ranks)
    if pattern.above[variable] != NONE:
        left &= ~bits_below(pattern.value[pattern.above[variable]])
    while left:
        value = pattern.value[variable] = lowest_bit(left)
        left &= left - 1
        if pattern.is_suit[variable]:
            assign(pattern, out, variable + 1, ranks, suits | 1 << value)
        else:
            assign(pattern, out, variable + 1, ranks | 1 << value, suits)


@cython.final
cdef class HandSet:
    """A set of hands of ``hand_size`` cards, changed in place. It starts empty, or as ``bits``."""

    cdef bytearray memory
    cdef uint64_t* words
    cdef Py_ssize_t length
    cdef int hand_size

    def __cinit__(self, int hand_size, bits=None):
        if not 0 <= hand_size <= MAX_HAND_SIZE:
            raise ValueError(f"a hand has at most {MAX_HAND_SIZE} cards")
        self.hand_size = hand_size
        self.length = words_for(hand_size)
        self.memory = bytearray(8 * (self.length + 1))
        if bits is not None:
            memoryview(self.memory)[:8 * self.length] = memoryview(bits).cast("B")
        self.words = <uint64_t*><char*>self.memory

    @property
    def bits(self):
        """A copy of the set, in 64-bit words."""
        return self.memory[:8 * self.length]

    cdef const uint64_t* words_of_size(self, int hand_size) except NULL:
        if hand_size != self.hand_size:
            raise ValueError(f"the hands have {self.hand_size} cards, not {hand_size}")
        return self.words

    def add(self, HandSet other not None):
        cdef const uint64_t* theirs = other.words_of_size(self.hand_size)
        cdef uint64_t* mine = self.words
        cdef Py_ssize_t i
        for i in range(self.length):
            mine[i] |= theirs[i]

    def keep(self, HandSet other not None):
        cdef const uint64_t* theirs = other.words_of_size(self.hand_size)
        cdef uint64_t* mine = self.words
        cdef Py_ssize_t i
        for i in range(self.length):
            mine[i] &= theirs[i]

    def remove(self, HandSet other not None):
        cdef const uint64_t* theirs = other.words_of_size(self.hand_size)
        cdef uint64_t* mine = self.words
        cdef Py_ssize_t i
        for i in range(self.length):
            mine[i] &= ~theirs[i]

    def add_extended(self, HandSet shorter not None, uint64_t cards):
        """Add each hand that is one of ``shorter`` with one more card, from the mask ``cards``."""
        cdef const uint64_t* theirs = shorter.words_of_size(self.hand_size - 1)
        with nogil:
            extend(theirs, 0, self.words, 0, self.hand_size - 1, DECK_SIZE, cards)

    def tally(self, double weight, double[::1] totals not None, uint16_t[::1] counts not None):
        """Add a weight to each hand's total, and one to its count. Return the greatest count."""
        cdef Py_ssize_t i, index
        cdef uint64_t word
        cdef int greatest = 0
        if not totals.shape[0] == counts.shape[0] == WAYS[DECK_SIZE][self.hand_size]:
            raise ValueError("each possible hand needs a total and a count")
        with nogil:
            for i in range(self.length):
                word = self.words[i]
                while word:
                    index = 64 * i + lowest_bit(word)
                    word &= word - 1
                    totals[index] += weight
                    counts[index] += 1
                    greatest = max(greatest, counts[index])
        return greatest

    def add_matches(self, cards, variables, bint rising=False):
        """Add each hand that has a different card for each of ``cards``, and no more.

        A card is a mask, then the places in ``variables`` of its rank and of its suit, or -1, then
        a number that it shares with the cards that it may not pair, or 0. With ``rising``, the
        cards must match the hand's from its lowest to its highest.
        A variable is whether it is a suit, a mask of its values, and the place of an earlier
        variable that it must exceed, or -1. No two ranks or suits take the same value.
        """
        cdef Pattern pattern
        cdef int i
        pattern.size, pattern.variables = len(cards), len(variables)
        pattern.is_rising = rising
        if pattern.size != self.hand_size or pattern.variables > MAX_VARIABLES:
            raise ValueError("the pattern does not fit these hands")
        for i in range(pattern.variables):
            pattern.is_suit[i], pattern.values[i], pattern.above[i] = variables[i]
            pattern.values[i] &= bits_below(SUIT_COUNT if pattern.is_suit[i] else RANK_COUNT)
            assert_that(NONE <= pattern.above[i] < i)
        for i in range(pattern.size):
            pattern.cards[i], pattern.rank_variable[i], pattern.suit_variable[i] = cards[i][:3]
            pattern.unpaired[i] = cards[i][3]
            pattern.cards[i] &= bits_below(DECK_SIZE)
            pattern.rises[i] = i > 0 and (rising or cards[i] == cards[i - 1])
            assert_that(NONE <= pattern.rank_variable[i] < pattern.variables)
            assert_that(NONE <= pattern.suit_variable[i] < pattern.variables)
        if not pattern.size:
            self.words[0] = 1
            return
        with nogil:
            assign(&pattern, self.words, 0, 0, 0)
