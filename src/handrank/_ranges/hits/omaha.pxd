# What an Omaha hand makes, draws to and blocks. docs/hits.md has the definitions.
#
# Exactly two hole cards play, so every two cards are classified once. A hand then has the best
# class of each kind that any of its pairs has, and the outs of them all.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from handrank._cards.encoding cimport DECK_SIZE, RANK_COUNT, SUIT_COUNT, Hand, bits_in, with_cards
from handrank._cards.tables cimport NO_RANK
from handrank._ranges.hits.shown cimport (
    FLOP, FOUR_OF_A_KIND, FULL_HOUSE, HIGH_CARD, RIVER, STRAIGHT, STRAIGHT_FLUSH,
    THREE_OF_A_KIND, Classes, Shown, bit, count_above, missing_above, straight_to
)
from handrank._ranges.store.hand_bits cimport CLUBS, count_bits, lowest_bit
from handrank._ranking.methods.omaha cimport best_flush, best_in_row, low_mask, omaha_low, row_of

# In the order of OMAHA_CLASSES, in sorter.pyx. Within each kind the best comes first.
cdef enum:
    ANY_STRAIGHT_FLUSH, QUADS, NUT_FULL_HOUSE, LOWER_FULL_HOUSE, NUT_FLUSH, SECOND_FLUSH
    LOWER_FLUSH, NUT_STRAIGHT, LOWER_STRAIGHT, TOP_SET, MIDDLE_SET, BOTTOM_SET, ANY_TRIPS
    TOP_TWO, TOP_AND_BOTTOM, BOTTOM_TWO, OVER_PAIR, PAIRS_TOP, POCKET_SECOND, PAIRS_SECOND
    LOWER_PAIR, NOTHING
    DRAWS_NUT_FLUSH, DRAWS_SECOND_FLUSH, DRAWS_LOWER_FLUSH
    BACKDOOR_NUT_FLUSH, BACKDOOR_LOWER_FLUSH
    NUT_LOW, SECOND_LOW, THIRD_LOW, WEAK_LOW, DRAWS_NUT_LOW, DRAWS_SECOND_LOW, DRAWS_WEAK_LOW
    BACKDOOR_LOW, NO_LOW_DRAW
    BLOCKS_FLUSH, BLOCKS_FLUSH_DRAW, BLOCKS_STRAIGHT
    DRAWS_BOTH, FOUR_OUTS, EIGHT_OUTS
    WRAPS  # the first of a class for each number of outs, from MIN_WRAP to MAX_WRAP

cdef enum:
    MIN_WRAP = 9
    MAX_WRAP = 20
    ALL_SUITS = 0xF

cdef struct Holding:
    Classes classes
    uint64_t outs  # the cards that would give it a straight, one bit a card id

# What two cards hold if their suits do not matter, by the higher rank and then the lower.
cdef struct ByRanks:
    Holding of[RANK_COUNT][RANK_COUNT]

cdef struct OmahaBoard:
    const Shown* shown
    Holding pairs[DECK_SIZE][DECK_SIZE]  # by the higher card id, then the lower
    # Cards, one bit an id: the best missing card of each suit with a flush or with a flush draw,
    # and those that make the best straight.
    uint64_t flush_card, flush_draw_cards, straight_cards


cdef inline Classes span(int first, int last) noexcept nogil:
    return bit(last + 1) - bit(first)


cdef inline Classes best_of(Classes classes, int first, int last) noexcept nogil:
    classes &= span(first, last)
    return classes & (~classes + 1)


cdef inline uint64_t cards_of_rank(int rank) noexcept nogil:
    return <uint64_t>ALL_SUITS << rank * SUIT_COUNT


cdef inline uint64_t cards_of_suit(int suit) noexcept nogil:
    return CLUBS << suit


cdef inline Holding with_pairs_of(
    const OmahaBoard* board, Holding holding, int card, const uint8_t* higher, int count
) noexcept nogil:
    """Add the pairs that a card makes with some cards of higher ids."""
    cdef int i
    for i in range(count):
        holding.classes |= board.pairs[higher[i]][card].classes
        holding.outs |= board.pairs[higher[i]][card].outs
    return holding


cdef inline Classes omaha_classes(
    const OmahaBoard* board, Holding pairs, uint64_t hand
) noexcept nogil:
    """The classes of a hand, given what all its pairs hold between them."""
    cdef Classes made = best_of(pairs.classes, ANY_STRAIGHT_FLUSH, NOTHING)
    cdef Classes found = made | best_of(pairs.classes, NUT_LOW, NO_LOW_DRAW)
    cdef int outs, suit
    cdef uint64_t held
    if made <= bit(LOWER_FLUSH):
        return found
    cdef Classes flush_draw = best_of(pairs.classes, DRAWS_NUT_FLUSH, DRAWS_LOWER_FLUSH)
    found |= flush_draw | best_of(pairs.classes, BACKDOOR_NUT_FLUSH, BACKDOOR_LOWER_FLUSH)
    if hand & board.flush_card:
        found |= bit(BLOCKS_FLUSH)
    if hand & board.flush_draw_cards:
        for suit in range(SUIT_COUNT):
            held = hand & cards_of_suit(suit)
            if held & board.flush_draw_cards and not held & (held - 1):
                found |= bit(BLOCKS_FLUSH_DRAW)
    if made <= bit(LOWER_STRAIGHT):
        return found
    held = hand & board.straight_cards
    if held & (held - 1):
        found |= bit(BLOCKS_STRAIGHT)
    outs = count_bits(pairs.outs & ~hand)
    if outs >= MIN_WRAP:
        found |= bit(WRAPS + min(outs, <int>MAX_WRAP) - MIN_WRAP)
    elif outs:
        found |= bit(FOUR_OUTS if outs <= 4 else EIGHT_OUTS)
    return found | bit(DRAWS_BOTH) if outs and flush_draw else found


cdef inline void prepare_omaha(OmahaBoard* board, const Shown* shown, bint split) noexcept nogil:
    """Classify every two ranks, give that to their cards, and then add what suited cards gain."""
    cdef ByRanks plain
    cdef int high, low, i, j
    board.shown = shown
    board.flush_card = board.flush_draw_cards = 0
    board.straight_cards = name_made_hands(shown, &plain)
    if shown.size < RIVER:
        add_straight_outs(shown, &plain)
    if split:
        add_low_classes(shown, &plain)
    for high in range(RANK_COUNT):
        for low in range(high + 1):
            for i in range(SUIT_COUNT):
                for j in range(SUIT_COUNT):
                    board.pairs[high * SUIT_COUNT + i][low * SUIT_COUNT + j] = plain.of[high][low]
    for i in range(SUIT_COUNT):
        if shown.of_suit[i] >= 3:
            add_flushes(board, i)
        elif shown.of_suit[i] and shown.size < RIVER:
            add_flush_draws(board, i)
    find_blockers(board)


cdef inline uint64_t name_made_hands(const Shown* shown, ByRanks* plain) noexcept nogil:
    """Start each two ranks with what they make. Return the cards that make the best straight."""
    cdef uint64_t key = with_cards(Hand(0, 0), shown.ids, shown.size).key, straight_cards = 0
    cdef const uint16_t* row = row_of(shown.ids, shown.size, key)
    cdef uint16_t ranks[RANK_COUNT][RANK_COUNT]
    cdef int best[STRAIGHT_FLUSH + 1]  # the best rank that anyone could have in each category
    cdef int high, low, rank, category, made
    cdef uint8_t ids[2]
    for category in range(STRAIGHT_FLUSH + 1):
        best[category] = NO_RANK
    for high in range(RANK_COUNT):
        for low in range(high + 1):
            ids[0], ids[1] = high * SUIT_COUNT, low * SUIT_COUNT
            rank = ranks[high][low] = best_in_row(row, ids, 2) if is_left(shown, high, low) else 0
            if rank:
                best[shown.category[rank]] = min(best[shown.category[rank]], rank)
    for high in range(RANK_COUNT):
        for low in range(high + 1):
            rank = ranks[high][low]
            category = shown.category[rank] if rank else HIGH_CARD
            made = made_by_ranks(shown, category, rank == best[category], high, low)
            plain.of[high][low] = Holding(bit(made), 0)
            if made == NUT_STRAIGHT:
                straight_cards |= cards_of_rank(high) | cards_of_rank(low)
    return straight_cards


cdef inline bint is_left(const Shown* shown, int high, int low) noexcept nogil:
    """Whether the board leaves a card of each rank, or two if the ranks are the same."""
    return max(shown.of_rank[high], shown.of_rank[low]) + (high == low) < SUIT_COUNT


cdef inline int better_in_suit(const Shown* shown, int card) noexcept nogil:
    """Count the higher cards of a card's suit that are not on the board."""
    return missing_above(shown.suited_ranks[card % SUIT_COUNT], card // SUIT_COUNT)


cdef inline int made_by_ranks(
    const Shown* shown, int category, bint is_best, int high, int low
) noexcept nogil:
    if category == FOUR_OF_A_KIND:
        return QUADS
    if category == FULL_HOUSE:
        return NUT_FULL_HOUSE if is_best else LOWER_FULL_HOUSE
    if category == STRAIGHT:
        return NUT_STRAIGHT if is_best else LOWER_STRAIGHT
    cdef int above = count_above(shown.ranks, high)
    if category == THREE_OF_A_KIND:
        if high != low:
            return ANY_TRIPS if shown.of_rank[high] == 2 or shown.of_rank[low] == 2 else NOTHING
        if not above:
            return TOP_SET
        return MIDDLE_SET if above + 1 < bits_in(shown.ranks) else BOTTOM_SET
    if high == low:
        return OVER_PAIR if not above else POCKET_SECOND if above == 1 else LOWER_PAIR
    if shown.of_rank[high] and shown.of_rank[low] and not shown.paired_ranks >> low:
        if above:
            return BOTTOM_TWO
        return TOP_TWO if count_above(shown.ranks, low) == 1 else TOP_AND_BOTTOM
    if not shown.of_rank[high]:
        if not shown.of_rank[low]:
            return NOTHING
        above = count_above(shown.ranks, low)
    return PAIRS_TOP if not above else PAIRS_SECOND if above == 1 else LOWER_PAIR


cdef inline void add_flushes(OmahaBoard* board, int suit) noexcept nogil:
    cdef const Shown* shown = board.shown
    cdef unsigned int held, on_board = shown.suited_ranks[suit]
    cdef int high, low, card, made
    for high in range(RANK_COUNT):
        card = high * SUIT_COUNT + suit
        for low in range(high):
            held = 1U << high | 1U << low
            if held & on_board:
                continue
            made = NUT_FLUSH + min(better_in_suit(shown, card), 2)
            if shown.category[best_flush(held, on_board)] == STRAIGHT_FLUSH:
                made = ANY_STRAIGHT_FLUSH
            board.pairs[card][low * SUIT_COUNT + suit].classes |= bit(made)


cdef inline void add_flush_draws(OmahaBoard* board, int suit) noexcept nogil:
    cdef const Shown* shown = board.shown
    cdef Classes draw = 0
    cdef int high, low, card
    for high in range(RANK_COUNT):
        card = high * SUIT_COUNT + suit
        if shown.of_suit[suit] == 2:
            draw = bit(DRAWS_NUT_FLUSH + min(better_in_suit(shown, card), 2))
        elif shown.size == FLOP:
            draw = bit(BACKDOOR_NUT_FLUSH + min(better_in_suit(shown, card), 1))
        for low in range(high):
            board.pairs[card][low * SUIT_COUNT + suit].classes |= draw


cdef inline void add_straight_outs(const Shown* shown, ByRanks* plain) noexcept nogil:
    cdef unsigned int run, higher, lower, missing
    cdef int top, high, low
    for top in range(3, RANK_COUNT):
        run = straight_to(top, 0)
        higher = run if bits_in(run & shown.ranks) >= 2 else 0
        while higher:
            high, higher = lowest_bit(higher), higher & (higher - 1)
            lower = run & ((1U << high) - 1)
            while lower:
                low, lower = lowest_bit(lower), lower & (lower - 1)
                missing = run & ~(1U << high | 1U << low | shown.ranks)
                if bits_in(missing) == 1:
                    plain.of[high][low].outs |= cards_of_rank(lowest_bit(missing))


cdef inline void add_low_classes(const Shown* shown, ByRanks* plain) noexcept nogil:
    cdef unsigned int on_board = low_mask(shown.ids, shown.size)
    cdef uint16_t lows[RANK_COUNT][RANK_COUNT]
    cdef int best[3]  # the three best lows that anyone could have
    cdef int high, low, place, rank, found
    cdef uint8_t ids[2]
    for high in range(RANK_COUNT):
        for low in range(high + 1):
            ids[0], ids[1] = high * SUIT_COUNT, low * SUIT_COUNT
            lows[high][low] = omaha_low(low_mask(ids, 2), on_board)
    for place in range(3):
        best[place] = NO_RANK
        for high in range(RANK_COUNT):
            for low in range(high):
                rank = lows[high][low]
                if rank < best[place] and (not place or rank > best[place - 1]):
                    best[place] = rank
    for high in range(RANK_COUNT):
        for low in range(high + 1):
            rank = lows[high][low]
            if rank == NO_RANK:
                found = low_draw_of_pair(shown, on_board, high * SUIT_COUNT, low * SUIT_COUNT)
            else:
                found = NUT_LOW + (rank > best[0]) + (rank > best[1]) + (rank > best[2])
            plain.of[high][low].classes |= bit(found)


cdef inline int low_draw_of_pair(
    const Shown* shown, unsigned int on_board, uint8_t high, uint8_t low
) noexcept nogil:
    # In these masks the ace has the lowest bit.
    cdef unsigned int held = low_mask(&high, 1) | low_mask(&low, 1)
    cdef int needed = 3 - bits_in(on_board & ~held)
    if bits_in(held) < 2 or needed > RIVER - shown.size:
        return NO_LOW_DRAW
    if needed == 2:
        return BACKDOOR_LOW
    cdef unsigned int rest = ~on_board
    cdef unsigned int first = rest & (~rest + 1)
    rest ^= first
    cdef unsigned int second = rest & (~rest + 1)
    rest ^= second
    if held == first | second:
        return DRAWS_NUT_LOW
    return DRAWS_SECOND_LOW if held == first | rest & (~rest + 1) else DRAWS_WEAK_LOW


cdef inline void find_blockers(OmahaBoard* board) noexcept nogil:
    cdef const Shown* shown = board.shown
    cdef int card, suit
    for card in range(DECK_SIZE):
        suit = card % SUIT_COUNT
        if not shown.cards & bit(card) and not better_in_suit(shown, card):
            if shown.of_suit[suit] >= 3:
                board.flush_card = bit(card)
            elif shown.of_suit[suit] == 2 and shown.size < RIVER:
                board.flush_draw_cards |= bit(card)
