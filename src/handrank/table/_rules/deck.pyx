# optimise: -O2
"""The order of the cards, which follows from the seed alone."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from handrank._cards.encoding cimport DECK_SIZE

import secrets
from hashlib import sha256, shake_256

cdef enum:
    BUCKETS = 256

cdef object SIMULATION_SEEDS = 2**64


cdef str seed_text(seed):
    return f"text {seed}" if isinstance(seed, str) else f"number {seed}"


cpdef bytes shuffled(object seed, str purpose="deck"):
    """The ids, sorted by 64-bit keys drawn from SHAKE-256."""
    stream = shake_256(f"handrank {purpose} {seed_text(seed)}".encode())
    return sorted_by_keys(stream.digest(8 * DECK_SIZE))


cdef bytes sorted_by_keys(bytes keys):
    """The ids in the order of their keys, of eight big-endian bytes each. A tie keeps its order."""
    cdef const uint8_t* written = keys
    cdef uint64_t numbers[DECK_SIZE]
    cdef uint8_t order[DECK_SIZE]
    cdef uint8_t starts[BUCKETS + 1]
    cdef int card, byte, place, last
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


def secret_seed():
    return SIMULATION_SEEDS + secrets.randbits(128)


def is_secret(seed):
    """Whether a seed could be a real game's. Only a small integer is taken for a simulation's."""
    return isinstance(seed, str) or abs(seed) >= SIMULATION_SEEDS


def following_seed(seed):
    """The next hand's seed. A finished hand is published with its own, so no secret decides it."""
    return secret_seed() if is_secret(seed) else int.from_bytes(following_digest(seed)[:8])


def following_digest(value):
    return sha256(f"handrank next {seed_text(value)}".encode()).digest()
