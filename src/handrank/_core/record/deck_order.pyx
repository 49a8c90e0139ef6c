"""Puts a deck in the order of its cards' keys."""

from libc.stdint cimport uint8_t, uint64_t

from handrank._core.encoding cimport DECK_SIZE


def sorted_by_keys(bytes keys):
    """The ids in the order of their keys, of eight big-endian bytes each. A tie keeps its order."""
    cdef const uint8_t* written = keys
    cdef uint64_t numbers[DECK_SIZE]
    cdef uint8_t order[DECK_SIZE]
    cdef uint64_t key
    cdef int card, byte, place
    if len(keys) != 8 * DECK_SIZE:
        raise ValueError("a deck needs eight bytes for each card")
    for card in range(DECK_SIZE):
        key = 0
        for byte in range(8):
            key = key << 8 | written[8 * card + byte]
        place = card
        while place and numbers[place - 1] > key:
            numbers[place], order[place] = numbers[place - 1], order[place - 1]
            place -= 1
        numbers[place], order[place] = key, card
    return (<char*>order)[:DECK_SIZE]
