# Each player's exact chances of the categories, for two two-card ranges before the flop.
#
# The opponent's cards matter only in that they cannot be on the board. The opposing weight that a
# board leaves is all of it, less the combos that hold each of its cards, plus those that hold two.
# So the boards are walked once for each pair of a player's ranks, whatever the other range holds.
#
# They are walked by their ranks, as if there were no flushes. Then, for each way that the player's
# cards lie in a suit, the boards that make a flush are moved to its category. Each multiset of
# ranks is looked up once, for the weight that stays with it.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from handrank._cards.encoding cimport (
    CARD_BIT, DECK_SIZE, RANK_COUNT, RANK_KEY, SUIT_COUNT, CardSet, key_of_ranks,
    ranks_in_suit,
)
from handrank._cards.tables cimport BOARD_SLOTS, Lookup, Ranking, look_up_plain, slot_of
from handrank._equity.deals.deal cimport Combo, Seat
from handrank._equity.deals.multisets cimport Multisets, list_multisets
from handrank._equity.deals.tally cimport MAX_CATEGORIES
from handrank._equity.engines.exact.board_walk cimport count_by_rank

cdef enum:
    BOARD = 5
    NO_SUIT = SUIT_COUNT
    # Cards of one kind are alike to a walk: first each rank in its suit, then each rank outside it.
    KINDS = 2 * RANK_COUNT
    LANES = 16  # Sums are spread over so many copies, so that one need not wait for the last.
    PATTERNS = 4  # whether the higher card is of the suit, and whether the lower is

cdef struct Step:
    int player, high, low

# The weight of some matchups: in all, and by the kinds of the opponent's cards, the lesser first.
cdef struct Opposing:
    double total
    double by_kinds[KINDS][KINDS]

cdef struct CategoryWalk:
    # Set once.
    Lookup hands, boards  # the five-card hash numbers the boards
    const uint8_t* category_of
    CardSet gone
    Multisets run_outs
    # A step's weight: without a flush, by the slot of the board's ranks; with one, by category.
    double plain[BOARD_SLOTS]
    double flushes[LANES][MAX_CATEGORIES]
    # Set for each walk.
    bint flushes_only
    double available[KINDS]
    double holding_both[KINDS][KINDS]  # the mean weight that holds two given cards of these kinds

# The cards that are dealt so far, the player's among them.
cdef struct Dealt:
    uint64_t key  # of the board alone
    unsigned int suited
    int to_come, kind, copies  # The last card's kind has come `copies` times.
    double ways, weight_left


cdef inline void start_categories(
    CategoryWalk* walk, const Ranking* ranking, const uint8_t* category_of, CardSet gone
) noexcept nogil:
    cdef int available[RANK_COUNT]
    walk.hands, walk.boards = ranking.direct[7], ranking.direct[5]
    walk.category_of, walk.gone = category_of, gone
    count_by_rank(available, gone)
    list_multisets(&walk.run_outs, available, BOARD)


cdef inline double tally_categories(
    CategoryWalk* walk, const Seat* seats, Step step, double* categories
) noexcept nogil:
    """Add the categories of a step's combos, and return their matchups' weight."""
    cdef Opposing by_pattern[PATTERNS]
    cdef CardSet gone = walk.gone
    cdef int suit, other, pattern
    memset(walk.plain, 0, sizeof(walk.plain))
    memset(walk.flushes, 0, sizeof(walk.flushes))
    memset(by_pattern, 0, sizeof(Opposing))
    sum_matchups(by_pattern, seats, step, NO_SUIT)
    cdef double weight = by_pattern[0].total
    walk_boards(walk, by_pattern, step, NO_SUIT, 0)
    for suit in range(SUIT_COUNT):
        other = 0
        while ranks_in_suit(gone, other) != ranks_in_suit(gone, suit):
            other += 1
        if other < suit:  # Suits that lack the same cards share a walk.
            continue
        memset(by_pattern, 0, sizeof(by_pattern))
        for other in range(suit, SUIT_COUNT):
            if ranks_in_suit(gone, other) == ranks_in_suit(gone, suit):
                sum_matchups(by_pattern, seats, step, other)
        for pattern in range(PATTERNS):
            if by_pattern[pattern].total:
                walk_boards(walk, &by_pattern[pattern], step, suit, pattern)
    add_categories(walk, step, categories)
    return weight


cdef inline void sum_matchups(
    Opposing* by_pattern, const Seat* seats, Step step, int suit
) noexcept nogil:
    """Sum a step's matchups, by how the player's cards lie in the suit."""
    cdef const Seat* own = &seats[step.player]
    cdef const Seat* others = &seats[1 - step.player]
    cdef const Combo* hand
    cdef const Combo* against
    cdef Opposing* opposing
    cdef int i, j, one, two
    for i in range(own.count):
        hand = &own.combos[i]
        if hand.ids[0] // SUIT_COUNT != step.high or hand.ids[1] // SUIT_COUNT != step.low:
            continue
        one, two = hand.ids[0] % SUIT_COUNT == suit, hand.ids[1] % SUIT_COUNT == suit
        opposing = &by_pattern[one + two * (1 + (step.high != step.low))]
        for j in range(others.count):
            against = &others.combos[j]
            if not hand.cards & against.cards:
                one, two = kind_of(against.ids[0], suit), kind_of(against.ids[1], suit)
                opposing.by_kinds[min(one, two)][max(one, two)] += hand.weight * against.weight
                opposing.total += hand.weight * against.weight


cdef inline int kind_of(unsigned int card, unsigned int suit) noexcept nogil:
    return card // SUIT_COUNT + RANK_COUNT * (card % SUIT_COUNT != suit)


cdef inline void walk_boards(
    CategoryWalk* walk, const Opposing* opposing, Step step, int suit, int pattern
) noexcept nogil:
    """Walk the boards that make a flush in the suit, or with no suit, all of them."""
    cdef double holding[KINDS]
    cdef double weight, pairs
    cdef int card, one, two
    memset(walk.available, 0, sizeof(walk.available))
    for card in range(DECK_SIZE):
        walk.available[kind_of(card, suit)] += not walk.gone & CARD_BIT[card]
    walk.available[step.high + RANK_COUNT * (not pattern & 1)] -= 1
    walk.available[step.low + RANK_COUNT * (not pattern & 2)] -= 1
    memset(holding, 0, sizeof(holding))
    memset(walk.holding_both, 0, sizeof(walk.holding_both))
    for one in range(KINDS):
        for two in range(one, KINDS):
            weight = opposing.by_kinds[one][two]
            if weight:
                holding[one] += weight / walk.available[one]
                holding[two] += weight / walk.available[two]
                pairs = walk.available[one] * (walk.available[two] - (one == two))
                walk.holding_both[one][two] = weight * (1 + (one == two)) / pairs
    walk.flushes_only = suit != NO_SUIT
    cdef unsigned int suited = (pattern & 1) << step.high | (pattern >> 1) << step.low
    cdef double sign = -1 if walk.flushes_only else 1  # A flush leaves its ranks' category.
    deal_card(walk, Dealt(0, suited, BOARD, 0, 0, sign, opposing.total), holding)


cdef inline void add_categories(
    const CategoryWalk* walk, Step step, double* categories
) noexcept nogil:
    """Give each multiset's weight to the category that its ranks make, and add the flushes."""
    cdef double sums[LANES][MAX_CATEGORIES]
    cdef uint64_t hole_key = key_of_ranks(step.high, step.low), key
    cdef double weight
    cdef int i, category
    memcpy(sums, walk.flushes, sizeof(sums))
    for i in range(walk.run_outs.count[BOARD]):
        key = walk.run_outs.of_size[BOARD][i].key
        weight = walk.plain[slot_of(&walk.boards, key)]
        if weight:  # The player's cards may leave too few of a rank.
            category = walk.category_of[look_up_plain(&walk.hands, key + hole_key)]
            sums[i % LANES][category] += weight
    for i in range(LANES):
        for category in range(MAX_CATEGORIES):
            categories[category] += sums[i][category]


cdef inline void deal_card(CategoryWalk* walk, Dealt dealt, const double* holding) noexcept nogil:
    """Deal two or more cards, in rising kinds.

    `holding` is, of the weight that is left, the mean part that holds a given card of each kind.
    """
    cdef double still_holding[KINDS]
    cdef Dealt more
    cdef int kind, other
    for kind in range(dealt.kind, RANK_COUNT if needs_suit(walk, &dealt) else KINDS):
        more = with_kind(walk, &dealt, kind, holding[kind])
        if not more.ways:
            continue
        if more.to_come == 1:
            deal_last_card(walk, &more, holding)
            continue
        for other in range(kind, KINDS):
            still_holding[other] = holding[other] - walk.holding_both[kind][other]
        deal_card(walk, more, still_holding)


cdef inline bint needs_suit(const CategoryWalk* walk, const Dealt* dealt) noexcept nogil:
    return walk.flushes_only and not walk.hands.flushes[dealt.suited]


cdef inline Dealt with_kind(
    const CategoryWalk* walk, const Dealt* dealt, int kind, double holding
) noexcept nogil:
    """Deal one more card. If none of its kind is left, there are no ways to."""
    cdef Dealt more = dealt[0]
    more.to_come, more.kind = dealt.to_come - 1, kind
    more.copies = dealt.copies + 1 if kind == dealt.kind else 1
    more.ways = dealt.ways * walk.available[kind]
    if more.copies > 1:
        more.ways = ways_with_another(walk, dealt)
    more.weight_left -= holding
    if kind < RANK_COUNT:
        more.key += RANK_KEY[kind]
        more.suited |= 1U << kind
    else:
        more.key += RANK_KEY[kind - RANK_COUNT]
    return more


cdef inline double ways_with_another(const CategoryWalk* walk, const Dealt* dealt) noexcept nogil:
    return dealt.ways * (walk.available[dealt.kind] - dealt.copies) / (dealt.copies + 1)


cdef inline void deal_last_card(
    CategoryWalk* walk, const Dealt* dealt, const double* holding
) noexcept nogil:
    """Count the boards that one more card completes. `holding` is as before the latest card."""
    cdef Lookup hands = walk.hands, boards = walk.boards
    cdef const double* both = walk.holding_both[dealt.kind]
    cdef double ways = dealt.ways, left = dealt.weight_left, offsuit_weight = 0, weight
    cdef Py_ssize_t kind, rank, latest = dealt.kind - RANK_COUNT
    cdef uint64_t key = dealt.key
    for kind in range(dealt.kind + 1, RANK_COUNT):
        weight = ways * walk.available[kind] * (left - holding[kind] + both[kind])
        walk.plain[slot_of(&boards, key + RANK_KEY[kind])] += weight
        walk.flushes[kind][walk.category_of[hands.flushes[dealt.suited | 1U << kind]]] -= weight
    if needs_suit(walk, dealt):
        return
    if latest >= 0:  # The latest card is not of the suit, so its kind may come again.
        kind = dealt.kind
        offsuit_weight = ways_with_another(walk, dealt) * (left - holding[kind] + both[kind])
        walk.plain[slot_of(&boards, key + RANK_KEY[latest])] += offsuit_weight
    for rank in range(max(latest + 1, 0), RANK_COUNT):
        kind = rank + RANK_COUNT
        weight = ways * walk.available[kind] * (left - holding[kind] + both[kind])
        walk.plain[slot_of(&boards, key + RANK_KEY[rank])] += weight
        offsuit_weight += weight
    if walk.flushes_only:
        walk.flushes[0][walk.category_of[hands.flushes[dealt.suited]]] -= offsuit_weight
