/* Ranks hands that were dealt straight into planes, and so need no transposing or checking. */
#pragma once

#include "hand_index.h"

/* As look_up_some, but for indexes of consecutive lanes, which `Words` has interleaved. */
LANE_INLINE void look_up_lanes(const uint16_t *table, const volatile uint16_t *indexes,
                               uint16_t *ranks, int part) {
    UNROLLED for (int lane = part * LANES / 8; lane < (part + 1) * LANES / 8; lane++)
        ranks[lane] = table[indexes[lane % 16 / 8 * (LANES / 2) + lane / 16 * 8 + lane % 8]];
}

LANE_INLINE void rank_planes_of_size(const uint8_t *const *planes, size_t count, int size,
                                     IndexedRanks table, uint16_t *ranks) {
    uint16_t indexes[LANES] = {0}, unused[LANES];
    uint16_t *earlier_ranks = unused;
    for (size_t first = 0; first < count; first += LANES) {
        Lanes ids[7], card_ranks[7];
        UNROLLED for (int i = 0; i < size; i++) ids[i] = load(planes[i] + first);
        SuitTally tally = empty_tally(likely_suit(ids));
        UNROLLED for (int i = 0; i < size; i++) {
            card_ranks[i] = ranks_of(ids[i]);
            tally = tally_card(tally, ids[i], card_ranks[i]);
            if (i < 5) look_up_lanes(table.ranks, indexes, earlier_ranks, i);
        }
        const Words flush = flush_index(tally, table);
        look_up_lanes(table.ranks, indexes, earlier_ranks, 5);
        sort_planes(card_ranks, size);
        look_up_lanes(table.ranks, indexes, earlier_ranks, 6);
        const Words pattern = pattern_index(card_ranks, size);
        look_up_lanes(table.ranks, indexes, earlier_ranks, 7);
        store_index(indexes, flush, pattern);
        earlier_ranks = ranks + first;
    }
    UNROLLED for (int part = 0; part < 8; part++)
        look_up_lanes(table.ranks, indexes, earlier_ranks, part);
}

LANE_TARGET static void rank_planes(const uint8_t *const *planes, size_t count,
                                    const IndexedRanks *table, uint16_t *ranks) {
    if (table->size == 5) rank_planes_of_size(planes, count, 5, *table, ranks);
    if (table->size == 6) rank_planes_of_size(planes, count, 6, *table, ranks);
    if (table->size == 7) rank_planes_of_size(planes, count, 7, *table, ranks);
}
