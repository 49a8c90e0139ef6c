"""Numbers the classes of Omaha starting hands: the hands that differ only in the suits' names.

A hand is a mask with a bit for each card id. A class is dealt from its highest rank down, a set of
suits for each rank. Of suits that are alike so far the earlier are always taken, so each class is
dealt once. Wherever some cards are left to deal, the classes that take them all from one rank come
first, by suits and then by rank. The others follow by their next rank, and then by its suits.

The stored orders of hands depend on this numbering.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from handrank._cards.encoding cimport DECK_SIZE, RANK_COUNT, SUIT_COUNT
from handrank._ranges.store.hand_bits cimport CLUBS, WAYS, count_bits, lowest_bit
from handrank._ranges.store.store cimport ComboStore, blank_store

from itertools import permutations

cdef enum:
    MAX_CARDS = 6
    RENAMINGS = 24
    SUIT_SETS = 1 << SUIT_COUNT
    ALL_SUITS = SUIT_SETS - 1
    ALL_ALIKE = 0b1110  # A suit's bit says that it holds the same ranks as the suit before it.

# The sets of suits that the next rank may have: those that finish the hand, and those that do not.
cdef struct Choices:
    int last_count, earlier_count
    uint8_t last[SUIT_SETS]
    uint8_t earlier[SUIT_SETS]

cdef struct Slice:
    const uint16_t* places  # of the next class, and those after it
    unsigned int low, width
    uint8_t* bits

cdef uint8_t HELD[SUIT_SETS]
cdef uint64_t RENAMED[SUIT_COUNT][RENAMINGS]  # the cards of the suit that a suit becomes
# These go by the cards that are left to deal.
cdef Choices CHOICES[MAX_CARDS + 1][SUIT_SETS]  # then the suits that are alike
cdef int CLASSES[MAX_CARDS + 1][RANK_COUNT + 1][SUIT_SETS]  # then the ranks left, and those alike
# What a rank's cards add to a hand's colexicographic index.
cdef uint32_t INDEXES[MAX_CARDS + 1][RANK_COUNT][SUIT_SETS][RENAMINGS]


cdef inline int still_alike(int alike, int suits) noexcept nogil:
    return alike & ~(suits ^ suits << 1)


cdef inline int classes_after(int cards, int rank, int alike, int suits) noexcept nogil:
    return CLASSES[cards - HELD[suits]][rank][still_alike(alike, suits)]


cdef uint64_t renamed(uint64_t hand, int way) noexcept nogil:
    cdef uint64_t result = 0
    cdef int suit
    for suit in range(SUIT_COUNT):
        result |= (hand >> suit & CLUBS) * ALL_SUITS & RENAMED[suit][way]
    return result


cdef void count_classes(int cards, int alike) noexcept:
    cdef Choices* choices = &CHOICES[cards][alike]
    cdef int suits, rank, count = 0, i
    for suits in range(1, SUIT_SETS):
        if suits & alike & ~(suits << 1):
            continue
        if HELD[suits] == cards:
            choices.last[choices.last_count] = suits
            choices.last_count += 1
        elif HELD[suits] < cards:
            choices.earlier[choices.earlier_count] = suits
            choices.earlier_count += 1
    for rank in range(RANK_COUNT):
        count += choices.last_count
        for i in range(choices.earlier_count):
            count += classes_after(cards, rank, alike, choices.earlier[i])
        CLASSES[cards][rank + 1][alike] = count


cdef void index_suits(int cards, int suits) noexcept:
    cdef int way, rank, place
    cdef uint64_t left
    for way in range(RENAMINGS):
        left = renamed(suits, way)
        for place in range(cards - HELD[suits] + 1, cards + 1):
            for rank in range(RANK_COUNT):
                INDEXES[cards][rank][suits][way] += (
                    WAYS[SUIT_COUNT * rank + lowest_bit(left)][place]
                )
            left &= left - 1


cdef int fill_tables() except -1:
    cdef int way, suit, cards, suits
    for way, names in enumerate(permutations(range(SUIT_COUNT))):
        for suit in range(SUIT_COUNT):
            RENAMED[suit][way] = CLUBS << <int>names[suit]
    for suits in range(SUIT_SETS):
        HELD[suits] = count_bits(suits)
    for cards in range(1, MAX_CARDS + 1):
        for suits in range(SUIT_SETS):
            count_classes(cards, suits)
            if HELD[suits] <= cards:
                index_suits(cards, suits)
    return 0


fill_tables()


def hands_like(uint64_t hand):
    """Return the hands of this hand's class, in rising order."""
    cdef int way
    return sorted({renamed(hand, way) for way in range(RENAMINGS)})


cpdef int class_count(int hand_size) except -1:
    """Return how many classes the hands of a size have."""
    if not 1 <= hand_size <= MAX_CARDS:
        raise ValueError(f"a hand has 1 to {MAX_CARDS} cards, not {hand_size}")
    return CLASSES[hand_size][RANK_COUNT][ALL_ALIKE]


cdef uint64_t as_dealt(uint64_t hand) noexcept nogil:
    """The hand of this class whose suits hold ever lower ranks."""
    cdef uint64_t ranks[SUIT_COUNT]
    cdef int suit, at
    for suit in range(SUIT_COUNT):
        ranks[suit] = hand >> suit & CLUBS
        for at in range(suit, 0, -1):
            if ranks[at] > ranks[at - 1]:
                ranks[at], ranks[at - 1] = ranks[at - 1], ranks[at]
    return ranks[0] | ranks[1] << 1 | ranks[2] << 2 | ranks[3] << 3


def class_number(uint64_t hand):
    """Return the number of a hand's class, among those of its size."""
    cdef int cards = count_bits(hand), ranks = RANK_COUNT, alike = ALL_ALIKE, number = 0
    cdef int rank, suits, i
    cdef const Choices* choices
    if hand >> DECK_SIZE or not 1 <= cards <= MAX_CARDS:
        raise ValueError(f"not a hand of 1 to {MAX_CARDS} cards")
    hand = as_dealt(hand)
    for rank in reversed(range(RANK_COUNT)):
        suits, choices = hand >> SUIT_COUNT * rank & ALL_SUITS, &CHOICES[cards][alike]
        if HELD[suits] == cards:
            for i in range(choices.last_count):
                number += ranks * (choices.last[i] < suits)
            return number + rank
        if suits:
            number += choices.last_count * (ranks - rank) + CLASSES[cards][rank][alike]
            for i in range(choices.earlier_count):
                if choices.earlier[i] < suits:
                    number += classes_after(cards, rank, alike, choices.earlier[i])
            cards, ranks, alike = cards - HELD[suits], rank, still_alike(alike, suits)


cdef inline bint holds(const Slice* wanted, int ahead) noexcept nogil:
    return wanted.places[ahead] - wanted.low < wanted.width


cdef inline void mark_last_card(
    Slice* wanted, const uint32_t* indexes, int ranks, int alike
) noexcept nogil:
    """Hands that differ only in their lowest card are neighbours, so one word marks them all."""
    cdef uint64_t in_suit[SUIT_COUNT]
    cdef uint64_t runs[RENAMINGS]
    cdef uint64_t found = 0, word
    cdef uint8_t* bits = wanted.bits
    cdef int suit, rank, way
    for suit in range(SUIT_COUNT):
        if not alike >> suit & 1:
            found = 0
            for rank in reversed(range(ranks)):
                found = found << SUIT_COUNT | holds(wanted, rank)
            wanted.places += ranks
        in_suit[suit] = found * ALL_SUITS
    if not in_suit[0] | in_suit[1] | in_suit[2] | in_suit[3]:
        return
    for way in range(RENAMINGS):
        runs[way] = 0
        for suit in range(SUIT_COUNT):
            runs[way] |= in_suit[suit] & RENAMED[suit][way]
    for way in range(RENAMINGS):  # A store's words have a spare one after them.
        memcpy(&word, bits + (indexes[way] >> 3), sizeof(word))
        word |= runs[way] << (indexes[way] & 7)
        memcpy(bits + (indexes[way] >> 3), &word, sizeof(word))


cdef void mark_hands(
    Slice* wanted, const uint32_t* indexes, int cards, int ranks, int alike
) noexcept nogil:
    """Deal two or more cards of the lowest `ranks`, to a hand with an index for each renaming."""
    cdef const Choices* choices = &CHOICES[cards][alike]
    cdef uint32_t further[RENAMINGS]
    cdef uint32_t index
    cdef uint8_t* bits = wanted.bits
    cdef int i, rank, way, suits
    for i in range(choices.last_count):
        suits = choices.last[i]
        for rank in range(ranks):
            if holds(wanted, rank):
                for way in range(RENAMINGS):
                    index = indexes[way] + INDEXES[cards][rank][suits][way]
                    bits[index >> 3] |= 1 << (index & 7)
        wanted.places += ranks
    for rank in range(1, ranks):
        for i in range(choices.earlier_count):
            suits = choices.earlier[i]
            for way in range(RENAMINGS):
                further[way] = indexes[way] + INDEXES[cards][rank][suits][way]
            if cards - HELD[suits] == 1:
                mark_last_card(wanted, further, rank, still_alike(alike, suits))
            else:
                mark_hands(wanted, further, cards - HELD[suits], rank, still_alike(alike, suits))


def hands_between(int hand_size, const uint16_t[::1] places, uint16_t low, uint16_t high):
    """Return a store of the hands whose class has ``low <= places[number] < high``."""
    cdef uint32_t indexes[RENAMINGS]
    if hand_size < 2 or places.shape[0] != class_count(hand_size):
        raise ValueError("each class of two or more cards needs a place")
    cdef ComboStore made = blank_store(hand_size)
    cdef Slice wanted = Slice(&places[0], low, max(high - low, 0), <uint8_t*>made.hands.words)
    memset(indexes, 0, sizeof(indexes))
    with nogil:
        mark_hands(&wanted, indexes, hand_size, RANK_COUNT, ALL_ALIKE)
    made.count_hands()
    made.hands.weights.first = 1 if made.hands.count else 0
    return made


def add_up_places(bytes changes not None, uint16_t[::1] places):
    """Write the places that a stored order gives as changes, each from the place before.

    A change is doubled, and inverted if it is below 0. The low bytes come before the high ones.
    """
    cdef const uint8_t* raw = changes
    cdef Py_ssize_t count = places.shape[0], i
    cdef uint16_t place = 0, change
    if len(changes) != 2 * count:
        raise RuntimeError("a stored order of hands is damaged: install handrank again")
    for i in range(count):
        change = raw[i] | raw[count + i] << 8
        place += change >> 1 ^ -(change & 1)
        places[i] = place
