# Scores the boards for two pairs of hole ranks: without flushes, and then the correction that a
# suit makes, for each pattern of the four cards in or out of it.
#
# A correction adds what the flushes score when only they are compared, which depends on the suited
# hole cards alone and is shared by many ranks. It takes away what those boards scored before, which
# depends on their ranks alone. So each multiset of ranks is visited once, for all patterns.
#
# A full hand is one that beats every flush but a straight flush. It keeps its board, so what is
# taken away there is the loser's score, which the flush was given. Straight flushes come last.

from libc.stdint cimport int64_t, uint16_t, uint64_t
from libc.string cimport memset

from handrank._cards.encoding cimport (
    ALL_RANKS, RANK_COUNT, RANK_KEY, RANK_PAIRS, SUIT_COUNT, CardSet, Hand, bits_in, key_of_ranks,
    ranks_in_suit,
)
from handrank._cards.tables cimport Lookup, look_up_plain
from handrank._equity.engines.exact.board_walk cimport count_by_rank
from handrank._ranges.store.hand_bits cimport WAYS, lowest_bit
from handrank._support.assertions cimport assert_that

cdef enum:
    BOARD = 5
    PATTERNS = 16
    HOLDING_PATTERNS = 4  # of one player's two cards
    # A score counts boards: those that the first ranks win, plus this times those of the second.
    SECOND_WINS = 1 << 24
    OFFSUIT_COUNTS = 3  # A board that makes a flush has 0, 1 or 2 cards of other suits.
    BEST_ORDINARY_FLUSH = 0b1111010000000  # AKQJ9
    MAX_DRAWS = 4368  # the multisets of five of twelve ranks
    MAX_STRAIGHT_FLUSHES = 64
    NO_CARDS = RANK_PAIRS

cdef struct Ranks:
    int high, low

# The boards that hold the cards `shown`, and no others of those `gone`.
cdef struct Boards:
    Hand shown
    CardSet gone
    int to_come

cdef struct Scores:
    double plain
    bint needed[SUIT_COUNT][PATTERNS]
    double corrections[SUIT_COUNT][PATTERNS]

# A sum over some draws: by how many of their cards are outside a suit, for each suit.
cdef struct BySuit:
    double of[OFFSUIT_COUNTS][SUIT_COUNT]

# A multiset of ranks, and the ways to draw it.
cdef struct Draw:
    uint64_t key
    double ways
    BySuit by_suit

# The suited ranks to draw that give a holding a straight flush, short of a flush on the board.
cdef struct StraightFlushes:
    bint known
    int count
    uint16_t drawn[MAX_STRAIGHT_FLUSHES]

# What all ranks share about a suit, by the players' cards of it. It starts as zeros.
cdef struct KnownFlushes:
    int64_t scores[RANK_PAIRS + 1][RANK_PAIRS + 1]  # plus 1
    StraightFlushes straight[RANK_PAIRS + 1]

cdef struct Walk:
    Lookup hands  # Set once.
    Boards boards
    Ranks ranks[2]
    uint64_t keys[2]  # of each player's cards and those shown
    unsigned int hole_ranks
    int available[RANK_COUNT]
    # The ways to draw so many of a rank, by whether a player holds the suit's own card.
    BySuit copies[RANK_COUNT][SUIT_COUNT + 1][2]
    int counts[BOARD + 1]
    Draw draws[BOARD + 1][MAX_DRAWS]  # of the other ranks, by size

# One pattern in one suit. The cards are masks of ranks.
cdef struct Suit:
    const uint16_t* flushes
    unsigned int holes[2]
    unsigned int shown, left
    int offsuit_cards


cdef inline void score_boards(
    Walk* walk, const Boards* boards, Ranks one, Ranks other, KnownFlushes* known, Scores* scores
) noexcept nogil:
    """Add these boards' score without flushes, and their corrections for the patterns needed."""
    cdef BySuit taken[PATTERNS]
    cdef double found[SUIT_COUNT][PATTERNS]
    cdef bint is_found[SUIT_COUNT][PATTERNS]
    cdef int suit, alike, pattern
    start_walk(walk, boards, one, other)
    list_draws(walk)
    scores.plain += sum_boards(walk, walk.hole_ranks, 0, boards.to_come, taken)
    memset(is_found, 0, sizeof(is_found))
    for suit in range(SUIT_COUNT):
        alike = 0
        while not are_alike(boards, alike, suit):
            alike += 1
        for pattern in range(PATTERNS):
            if not scores.needed[suit][pattern]:
                continue
            if not is_found[alike][pattern]:
                found[alike][pattern] = correction_for(walk, alike, pattern, taken, &known[alike])
                is_found[alike][pattern] = True
            scores.corrections[suit][pattern] += found[alike][pattern]


cdef inline bint are_alike(const Boards* boards, int suit, int other) noexcept nogil:
    return (
        ranks_in_suit(boards.gone, suit) == ranks_in_suit(boards.gone, other)
        and ranks_in_suit(boards.shown.cards, suit) == ranks_in_suit(boards.shown.cards, other)
    )


cdef inline void start_walk(
    Walk* walk, const Boards* boards, Ranks one, Ranks other
) noexcept nogil:
    cdef int player, rank, held
    cdef Ranks ranks
    walk.boards, walk.ranks[0], walk.ranks[1], walk.hole_ranks = boards[0], one, other, 0
    count_by_rank(walk.available, boards.gone)
    for player in range(2):
        ranks = walk.ranks[player]
        walk.keys[player] = boards.shown.key + key_of_ranks(ranks.high, ranks.low)
        walk.hole_ranks |= 1 << ranks.high | 1 << ranks.low
        walk.available[ranks.high] -= 1
        walk.available[ranks.low] -= 1
    for rank in range(RANK_COUNT):
        for held in range(1 + (walk.hole_ranks >> rank & 1)):
            count_copies(walk, rank, held)


cdef inline void count_copies(Walk* walk, int rank, bint held) noexcept nogil:
    """A draw from one rank is all offsuit, or has the suit's own card as well."""
    cdef int suit, suited, offsuit, count
    for count in range(SUIT_COUNT + 1):
        memset(&walk.copies[rank][count][held], 0, sizeof(BySuit))
    for suit in range(SUIT_COUNT):
        suited = not (held or ranks_in_suit(walk.boards.gone, suit) >> rank & 1)
        offsuit = max(walk.available[rank] - suited, 0)
        for count in range(OFFSUIT_COUNTS):
            walk.copies[rank][count][held].of[count][suit] = WAYS[offsuit][count]
            walk.copies[rank][count + 1][held].of[count][suit] = WAYS[offsuit][count] * suited


cdef inline void join(
    BySuit* joined, const BySuit* one, const BySuit* other, bint add
) noexcept nogil:
    """Write or add the sums over each draw of the one with each of the other."""
    cdef BySuit a = one[0], b = other[0]
    cdef int offsuit, part, suit
    cdef double total
    for offsuit in range(OFFSUIT_COUNTS):
        for suit in range(SUIT_COUNT):
            total = a.of[0][suit] * b.of[offsuit][suit]
            for part in range(1, offsuit + 1):
                total += a.of[part][suit] * b.of[offsuit - part][suit]
            joined.of[offsuit][suit] = total + joined.of[offsuit][suit] if add else total


cdef inline void list_draws(Walk* walk) noexcept nogil:
    """List the multisets of the ranks that neither player holds."""
    cdef int rank, size, count, i
    cdef BySuit copies
    cdef uint64_t key
    cdef double ways
    cdef const Draw* shorter
    cdef Draw* draw = walk.draws[0]
    memset(walk.counts, 0, sizeof(walk.counts))
    walk.counts[0], draw.key, draw.ways = 1, 0, 1
    draw.by_suit = walk.copies[0][0][False]
    for rank in range(RANK_COUNT):
        if walk.hole_ranks >> rank & 1:
            continue
        # Longest first, so that the shorter lists do not yet hold this rank.
        for size in range(walk.boards.to_come, 0, -1):
            for count in range(1, min(walk.available[rank], size) + 1):
                shorter, draw = walk.draws[size - count], &walk.draws[size][walk.counts[size]]
                key, ways = <uint64_t>RANK_KEY[rank] * count, WAYS[walk.available[rank]][count]
                copies = walk.copies[rank][count][False]
                for i in range(walk.counts[size - count]):
                    draw[i].key, draw[i].ways = shorter[i].key + key, shorter[i].ways * ways
                    join(&draw[i].by_suit, &shorter[i].by_suit, &copies, False)
                walk.counts[size] += walk.counts[size - count]


cdef inline int score_of(int first, int second) noexcept nogil:
    return (first < second) + (second < first) * SECOND_WINS


cdef inline double sum_boards(
    const Walk* walk, unsigned int hole_ranks, uint64_t key, int to_come, BySuit* taken
) noexcept nogil:
    """Draw from these hole ranks and the other ranks, and return the score without flushes.

    Write what flushes take away, for each subset of these hole ranks that is held in the suit.
    """
    if not hole_ranks:
        return sum_other_ranks(walk, key, to_come, taken)
    cdef BySuit before[PATTERNS]
    cdef unsigned int higher = hole_ranks & (hole_ranks - 1)
    cdef int rank = lowest_bit(hole_ranks), subsets = 1 << bits_in(higher), count, held, i
    cdef double plain = 0
    memset(taken, 0, 2 * subsets * sizeof(BySuit))
    for count in range(min(walk.available[rank], to_come) + 1):
        plain += WAYS[walk.available[rank]][count] * sum_boards(
            walk, higher, key + <uint64_t>RANK_KEY[rank] * count, to_come - count, before
        )
        for held in range(2):
            for i in range(subsets):
                join(&taken[2 * i + held], &before[i], &walk.copies[rank][count][held], True)
    return plain


cdef inline double sum_other_ranks(
    const Walk* walk, uint64_t key, int to_come, BySuit* taken
) noexcept nogil:
    cdef Lookup hands = walk.hands
    cdef int ordinary = hands.flushes[BEST_ORDINARY_FLUSH], first, second, score, i, offsuit, suit
    cdef const Draw* draws = walk.draws[to_come]
    cdef double plain = 0
    cdef BySuit total
    memset(&total, 0, sizeof(total))
    for i in range(walk.counts[to_come]):
        first = look_up_plain(&hands, walk.keys[0] + key + draws[i].key)
        second = look_up_plain(&hands, walk.keys[1] + key + draws[i].key)
        score = score_of(first, second)
        plain += score * draws[i].ways
        score ^= (min(first, second) < ordinary) * (1 + SECOND_WINS)
        for offsuit in range(OFFSUIT_COUNTS):
            for suit in range(SUIT_COUNT):
                total.of[offsuit][suit] += score * draws[i].by_suit.of[offsuit][suit]
    taken[0] = total
    return plain


cdef inline double correction_for(
    const Walk* walk, int suit, int pattern, const BySuit* taken, KnownFlushes* known
) noexcept nogil:
    cdef Suit cards
    cdef int[2] in_suit = [pattern // HOLDING_PATTERNS, pattern % HOLDING_PATTERNS]
    cdef int offsuit[RANK_COUNT]
    cdef int player, rank, count, subset = 0
    for player in range(2):
        cards.holes[player] = (
            (in_suit[player] & 1) << walk.ranks[player].high
            | (in_suit[player] >> 1) << walk.ranks[player].low
        )
    cdef unsigned int holes = cards.holes[0] | cards.holes[1]
    cards.flushes, cards.shown = walk.hands.flushes, ranks_in_suit(walk.boards.shown.cards, suit)
    cards.left = ALL_RANKS & ~(ranks_in_suit(walk.boards.gone, suit) | holes)
    cards.offsuit_cards = 0
    for rank in reversed(range(RANK_COUNT)):
        offsuit[rank] = walk.available[rank] - (cards.left >> rank & 1)
        if offsuit[rank] < 0:  # No deal has this pattern.
            return 0
        cards.offsuit_cards += offsuit[rank]
        if walk.hole_ranks >> rank & 1:
            subset = subset << 1 | holes >> rank & 1
    cdef int leader = bits_in(in_suit[1]) > bits_in(in_suit[0]), to_come = walk.boards.to_come
    cdef int64_t* score = &known.scores[number_of(cards.holes[0])][number_of(cards.holes[1])]
    if not score[0]:
        score[0] = 1 + score_flushes(&cards, cards.shown, cards.left, to_come)
    cdef double correction = score[0] - 1
    for count in range(bits_in(cards.holes[leader] | cards.shown) + to_come - BOARD + 1):
        correction -= taken[subset].of[count][suit]
    if bits_in(in_suit[0]) != bits_in(in_suit[1]):  # Otherwise no flush meets a full hand.
        correction += (score_of(leader, not leader) - score_of(not leader, leader)) * (
            count_full_hands_beaten(walk, &cards, leader, offsuit, known)
        )
    return correction


cdef inline int number_of(unsigned int holes) noexcept nogil:
    """Number a player's cards of a suit as a pair of ranks, with a lone card's rank twice."""
    if not holes:
        return NO_CARDS
    cdef int high = lowest_bit(holes & (holes - 1) or holes)
    return high * (high + 1) // 2 + lowest_bit(holes)


cdef inline int64_t score_flushes(
    const Suit* cards, unsigned int board, unsigned int left, int to_come
) noexcept nogil:
    """Compare only flushes, on the boards that go on from these suited cards with those `left`."""
    cdef int64_t total = WAYS[cards.offsuit_cards][to_come] * compare_flushes(cards, board)
    cdef unsigned int card
    while left:
        card = left & (~left + 1)
        left ^= card
        if to_come == 1:
            total += compare_flushes(cards, board | card)
        else:
            total += score_flushes(cards, board | card, left, to_come - 1)
    return total


cdef inline int64_t compare_flushes(const Suit* cards, unsigned int board) noexcept nogil:
    # No flush is a rank of 0, which wraps round to the worst.
    return score_of(
        <uint16_t>(cards.flushes[board | cards.holes[0]] - 1),
        <uint16_t>(cards.flushes[board | cards.holes[1]] - 1),
    )


cdef inline double count_full_hands_beaten(
    const Walk* walk, const Suit* cards, int player, int* offsuit, KnownFlushes* known
) noexcept nogil:
    """Count the boards on which this player has a straight flush, and the other a full hand."""
    cdef StraightFlushes* straight = &known.straight[number_of(cards.holes[player])]
    cdef unsigned int drawn, opposing = cards.holes[not player]
    cdef int total = 0, to_come, i
    cdef uint64_t key
    if not straight.known:
        straight.known = True
        find_straight_flushes(
            straight, cards.flushes, cards.holes[player] | cards.shown, 0, cards.left | opposing,
            min(walk.boards.to_come, BOARD - 1 - bits_in(cards.shown)),
        )
    for i in range(straight.count):
        drawn, key, to_come = straight.drawn[i], walk.keys[not player], walk.boards.to_come
        if drawn & opposing:
            continue
        while drawn:
            key, to_come = key + RANK_KEY[lowest_bit(drawn)], to_come - 1
            drawn &= drawn - 1
        total += count_full_hands(&walk.hands, key, offsuit, to_come)
    return total


cdef inline void find_straight_flushes(
    StraightFlushes* found, const uint16_t* flushes, unsigned int held, unsigned int drawn,
    unsigned int left, int to_come,
) noexcept nogil:
    cdef unsigned int card
    if 0 < flushes[held | drawn] < flushes[BEST_ORDINARY_FLUSH]:
        assert_that(found.count < MAX_STRAIGHT_FLUSHES)
        found.drawn[found.count] = drawn
        found.count += 1
    while left and to_come:
        card = left & (~left + 1)
        left ^= card
        find_straight_flushes(found, flushes, held, drawn | card, left, to_come - 1)


cdef inline int count_full_hands(
    const Lookup* hands, uint64_t key, int* available, int to_come
) noexcept nogil:
    """Count the draws from the available cards that make a full hand of the key."""
    cdef int total = 0, rank
    if not to_come:
        return look_up_plain(hands, key) < hands.flushes[BEST_ORDINARY_FLUSH]
    for rank in range(RANK_COUNT):
        if available[rank]:
            available[rank] -= 1
            total += (available[rank] + 1) * count_full_hands(
                hands, key + RANK_KEY[rank], available, to_come - 1
            )
            available[rank] += 1
    return total // to_come
