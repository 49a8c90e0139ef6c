/* Validates and ranks rows of card ids, one row a lane. */
#pragma once

#include "hand_index.h"
#include "load_planes.h"

/* By hand size: interleaves two rows that lie end to end. */
static const uint8_t PAIR_UP_ROWS[3][16] = {
    {0, 5, 1, 6, 2, 7, 3, 8, 4, 9},
    {0, 6, 1, 7, 2, 8, 3, 9, 4, 10, 5, 11},
    {0, 7, 1, 8, 2, 9, 3, 10, 4, 11, 5, 12, 6, 13},
};

/* The next two rows in each group, interleaved. */
LANE_INLINE Lanes load_pairs(const uint8_t *rows, int size, int may_read_before) {
    const Lanes pair_up = load_table(PAIR_UP_ROWS[size - 5]);
#if LANES == 32
    /* One load will do, if it starts early enough for the first pair to end with its group. */
    const int early = 16 - 2 * size;
    if (may_read_before) return pick(load(rows - early), add8(pair_up, in_first_group(early)));
#endif
    (void)may_read_before;
    return pick(load_groups(rows, 2 * size), pair_up);
}

/* Transposes rows into planes. */
LANE_INLINE void load_planes(const uint8_t *rows, int size, Lanes *planes) {
    Lanes twos[8];
    UNROLLED for (int i = 0; i < 8; i++) twos[i] = load_pairs(rows + i * LANES / 8 * size, size, i);
    planes_from_twos(twos, planes);
}

/* Sorted ids are valid if they rise strictly and stay within the deck. */
LANE_INLINE int any_invalid(const Lanes *sorted_ids, int size, int lowest_id) {
    Lanes least_gap = sub8_to_zero(splat(52), sorted_ids[size - 1]);
    if (lowest_id) least_gap = min8(least_gap, sub8_to_zero(sorted_ids[0], splat(lowest_id - 1)));
    UNROLLED for (int i = 1; i < size; i++)
        least_gap = min8(least_gap, sub8(sorted_ids[i], sorted_ids[i - 1]));
    return any_zero(least_gap);
}

/* Writes a block's indexes, and meanwhile looks up the earlier ones that they replace. */
LANE_INLINE int index_block(const uint8_t *rows, int size, IndexedRanks table,
                            uint16_t *indexes, uint16_t *earlier_ranks) {
    Lanes ids[8];
    UNROLLED for (int line = 0; line < LANES * size; line += CACHE_LINE)
        PREFETCH((uintptr_t)rows + PREFETCH_DISTANCE + line);
    look_up_some(table.ranks, indexes, earlier_ranks, 0, 1);
    load_planes(rows, size, ids);
    look_up_some(table.ranks, indexes, earlier_ranks, 1, 1);
    look_up_some(table.ranks, indexes, earlier_ranks, 2, 1);
    sort_planes(ids, size);
    look_up_some(table.ranks, indexes, earlier_ranks, 3, 1);
    const int invalid = any_invalid(ids, size, table.lowest_id);
    IndexSums sums = empty_sums(likely_suit(ids));
    UNROLLED for (int i = size - 1; i >= 0; i--) {
        const Lanes rank = ranks_of(ids[i]);
        add_to_flush(&sums, ids[i], rank, table.flushes_count);
        add_to_pattern(&sums, rank, i);
        if (size - i <= 4) look_up_some(table.ranks, indexes, earlier_ranks, 3 + size - i, 1);
    }
    store_index(indexes, &sums);
    return !invalid;
}

/* Lookups run two blocks behind, so that they never wait for their indexes. */
LANE_INLINE size_t rank_rows_of_size(const uint8_t *rows, size_t blocks, int size,
                                     IndexedRanks table, uint16_t *ranks) {
    LINE_ALIGNED uint16_t indexes[2][LANES] = {{0}};
    uint16_t unused[LANES], *before_last = unused, *last = unused;
    size_t block = 0;
    for (; block < blocks; block++) {
        if (!index_block(rows + block * LANES * size, size, table, indexes[block % 2], before_last))
            break;
        before_last = last;
        last = ranks + block * LANES;
    }
    if (block == blocks) look_up_all(table.ranks, indexes[block % 2], before_last, 1);
    look_up_all(table.ranks, indexes[(block + 1) % 2], last, 1);
    return block;
}

LANE_TARGET static size_t rank_rows(const uint8_t *rows, size_t blocks,
                                    const IndexedRanks *table, uint16_t *ranks) {
    if (table->size == 5) return rank_rows_of_size(rows, blocks, 5, *table, ranks);
    if (table->size == 6) return rank_rows_of_size(rows, blocks, 6, *table, ranks);
    return rank_rows_of_size(rows, blocks, 7, *table, ranks);
}
