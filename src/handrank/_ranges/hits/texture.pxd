# Names a board's suits, pairs and straights. docs/hits.md has the definitions.

from handrank._cards.encoding cimport RANK_COUNT, SUIT_COUNT, bits_in
from handrank._ranges.hits.shown cimport Classes, Shown, bit, straight_to

# In the order of TEXTURES, in sorter.pyx.
cdef enum:
    RAINBOW, TWO_TONE, MONOTONE, FLUSH_POSSIBLE, FOUR_TO_A_FLUSH
    UNPAIRED, PAIRED, PAIRED_TWICE, TRIPS_SHOWN, FULL_HOUSE_SHOWN, QUADS_SHOWN
    STRAIGHT_POSSIBLE, FOUR_TO_A_STRAIGHT
    TEXTURE_COUNT


cdef inline Classes texture_classes(const Shown* shown) noexcept nogil:
    return suit_texture(shown) | bit(pairing(shown)) | straight_texture(shown)


cdef inline Classes suit_texture(const Shown* shown) noexcept nogil:
    cdef int longest = 0, suit
    for suit in range(SUIT_COUNT):
        longest = max(longest, shown.of_suit[suit])
    if longest < 3:
        return bit(RAINBOW if longest == 1 else TWO_TONE)
    cdef Classes found = bit(FLUSH_POSSIBLE) | (bit(FOUR_TO_A_FLUSH) if longest >= 4 else 0)
    return found | bit(MONOTONE) if longest == shown.size else found


cdef inline int pairing(const Shown* shown) noexcept nogil:
    cdef int paired = bits_in(shown.paired_ranks), repeats = shown.size - bits_in(shown.ranks)
    if paired == 2:
        return PAIRED_TWICE if repeats == 2 else FULL_HOUSE_SHOWN
    if not paired:
        return UNPAIRED
    return PAIRED if repeats == 1 else TRIPS_SHOWN if repeats == 2 else QUADS_SHOWN


cdef inline Classes straight_texture(const Shown* shown) noexcept nogil:
    cdef int most = 0, top
    for top in range(shown.lowest_rank + 3, RANK_COUNT):
        most = max(most, bits_in(shown.ranks & straight_to(top, shown.lowest_rank)))
    if most < 3:
        return 0
    return bit(STRAIGHT_POSSIBLE) | (bit(FOUR_TO_A_STRAIGHT) if most >= 4 else 0)
