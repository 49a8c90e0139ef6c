# What two hole cards make and draw to, in hold'em and short deck. docs/hits.md has the definitions.

from libc.stdint cimport uint8_t

from handrank._cards.encoding cimport (
    RANK_COUNT, SUIT_COUNT, Hand, bits_in, empty_hand, with_card, with_cards
)
from handrank._cards.tables cimport SHORT_DECK_TRIPS, Ranking, look_up
from handrank._ranges.hits.shown cimport (
    ACE, FLOP, FLUSH, FOUR_OF_A_KIND, FULL_HOUSE, HIGH_CARD, RIVER, STRAIGHT, STRAIGHT_FLUSH,
    THREE_OF_A_KIND, Classes, Shown, bit, count_above, has_four_of_a_straight, missing_above,
    straights_in, straights_touching
)

# In the order of HOLDEM_CLASSES, in sorter.pyx.
cdef enum:
    MADE_STRAIGHT_FLUSH, MADE_QUADS, MADE_FULL_HOUSE, MADE_FLUSH, MADE_STRAIGHT, SET, TRIPS
    BOTH_PAIRED, OVERPAIR, TOP_PAIR, POCKET_BELOW_TOP, MIDDLE_PAIR, WEAK_PAIR, ACE_HIGH
    NO_MADE_HAND, BOARD_PLAYS
    COMBO_DRAW, FLUSH_DRAW, NUT_FLUSH_DRAW, OPEN_ENDED, GUTSHOT, OVERCARDS, BACKDOOR_FLUSH
    TWO_CARD_BACKDOOR_FLUSH, TWO_CARD_BACKDOOR_NUT_FLUSH, TWO_CARD_BACKDOOR_STRAIGHT
    # Each is the first of three: top, good and weak.
    TRIPS_KICKERS
    TOP_PAIR_KICKERS = TRIPS_KICKERS + 3
    MIDDLE_PAIR_KICKERS = TOP_PAIR_KICKERS + 3

cdef enum:
    GOOD_KICKERS = 3  # how many ranks below the top kicker are good

cdef struct HoldemBoard:
    const Shown* shown
    const Ranking* ranking
    Hand hand
    int own_rank  # that of the board alone on the river, and otherwise 0
    Classes no_flush_draw, no_straight_draw  # the made hands that these would not improve


cdef inline void prepare_holdem(
    HoldemBoard* board, const Shown* shown, const Ranking* ranking
) noexcept nogil:
    board.shown, board.ranking = shown, ranking
    board.hand = with_cards(empty_hand(), shown.ids, shown.size)
    board.own_rank = look_up(&ranking.direct[RIVER], board.hand) if shown.size == RIVER else 0
    board.no_flush_draw = bit(MADE_FLUSH + 1) - 1
    board.no_straight_draw = bit(MADE_STRAIGHT + 1) - 1
    if shown.lowest_rank:
        board.no_flush_draw ^= bit(MADE_FULL_HOUSE)
    if ranking == &SHORT_DECK_TRIPS:
        board.no_straight_draw |= bit(SET) | bit(TRIPS)


cdef inline Classes holdem_classes(
    const HoldemBoard* board, uint8_t high_card, uint8_t low_card, Classes wanted
) noexcept nogil:
    """The classes of two cards that are not on the board. Draws are sought only if `wanted`."""
    cdef const Shown* shown = board.shown
    cdef Hand hand = with_card(with_card(board.hand, high_card), low_card)
    cdef int rank = look_up(&board.ranking.direct[shown.size + 2], hand)
    cdef int high = high_card // SUIT_COUNT, low = low_card // SUIT_COUNT
    if rank == board.own_rank and shown.category[rank] >= STRAIGHT:
        return bit(BOARD_PLAYS)
    cdef Classes found = made_hand(shown, shown.category[rank], high, low)
    if shown.size == RIVER or not wanted & (bit(TRIPS_KICKERS) - bit(COMBO_DRAW)):
        return found
    if not found & board.no_flush_draw:
        found |= flush_draws(shown, high_card, low_card)
    if not found & board.no_straight_draw:
        found |= straight_draws(shown, 1U << high | 1U << low)
    if found & bit(FLUSH_DRAW) and found & (bit(OPEN_ENDED) | bit(GUTSHOT)):
        found |= bit(COMBO_DRAW)
    if found & (bit(ACE_HIGH) | bit(NO_MADE_HAND)) and not shown.ranks >> low:
        found |= bit(OVERCARDS)
    return found


cdef inline Classes made_hand(const Shown* shown, int category, int high, int low) noexcept nogil:
    """Name the made hand by what the hole cards add: a pair on the board is nobody's pair."""
    cdef Classes nothing = bit(ACE_HIGH if high == ACE else NO_MADE_HAND)
    cdef int most = max(shown.of_rank[high], shown.of_rank[low]) + 1 + (high == low)
    if category == HIGH_CARD:
        return nothing
    if category == STRAIGHT_FLUSH:
        return bit(MADE_STRAIGHT_FLUSH)
    if category == FOUR_OF_A_KIND:
        return bit(MADE_QUADS) if most == 4 else nothing
    if category == FULL_HOUSE:
        return bit(MADE_FULL_HOUSE)
    if category == FLUSH:
        return bit(MADE_FLUSH)
    if category == STRAIGHT:
        return bit(MADE_STRAIGHT)
    if category != THREE_OF_A_KIND:
        return pairs_held(shown, high, low) or nothing
    if most < 3:
        return nothing
    if high == low:
        return bit(SET)
    return bit(TRIPS) | kicker(shown, TRIPS_KICKERS, low if shown.of_rank[high] == 2 else high)


cdef inline Classes pairs_held(const Shown* shown, int high, int low) noexcept nogil:
    """Name one or two pairs, or return 0 if the best five cards have only the board's."""
    cdef unsigned int held = 1U << high | 1U << low
    cdef unsigned int paired = shown.paired_ranks | (held if high == low else held & shown.ranks)
    while bits_in(paired) > 2:
        paired &= paired - 1
    if not paired & held:
        return 0
    if high != low and paired == held:
        return bit(BOTH_PAIRED)
    cdef int own = high if paired >> high & 1 else low
    cdef int above = count_above(shown.ranks, own)
    if above > 1:
        return bit(WEAK_PAIR)
    if high == low:
        return bit(POCKET_BELOW_TOP if above else OVERPAIR)
    if above:
        return bit(MIDDLE_PAIR) | kicker(shown, MIDDLE_PAIR_KICKERS, high + low - own)
    return bit(TOP_PAIR) | kicker(shown, TOP_PAIR_KICKERS, high + low - own)


cdef inline Classes kicker(const Shown* shown, int first_class, int rank) noexcept nogil:
    cdef int better = missing_above(shown.ranks, rank)
    return bit(first_class + (better > 0) + (better > GOOD_KICKERS))


cdef inline Classes flush_draws(const Shown* shown, int high_card, int low_card) noexcept nogil:
    cdef bint suited = high_card % SUIT_COUNT == low_card % SUIT_COUNT, nut
    cdef Classes backdoor = 0
    cdef int card, count, i
    for i in range(1 if suited else 2):
        card = low_card if i else high_card
        count = shown.of_suit[card % SUIT_COUNT] + 1 + suited
        if count < 3:
            continue
        nut = not missing_above(shown.suited_ranks[card % SUIT_COUNT], card // SUIT_COUNT)
        if count == 4:
            return bit(FLUSH_DRAW) | (bit(NUT_FLUSH_DRAW) if nut else 0)
        if shown.size == FLOP:
            backdoor = bit(BACKDOOR_FLUSH)
            if suited:
                backdoor |= bit(TWO_CARD_BACKDOOR_FLUSH)
                backdoor |= bit(TWO_CARD_BACKDOOR_NUT_FLUSH) if nut else 0
    return backdoor


cdef inline Classes straight_draws(const Shown* shown, unsigned int held) noexcept nogil:
    cdef int lowest = shown.lowest_rank, filling = 0, rank
    cdef unsigned int ranks = shown.ranks | held, on_board, upper = held & (held - 1)
    if has_four_of_a_straight(ranks, lowest):
        for rank in range(lowest, RANK_COUNT):
            # A rank counts if it gives a straight above any that the board would then make.
            on_board = straights_in(shown.ranks | 1U << rank, lowest)
            filling += (straights_in(ranks | 1U << rank, lowest) ^ on_board) > on_board
    if filling:
        return bit(GUTSHOT if filling == 1 else OPEN_ENDED)
    if shown.size != FLOP or held & shown.ranks:
        return 0
    cdef unsigned int runs = straights_touching(shown.ranks, lowest)
    runs &= straights_touching(upper, lowest) & straights_touching(held ^ upper, lowest)
    return bit(TWO_CARD_BACKDOOR_STRAIGHT) if runs else 0
