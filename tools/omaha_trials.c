/* The inner loop of make_omaha_orders.py, which compiles it: plays deals and tallies winnings.
 *
 * One board and one set of opponents serve every hand that can be made from a pool of the cards
 * left over. Each such hand meets a fair deal, card removal included.
 */
#include <stdint.h>
#include <string.h>

enum { DECK = 52, RANKS = 13, BOARD = 5, MAX_CARDS = 6, MAX_POOL = 17, MAX_HANDS = 12376 };
enum { DEALS_PER_BOARD = 4, NO_HAND = 0xFFFF, PREFETCH = 24 };
/* How two hole cards fare against the opponents. A hand has the flags of all its pairs. */
enum { TIES_HIGH = 1, WINS_HIGH = 2, TIES_LOW = 4, WINS_LOW = 8, FLAGS = 4 };

typedef uint16_t FiveRanks[RANKS][RANKS][RANKS][RANKS][RANKS]; /* the least is the best */
typedef uint16_t Pairs[RANKS][RANKS];
typedef struct { int rank, holders; } Best;

static uint64_t state;
static uint32_t choose[DECK + 1][MAX_CARDS + 1];
static Pairs plain_pairs, flush_pairs, low_pairs;
static int flush_suit;

/* Deals cards[from] to cards[to - 1] from the rest, by SplitMix64. */
static void deal(uint8_t *cards, int from, int to) {
    for (int at = from; at < to; at++) {
        uint64_t z = state += 0x9E3779B97F4A7C15u;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
        z = (z ^ z >> 27) * 0x94D049BB133111EBu;
        int other = at + (int)((z >> 32) * (DECK - at) >> 32);
        uint8_t card = cards[other];
        cards[other] = cards[at];
        cards[at] = card;
    }
}

static void sort_cards(const uint8_t *cards, int count, uint8_t *sorted) {
    uint64_t mask = 0;
    for (int at = 0; at < count; at++) mask |= 1ull << cards[at];
    for (; mask; mask &= mask - 1) *sorted++ = __builtin_ctzll(mask);
}

static void improve(uint16_t *restrict pairs, const uint16_t *restrict with_three) {
    for (int at = 0; at < RANKS * RANKS; at++)
        pairs[at] = with_three[at] < pairs[at] ? with_three[at] : pairs[at];
}

static void rank_pairs(const uint8_t *board, FiveRanks plain, FiveRanks flush, FiveRanks low) {
    memset(plain_pairs, 0xFF, sizeof(Pairs));
    memset(flush_pairs, 0xFF, sizeof(Pairs));
    memset(low_pairs, 0xFF, sizeof(Pairs));
    flush_suit = -1;
    for (int i = 0; i < BOARD; i++)
        for (int j = 0; j < i; j++)
            for (int k = 0; k < j; k++) {
                int a = board[i], b = board[j], c = board[k];
                improve(*plain_pairs, *plain[a / 4][b / 4][c / 4]);
                if (low) improve(*low_pairs, *low[a / 4][b / 4][c / 4]);
                if (a % 4 == b % 4 && b % 4 == c % 4) {
                    flush_suit = a % 4;
                    improve(*flush_pairs, *flush[a / 4][b / 4][c / 4]);
                }
            }
}

static int least(int a, int b) { return a < b ? a : b; }

static int high_of(int a, int b) {
    int suited = (a % 4 == flush_suit) & (b % 4 == flush_suit);
    return least(plain_pairs[a / 4][b / 4], flush_pairs[a / 4][b / 4] | (suited ? 0 : NO_HAND));
}

static void show(Best *best, int rank) {
    best->holders = rank < best->rank ? 1 : best->holders + (rank == best->rank);
    best->rank = least(rank, best->rank);
}

/* Returns the pot. The first opponent always plays, and the others if their hands are good. */
static int play_opponents(const uint8_t *cards, int opponents, int size, const uint8_t *good,
                          Best *high, Best *low) {
    int pot = 1;
    for (int seat = 0; seat < opponents; seat++) {
        uint8_t hand[MAX_CARDS];
        uint32_t index = 0;
        sort_cards(cards + seat * size, size, hand);
        for (int at = 0; at < size; at++) index += choose[hand[at]][at + 1];
        if (seat && !(good[index / 8] >> index % 8 & 1)) continue;
        int own_high = NO_HAND, own_low = NO_HAND;
        for (int i = 0; i < size; i++)
            for (int j = 0; j < i; j++) {
                own_high = least(own_high, high_of(hand[i], hand[j]));
                own_low = least(own_low, low_pairs[hand[i] / 4][hand[j] / 4]);
            }
        show(high, own_high);
        show(low, own_low);
        pot++;
    }
    return pot;
}

static float share_of(int flags, Best high, Best low) {
    float of_high = flags & WINS_HIGH ? 1 : flags & TIES_HIGH ? 1.f / (high.holders + 1) : 0;
    float of_low = flags & WINS_LOW ? 1 : flags & TIES_LOW ? 1.f / (low.holders + 1) : 0;
    return low.rank == NO_HAND && !(flags & WINS_LOW) ? of_high : (of_high + of_low) / 2;
}

/* Adds to the winnings of every hand in the pool. Hands grow by a card at a time, in
 * colexicographic order, where those that lie below a given card come first. */
static void pay_pool(const uint8_t *pool, int count, int size, Best high, Best low, int pot,
                     float *winnings) {
    static uint32_t members[MAX_CARDS + 1][MAX_HANDS], flags[MAX_CARDS + 1][MAX_HANDS];
    static uint32_t indexes[MAX_CARDS + 1][MAX_HANDS], paid[MAX_HANDS + PREFETCH];
    uint32_t partners[MAX_POOL][FLAGS] = {{0}};
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++) {
            int own_high = high_of(pool[i], pool[j]), own_low = low_pairs[pool[i] / 4][pool[j] / 4];
            partners[i][0] |= (own_high == high.rank) << j;
            partners[i][1] |= (own_high < high.rank) << j;
            partners[i][2] |= ((own_low == low.rank) & (own_low != NO_HAND)) << j;
            partners[i][3] |= (own_low < low.rank) << j;
        }
    for (int k = 1; k <= size; k++)
        for (int top = k - 1; top < count - (size - k); top++) {
            int start = choose[top][k], below = choose[top][k - 1];
            uint32_t step = choose[pool[top]][k], *with = partners[top];
#pragma GCC ivdep
            for (int at = 0; at < below; at++) {
                uint32_t held = members[k - 1][at];
                members[k][start + at] = held | 1 << top;
                indexes[k][start + at] = indexes[k - 1][at] + step;
                flags[k][start + at] = flags[k - 1][at] | (held & with[0] ? TIES_HIGH : 0)
                    | (held & with[1] ? WINS_HIGH : 0) | (held & with[2] ? TIES_LOW : 0)
                    | (held & with[3] ? WINS_LOW : 0);
            }
        }
    float chips[1 << FLAGS];
    for (int each = 0; each < 1 << FLAGS; each++) chips[each] = pot * share_of(each, high, low);
    int winners = 0, hands = choose[count][size];
    for (int at = 0; at < hands; at++) {
        paid[winners] = indexes[size][at] << FLAGS | flags[size][at];
        winners += flags[size][at] != 0;
    }
    for (int at = 0; at < winners; at++) {
        __builtin_prefetch(winnings + (paid[at + PREFETCH] >> FLAGS), 1);
        winnings[paid[at] >> FLAGS] += chips[paid[at] % (1 << FLAGS)];
    }
}

/* `good` has a bit and `winnings` a number for each hand. `low` is null in a high game. */
void play(uint64_t seed, int deals, int size, int opponents, int pool_size, FiveRanks plain,
          FiveRanks flush, FiveRanks low, const uint8_t *good, float *winnings) {
    uint8_t cards[DECK], pool[MAX_POOL];
    int dealt = BOARD + opponents * size;
    state = seed;
    for (int n = 0; n <= DECK; n++)
        for (int k = 0; k <= MAX_CARDS; k++)
            choose[n][k] = !k ? 1 : !n ? 0 : choose[n - 1][k - 1] + choose[n - 1][k];
    for (int card = 0; card < DECK; card++) cards[card] = card;
    for (int done = 0; done < deals; done++) {
        if (done % DEALS_PER_BOARD == 0) {
            deal(cards, 0, BOARD);
            rank_pairs(cards, plain, flush, low);
        }
        deal(cards, BOARD, dealt + pool_size);
        Best best_high = {NO_HAND, 0}, best_low = {NO_HAND, 0};
        int pot = play_opponents(cards + BOARD, opponents, size, good, &best_high, &best_low);
        sort_cards(cards + dealt, pool_size, pool);
        pay_pool(pool, pool_size, size, best_high, best_low, pot, winnings);
    }
}
