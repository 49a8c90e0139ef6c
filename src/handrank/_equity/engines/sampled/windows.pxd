# Tries up to WINDOW hands against one partial deal. Each function returns a bit for each that fits.

from libc.stdint cimport uint8_t, uint64_t

from handrank._cards.encoding cimport DECK_SIZE
from handrank._equity.engines.sampled.hand_list cimport WINDOW, HandList, Share, as_share
from handrank._ranges.hits.sorter cimport HitBoard, Test, meets
from handrank._ranges.store.hand_bits cimport (
    bits_below, has_bit, index_of_hand, list_cards, lowest_bit
)
from handrank._ranges.store.store cimport HandSet, weight_of_index
from handrank._support.rng cimport next_bits

# A table, because the plainest vector instructions cannot shift each lane by its own count.
cdef extern from * nogil:
    """
    #define HANDRANK_BITS_4(n) 1ULL << (n), 2ULL << (n), 4ULL << (n), 8ULL << (n)
    #define HANDRANK_BITS_16(n) HANDRANK_BITS_4(n), HANDRANK_BITS_4(n + 4), \\
        HANDRANK_BITS_4(n + 8), HANDRANK_BITS_4(n + 12)
    static const unsigned long long HANDRANK_TRY_BIT[64] = {
        HANDRANK_BITS_16(0), HANDRANK_BITS_16(16), HANDRANK_BITS_16(32), HANDRANK_BITS_16(48)
    };
    """
    const uint64_t TRY_BIT "HANDRANK_TRY_BIT" [WINDOW]

cdef enum:
    # One random number of this many bits chooses all the cards of a hand.
    CHOICE_BITS = 56


cdef inline uint64_t free_of(const uint64_t* masks, Py_ssize_t count, uint64_t used) noexcept nogil:
    """Return a bit for each mask that holds no used card. Having no comparison, it vectorises."""
    cdef uint64_t fitting = 0
    cdef Py_ssize_t i
    for i in range(count):
        fitting |= TRY_BIT[i] & (0 - (((masks[i] & used) - 1) >> 63))
    return fitting


cdef inline uint64_t those_met(
    const HitBoard* board, const Test* test, const uint64_t* masks, uint64_t chosen
) noexcept nogil:
    cdef uint64_t met = 0
    cdef int i
    while chosen:
        i, chosen = lowest_bit(chosen), chosen & (chosen - 1)
        met |= <uint64_t>meets(board, test, masks[i]) << i
    return met


cdef inline uint64_t deal_from_deck(
    void* hands, uint64_t used, Py_ssize_t tries, uint64_t* dealt, Share* shares, uint64_t random
) noexcept nogil:
    """Deal hands from the cards that are left, and return a bit for each that the range holds."""
    cdef const HandSet* wanted = &(<HandList>hands).store.hands
    cdef uint8_t deck[DECK_SIZE]
    cdef size_t indexes[WINDOW]
    cdef uint64_t held = 0, unweighed
    cdef int left = list_cards(bits_below(DECK_SIZE) & ~used, deck), i
    cdef double mass
    # Each step is a loop of its own, so that slow loads overlap.
    for i in range(tries):
        dealt[i] = random_hand(deck, left, wanted.hand_size, &random)
    for i in range(tries):
        indexes[i], shares[i] = index_of_hand(dealt[i]), 0
    for i in range(tries):
        held |= <uint64_t>has_bit(wanted.words, indexes[i]) << i
    unweighed = held
    while unweighed:
        i, unweighed = lowest_bit(unweighed), unweighed & (unweighed - 1)
        mass = (<HandList>hands).mass(dealt[i], weight_of_index(wanted, indexes[i]))
        shares[i] = as_share(mass / (<HandList>hands).full_mass)
    return held


cdef inline uint64_t random_hand(
    const uint8_t* deck, int left, int size, uint64_t* random
) noexcept nogil:
    """Choose some of the deck's cards by Floyd's method, which moves none of them."""
    cdef uint64_t choice = next_bits(random), hand = 0, card
    cdef int last
    for last in range(left - size, left):
        choice = (choice & bits_below(CHOICE_BITS)) * (last + 1)
        card = 1ULL << deck[choice >> CHOICE_BITS]
        hand |= card | <uint64_t>((hand & card) != 0) << deck[last]
    return hand
