/* Deals random cards into planes, and finds who wins.
 *
 * These are plain loops for the compiler to vectorise. Each kernel's file includes them, to get
 * them in its own instruction set, so every kernel deals the same cards from the same seed.
 */
#pragma once

#define DECK_SIZE 52
#define NO_RANK 0xFFFF

/* Doty-Humphrey's SFC64, in independent streams. `words` is a multiple of RANDOM_STREAMS. */
LANE_INLINE void random_words(Random *RESTRICT random, uint64_t *RESTRICT to, size_t words) {
    for (size_t first = 0; first < words; first += RANDOM_STREAMS) {
        const uint64_t counter = random->counter++;
        NOT_UNROLLED for (size_t i = 0; i < RANDOM_STREAMS; i++) {
            const uint64_t b = random->b[i], c = random->c[i], word = random->a[i] + b + counter;
            random->a[i] = b ^ b >> 11;
            random->b[i] = c + (c << 3);
            random->c[i] = (c << 24 | c >> 40) + word;
            to[first + i] = word;
        }
    }
}

LANE_TARGET static void fill_words(Random *random, uint64_t *to, size_t words) {
    random_words(random, to, words);
}

typedef union {
    uint64_t words[PLANE / 4];
    uint16_t lanes[PLANE];
} RandomPlane;

/* Lemire's multiply-and-reject: a product whose low half is under this would favour its result. */
LANE_INLINE uint16_t least_fair(uint16_t bound) { return (uint16_t)(0x10000u % bound); }
LANE_INLINE uint16_t high_half(uint16_t a, uint16_t b) { return (uint16_t)((uint32_t)a * b >> 16); }
LANE_INLINE uint16_t low_half(uint16_t a, uint16_t b) { return (uint16_t)((uint32_t)a * b); }

LANE_TARGET static void draw_numbers(Random *random, uint16_t bound, uint16_t *RESTRICT to,
                                     size_t count) {
    const uint16_t least = least_fair(bound);
    RandomPlane bits;
    count = (count + 31) / 32 * 32;
    random_words(random, bits.words, count / 4);
    for (size_t lane = 0; lane < count; lane++) {
        const uint16_t number = high_half(bits.lanes[lane], bound);
        to[lane] = low_half(bits.lanes[lane], bound) < least ? bound : number;
    }
}

/* Rejection is so rare here that redrawing the whole plane beats a branch for each lane. */
LANE_INLINE void draw_places(Random *random, uint16_t bound, Plane *RESTRICT plane) {
    RandomPlane bits;
    uint16_t lowest;
    do {
        random_words(random, bits.words, PLANE / 4);
        lowest = 0xFFFF;
        for (size_t lane = 0; lane < PLANE; lane++) {
            const uint16_t low = low_half(bits.lanes[lane], bound);
            plane->ids[lane] = (int8_t)high_half(bits.lanes[lane], bound);
            lowest = low < lowest ? low : lowest;
        }
    } while (lowest < least_fair(bound));
}

/* Turns places in a deck that lacks a card into places in the deck that has it. */
LANE_APART void skip_over(Plane *RESTRICT places, const Plane *RESTRICT taken) {
    for (size_t lane = 0; lane < PLANE; lane++) {
        const int8_t place = places->ids[lane];
        places->ids[lane] = (int8_t)(place + 1 - (place < taken->ids[lane]));
    }
}

LANE_APART void order_planes(Plane *RESTRICT low, Plane *RESTRICT high) {
    for (size_t lane = 0; lane < PLANE; lane++) {
        const uint8_t first = (uint8_t)low->ids[lane], second = (uint8_t)high->ids[lane];
        low->ids[lane] = (int8_t)(first < second ? first : second);
        high->ids[lane] = (int8_t)(first < second ? second : first);
    }
}

/* Draws each card as a place in a shrinking deck, then puts back what was taken before. */
LANE_TARGET static void deal_planes(Random *random, Plane *taken, int in_order, int taken_count,
                                    Plane *const *dealt, int dealt_count) {
    for (int i = in_order; i < taken_count; i++)
        for (int place = i; place > 0; place--) order_planes(&taken[place - 1], &taken[place]);
    for (int i = 0; i < dealt_count; i++)
        draw_places(random, (uint16_t)(DECK_SIZE - taken_count - i), dealt[i]);
    for (int i = dealt_count - 1; i >= 0; i--) {
        for (int earlier = i - 1; earlier >= 0; earlier--) skip_over(dealt[i], dealt[earlier]);
        for (int other = 0; other < taken_count; other++) skip_over(dealt[i], &taken[other]);
    }
}

LANE_TARGET static void unpack_cards(const uint64_t *RESTRICT words, Plane *RESTRICT planes) {
    const uint8_t *bytes = (const uint8_t *)words;
    for (size_t lane = 0; lane < PLANE; lane++)
        UNROLLED for (size_t card = 0; card < 8; card++)
            planes[card].ids[lane] = (int8_t)bytes[8 * lane + card];
}

LANE_TARGET static void find_winners(const uint16_t *RESTRICT ranks, int players,
                                     uint16_t *RESTRICT winners) {
    uint16_t best[PLANE];
    for (size_t lane = 0; lane < PLANE; lane++) best[lane] = NO_RANK - 1, winners[lane] = 0;
    for (int player = 0; player < players; player++) {
        const uint16_t *own = ranks + player * PLANE;
        for (size_t lane = 0; lane < PLANE; lane++)
            best[lane] = own[lane] < best[lane] ? own[lane] : best[lane];
    }
    for (int player = 0; player < players; player++) {
        const uint16_t *own = ranks + player * PLANE, bit = (uint16_t)(1 << player);
        for (size_t lane = 0; lane < PLANE; lane++)
            winners[lane] |= own[lane] == best[lane] ? bit : 0;
    }
}

#define DEALER {fill_words, draw_numbers, deal_planes, unpack_cards, find_winners}
