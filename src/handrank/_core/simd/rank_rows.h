/* Validates and ranks rows of card ids, one row a lane. */
#pragma once

#include "hand_index.h"

#define CACHE_LINE 64
#define PREFETCH_DISTANCE 1024

/* By hand size: interleaves two rows that lie end to end. */
static const uint8_t PAIR_UP_ROWS[3][16] = {
    {0, 5, 1, 6, 2, 7, 3, 8, 4, 9},
    {0, 6, 1, 7, 2, 8, 3, 9, 4, 10, 5, 11},
    {0, 7, 1, 8, 2, 9, 3, 10, 4, 11, 5, 12, 6, 13},
};

/* Transposes rows into planes. Rows go to the lanes that make `Words` come out in row order. */
LANE_INLINE void load_planes(const uint8_t *rows, int size, Lanes *planes) {
    Lanes twos[8], fours[8], eights[8];
    UNROLLED for (int i = 0; i < 8; i++) {
        const uint8_t *first = rows + (i / 4 * (LANES / 2) + i % 4 * 2) * size;
        twos[i] = pick(load_groups(first, 8 * size), load_table(PAIR_UP_ROWS[size - 5]));
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        fours[i] = zip_low16(twos[2 * i], twos[2 * i + 1]);
        fours[i + 4] = zip_high16(twos[2 * i], twos[2 * i + 1]);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        eights[2 * i] = zip_low32(fours[2 * i], fours[2 * i + 1]);
        eights[2 * i + 1] = zip_high32(fours[2 * i], fours[2 * i + 1]);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        const int first = i / 2 * 4 + i % 2;
        planes[2 * i] = zip_low64(eights[first], eights[first + 2]);
        planes[2 * i + 1] = zip_high64(eights[first], eights[first + 2]);
    }
}

/* Sorted ids are valid if they rise strictly and stay within the deck. */
LANE_INLINE int any_invalid(const Lanes *sorted_ids, int size, int lowest_id) {
    Lanes least_gap = sub8_to_zero(splat(52), sorted_ids[size - 1]);
    least_gap = min8(least_gap, sub8_to_zero(add8(sorted_ids[0], splat(1)), splat(lowest_id)));
    UNROLLED for (int i = 1; i < size; i++)
        least_gap = min8(least_gap, sub8(sorted_ids[i], sorted_ids[i - 1]));
    return any_zero(least_gap);
}

/* Writes a block's indexes, and meanwhile looks up those of the block before. */
LANE_INLINE int index_block(const uint8_t *rows, int size, IndexedRanks table,
                            uint16_t *indexes, uint16_t *earlier_ranks) {
    Lanes ids[8], ranks[7];
    UNROLLED for (int line = 0; line < LANES * size; line += CACHE_LINE)
        PREFETCH((uintptr_t)rows + PREFETCH_DISTANCE + line);
    load_planes(rows, size, ids);
    look_up_some(table.ranks, indexes, earlier_ranks, 0);
    look_up_some(table.ranks, indexes, earlier_ranks, 1);
    sort_planes(ids, size);
    look_up_some(table.ranks, indexes, earlier_ranks, 2);
    const int invalid = any_invalid(ids, size, table.lowest_id);
    SuitTally tally = empty_tally(likely_suit(ids));
    UNROLLED for (int i = 0; i < size; i++) {
        ranks[i] = ranks_of(ids[i]);
        tally = tally_card(tally, ids[i], ranks[i]);
        if (i < 5) look_up_some(table.ranks, indexes, earlier_ranks, 3 + i);
    }
    store_index(indexes, flush_index(tally, table), pattern_index(ranks, size));
    return !invalid;
}

LANE_INLINE size_t rank_rows_of_size(const uint8_t *rows, size_t blocks, int size,
                                     IndexedRanks table, uint16_t *ranks) {
    uint16_t indexes[LANES] = {0}, unused[LANES];
    uint16_t *earlier_ranks = unused;
    for (size_t block = 0; block < blocks; block++) {
        if (!index_block(rows + block * LANES * size, size, table, indexes, earlier_ranks))
            return block;
        earlier_ranks = ranks + block * LANES;
    }
    for (int part = 0; part < 8; part++) look_up_some(table.ranks, indexes, earlier_ranks, part);
    return blocks;
}

LANE_TARGET static size_t rank_rows(const uint8_t *rows, size_t blocks,
                                    const IndexedRanks *table, uint16_t *ranks) {
    if (table->size == 5) return rank_rows_of_size(rows, blocks, 5, *table, ranks);
    if (table->size == 6) return rank_rows_of_size(rows, blocks, 6, *table, ranks);
    return rank_rows_of_size(rows, blocks, 7, *table, ranks);
}
