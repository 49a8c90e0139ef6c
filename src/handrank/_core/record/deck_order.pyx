"""Puts a deck in the order of its cards' keys."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from handrank._core.encoding cimport DECK_SIZE

cdef enum:
    BUCKETS = 256


def sorted_by_keys(bytes keys):
    """The ids in the order of their keys, of eight big-endian bytes each. A tie keeps its order."""
    cdef const uint8_t* written = keys
    cdef uint64_t numbers[DECK_SIZE]
    cdef uint8_t order[DECK_SIZE]
    cdef uint8_t starts[BUCKETS + 1]
    cdef int card, byte, place, last
    if len(keys) != 8 * DECK_SIZE:
        raise ValueError("a deck needs eight bytes for each card")
    # Counting the first bytes leaves little for the insertions, whose branches cannot be predicted.
    memset(starts, 0, sizeof(starts))
    for card in range(DECK_SIZE):
        numbers[card] = 0
        for byte in range(8):
            numbers[card] = numbers[card] << 8 | written[8 * card + byte]
        starts[written[8 * card] + 1] += 1
    for byte in range(BUCKETS):
        starts[byte + 1] += starts[byte]
    for card in range(DECK_SIZE):
        order[starts[written[8 * card]]] = card
        starts[written[8 * card]] += 1
    for last in range(1, DECK_SIZE):
        card, place = order[last], last
        while place and numbers[order[place - 1]] > numbers[card]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = card
    return (<char*>order)[:DECK_SIZE]
