/* Turns a hand in each lane into its place in a sorted-index table.
 *
 * A plane is one vector holding the same card of every hand. The table starts with the flushes, by
 * the mask of their ranks. Then come the multisets of ranks, numbered by the combinatorial number
 * system: once a hand is sorted, each card adds a term that depends on its rank and position alone,
 * which is a 13-entry lookup that stays in a register.
 */
#pragma once

#include "small_tables.h"

/* A 16-bit value for every lane: `low` holds the first eight lanes of each group. */
typedef struct {
    Lanes low, high;
} Words;

#define X 0xFF
static const uint8_t UNLESS_SAME_SUIT[16] = {0, X, X, X, 0, X, X, X, 0, X, X, X, 0, X, X, X};
/* By the count of cards of other suits, starting as far in as leaves the right number of zeros. */
static const uint8_t UNLESS_FLUSH[19] = {0, 0, 0, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X, X};
#undef X
static const uint8_t RANK_BIT_LOW[16] = {1, 2, 4, 8, 16, 32, 64, 128};
static const uint8_t RANK_BIT_HIGH[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16};

LANE_INLINE Words words_of(Lanes low_bytes, Lanes high_bytes) {
    const Words words = {zip_low8(low_bytes, high_bytes), zip_high8(low_bytes, high_bytes)};
    return words;
}

LANE_INLINE void order(Lanes *planes, int first, int second) {
    const Lanes smaller = min8(planes[first], planes[second]);
    planes[second] = max8(planes[first], planes[second]);
    planes[first] = smaller;
}

/* The shortest sorting networks for five, six and seven values. */
LANE_INLINE void sort_planes(Lanes *p, int size) {
    if (size == 5) {
        order(p, 0, 3), order(p, 1, 4), order(p, 0, 2), order(p, 1, 3), order(p, 0, 1);
        order(p, 2, 4), order(p, 1, 2), order(p, 3, 4), order(p, 2, 3);
    } else if (size == 6) {
        order(p, 0, 5), order(p, 1, 3), order(p, 2, 4), order(p, 1, 2), order(p, 3, 4);
        order(p, 0, 3), order(p, 2, 5), order(p, 0, 1), order(p, 2, 3), order(p, 4, 5);
        order(p, 1, 2), order(p, 3, 4);
    } else {
        order(p, 0, 6), order(p, 2, 3), order(p, 4, 5), order(p, 0, 2), order(p, 1, 4);
        order(p, 3, 6), order(p, 0, 1), order(p, 2, 5), order(p, 3, 4), order(p, 1, 2);
        order(p, 4, 6), order(p, 2, 3), order(p, 4, 5), order(p, 1, 2), order(p, 3, 4);
        order(p, 5, 6);
    }
}

LANE_INLINE Lanes ranks_of(Lanes ids) { return and_(shift_right16(ids, 2), splat(15)); }

/* The bitwise majority of five cards. A flush holds at least three of any five of its hand's
 * cards, so if there is one, the low two bits are its suit. */
LANE_INLINE Lanes likely_suit(const Lanes *ids) {
    const Lanes one_pair = or_(and_(ids[0], ids[1]), and_(ids[2], ids[3]));
    const Lanes each_pair = and_(or_(ids[0], ids[1]), or_(ids[2], ids[3]));
    return or_(and_(one_pair, each_pair), and_(ids[4], or_(one_pair, each_pair)));
}

/* The cards seen so far of one suit: their rank mask, and how many others there were. */
typedef struct {
    Lanes suit, mask_low, mask_high, others;
} SuitTally;

LANE_INLINE SuitTally empty_tally(Lanes suit) {
    const SuitTally tally = {suit, splat(0), splat(0), splat(0)};
    return tally;
}

LANE_INLINE SuitTally tally_card(SuitTally tally, Lanes id, Lanes rank) {
    const Lanes other = pick_by_nibble(load_table(UNLESS_SAME_SUIT), xor_(id, tally.suit));
    const Lanes rank_if_suited = or_(rank, other);
    tally.mask_low = or_(tally.mask_low, pick(load_table(RANK_BIT_LOW), rank_if_suited));
    tally.mask_high = or_(tally.mask_high, pick(load_table(RANK_BIT_HIGH), rank_if_suited));
    tally.others = sub8(tally.others, other);
    return tally;
}

/* The flush's place in the table, or a number past its end. */
LANE_INLINE Words flush_index(SuitTally tally, IndexedRanks table) {
    const int start = table.flushes_count ? 7 - table.size : 3;
    const Lanes no_flush = pick(load_table(UNLESS_FLUSH + start), tally.others);
    return words_of(tally.mask_low, or_(tally.mask_high, no_flush));
}

LANE_INLINE Lanes term_byte(const uint8_t *terms, const Lanes *ranks, int position) {
    return pick(load_table(terms + 16 * position), ranks[position]);
}

LANE_INLINE Words pattern_index(const Lanes *sorted_ranks, int size) {
    /* The first term is the rank itself, and the first two together fit a byte. */
    Words index = words_of(add8(sorted_ranks[0], term_byte(TERM_LOW_BYTES, sorted_ranks, 1)),
                           splat(0));
    UNROLLED for (int position = 2; position < size; position++) {
        const Words term = words_of(term_byte(TERM_LOW_BYTES, sorted_ranks, position),
                                    term_byte(TERM_HIGH_BYTES, sorted_ranks, position));
        index.low = add16(index.low, term.low);
        index.high = add16(index.high, term.high);
    }
    return index;
}

/* Flushes come first in the table, so the smaller index is the right one. */
LANE_INLINE void store_index(uint16_t *to, Words flush, Words pattern) {
    store(to, min16(flush.low, pattern.low));
    store(to + LANES / 2, min16(flush.high, pattern.high));
}

/* An eighth of a vector's lookups, so that callers can spread them among vector work. Plain loads
 * beat gathers on most CPUs; `volatile` stops the compiler extracting each index from a vector. */
LANE_INLINE void look_up_some(const uint16_t *table, const volatile uint16_t *indexes,
                              uint16_t *ranks, int part) {
    UNROLLED for (int i = part * LANES / 8; i < (part + 1) * LANES / 8; i++)
        ranks[i] = table[indexes[i]];
}
