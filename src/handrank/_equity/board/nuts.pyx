# optimise: -O2
"""Lists the ranks that a hand can have on a board."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from handrank._cards.encoding cimport DECK_SIZE, Hand, empty_hand, with_cards
from handrank._cards.games cimport Game
from handrank._cards.tables cimport look_up
from handrank._equity.deals.deal cimport HOLDEM_COMBOS
from handrank._equity.deals.sorting cimport number_in, rank_in, sort_by_rank, sort_key
from handrank._ranking.methods.omaha cimport omaha_high
from handrank._support.assertions cimport assert_that


def possible_ranks(bytes board not None, bytes unseen not None, Game rules not None, int hand_size):
    """Return, best first, each rank that some ``hand_size`` of the ``unseen`` card ids make."""
    assert_that(3 <= len(board) <= 5 and len(unseen) <= DECK_SIZE)
    cdef uint32_t keys[HOLDEM_COMBOS]
    cdef uint32_t spare[HOLDEM_COMBOS]
    cdef uint8_t pairs[HOLDEM_COMBOS][2]
    cdef uint64_t partners[DECK_SIZE]
    cdef const uint8_t* deck = unseen
    cdef int size = len(board), count = 0, last = 0, rank, first, second, i
    cdef Hand shared = with_cards(empty_hand(), board, size)
    cdef uint8_t ids[7]
    memcpy(ids + 2, <const uint8_t*>board, size)
    for first in range(len(unseen)):
        for second in range(first):
            ids[0], ids[1] = deck[first], deck[second]
            if rules.two_must_play:
                rank = omaha_high(ids, 2, size)
            else:
                rank = look_up(&rules.main.ranking.direct[2 + size], with_cards(shared, ids, 2))
            pairs[count][0], pairs[count][1] = first, second
            keys[count] = sort_key(rank, count)
            count += 1
    sort_by_rank(keys, spare, count)

    # An Omaha hand has its best pair's rank, so a rank counts only if the hand can be filled up
    # without making a better pair. Going from the worst, partners holds the pairs allowed so far.
    memset(partners, 0, sizeof(partners))
    ranks = []
    for i in range(count):
        first, second = pairs[number_in(keys[i])][0], pairs[number_in(keys[i])][1]
        partners[first] |= 1ULL << second
        partners[second] |= 1ULL << first
        rank = rank_in(keys[i])
        if rank != last and can_add(hand_size - 2, partners[first] & partners[second], partners):
            ranks.append(rank)
            last = rank
    return ranks[::-1]


cdef bint can_add(int count, uint64_t choices, const uint64_t* partners) noexcept:
    """Say whether `count` cards of the mask `choices` are all partners of one another."""
    cdef int card = 0
    if not count:
        return True
    while choices:
        if choices >> card & 1:
            choices ^= 1ULL << card
            if can_add(count - 1, choices & partners[card], partners):
                return True
        card += 1
    return False
