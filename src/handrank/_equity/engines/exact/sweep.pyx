"""Exact equity of one two-card range against another, for each combo or on each flop.

On each full board the combos of both ranges are put in order, and swept as blockers.pxd describes,
once for each band of the opposing weights.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from handrank._cards.encoding cimport (
    CARD_BIT, DECK_SIZE, FLUSH_BITS, RANK_COUNT, RANK_PAIRS, SUIT_COUNT, bits_in, empty_hand,
    flush_suit, key_of_ranks, ranks_in_suit, with_card, with_cards, with_part,
)
from handrank._cards.tables cimport look_up, look_up_plain
from handrank._equity.deals.bands cimport Banding, band_of, banding_for, unit_of, whole_weight
from handrank._equity.deals.deal cimport Combo, holdem_index
from handrank._equity.deals.sorting cimport (
    WORST_RANK, insert_key, number_in, rank_in, sort_by_rank, sort_key
)
from handrank._equity.deals.suits cimport (
    count_copies, count_renamings, stands_for_its_twins, three_of_a_suit
)
from handrank._equity.deals.tally cimport ComboTally
from handrank._equity.engines.exact.blockers cimport (
    END, IN_ORDER, Pair, Ranked, WholeLane, sweep, without_cards
)
from handrank._support.assertions cimport assert_that
from handrank._support.rng cimport GOLDEN_RATIO
from handrank._support.scratch cimport scratch, start_of
from handrank._support.subsets cimport choose, next_subset, nth_subset

from handrank._equity.engines.prices import nanoseconds_for

cdef enum:
    BOARD = 5
    COMBOS_OF_TWO_RANKS = 16
    SOLVED_BITS = 6

# Each entry's opposing weight, as a whole number of units; 0 if it is in another band.
cdef struct Band:
    double unit
    int64_t weights[HOLDEM_COMBOS]

cdef struct RankPair:
    int high, low, count
    uint16_t entries[COMBOS_OF_TWO_RANKS]

# The first player's pots and the deals, each by its weight.
cdef struct Shares:
    double won, dealt

# A board's shares, under the cards whose suits matter to the ranges.
cdef struct Solved:
    long long step
    CardSet cards
    Shares shares

# The boards of one multiset of ranks, and the one that is being dealt.
cdef struct Boards:
    int ranks[BOARD]
    uint8_t ids[BOARD]
    int count
    Ranked order[HOLDEM_COMBOS]  # worst first, as if there were no flushes
    Shares* by_class
    long long step  # counted from 1
    Solved solved[1 << SOLVED_BITS]


cdef void list_entries(Entries* entries, Deal deal, CardSet known) noexcept:
    """List the combos of all the ranges, except those that a `known` hand blocks."""
    assert_that(deal.players <= MAX_RANGES and entries.count == 0)
    cdef int number_of[HOLDEM_COMBOS]
    cdef const Combo* combo
    cdef Entry* entry
    cdef int player, i, index
    memset(number_of, -1, sizeof(number_of))
    for player in range(deal.players):
        for i in range(deal.seats[player].count):
            combo = &deal.seats[player].combos[i]
            if combo.cards & known and deal.seats[player].count > 1:
                continue
            index = holdem_index(combo)
            if number_of[index] < 0:
                number_of[index] = entries.count
                entry = &entries.of[entries.count]
                entry.index, entry.first, entry.second = index, combo.ids[0], combo.ids[1]
                entries.holes[entries.count] = with_cards(Hand(0, 0), combo.ids, 2)
                entries.count += 1
            entries.of[number_of[index]].weights[player] = combo.weight


cdef int rank_and_sort(
    Lookup lookup, Hand board, const Hand* holes, int hole_count, uint32_t* keys
) noexcept nogil:
    """Write the keys of the holes that the board does not block, worst first; return how many."""
    assert_that(hole_count <= HOLDEM_COMBOS)
    cdef uint32_t spare[HOLDEM_COMBOS]
    cdef int count = 0, i
    for i in range(hole_count):
        if not holes[i].cards & board.cards:
            keys[count] = sort_key(look_up(&lookup, with_part(board, holes[i])), i)
            count += 1
    sort_by_rank(keys, spare, count)
    return count


cdef class TwoRanges:
    """A job on two ranges, which has ``size`` steps and takes about ``nanoseconds``."""

    cdef Deal deal
    cdef Lookup lookup
    cdef Entries entries
    cdef bytes space
    cdef Band* bands
    cdef int band_count
    cdef readonly long long size
    cdef readonly double nanoseconds

    def __cinit__(self, Deal deal not None, *_):
        cdef Banding banding = banding_for(HOLDEM_COMBOS)
        cdef Band* band
        cdef double weight
        cdef int i
        self.deal, self.lookup = deal, deal.game.main.ranking.direct[2 + deal.board_size]
        list_entries(&self.entries, deal, 0)
        numbers = [0]
        if deal.weighted:
            numbers = sorted({
                band_of(banding, deal.seats[1].combos[i].weight) for i in range(deal.seats[1].count)
            })
        self.band_count, self.space = len(numbers), scratch(len(numbers) * sizeof(Band))
        self.bands = band = <Band*>start_of(self.space)
        for number in numbers:
            band.unit = unit_of(banding, number)
            for i in range(self.entries.count):
                weight, band.weights[i] = self.entries.of[i].weights[1], 0
                if weight and band_of(banding, weight) == <int>number:
                    band.weights[i] = whole_weight(weight, band.unit)
            band += 1

    cdef inline Ranked ranked(self, uint32_t key) noexcept nogil:
        cdef const Entry* entry = &self.entries.of[number_in(key)]
        return Ranked(Pair(number_in(key), entry.first, entry.second), rank_in(key))


@cython.final
cdef class Sweep(TwoRanges):
    """Sums each combo's matchups against the other range. A step is a run-out."""

    cdef uint8_t deck[DECK_SIZE]
    cdef int deck_size

    def __cinit__(self, Deal deal not None):
        self.deck_size = deal.list_deck(0, self.deck)
        self.size = choose(self.deck_size, deal.to_come)
        sweeps = self.size * self.band_count
        self.nanoseconds = nanoseconds_for(
            "sweep", run_outs=sweeps, combos=sweeps * self.entries.count
        )

    def run(self, long long start, long long stop):
        cdef ComboTally tally = ComboTally()
        cdef Hand known = with_cards(empty_hand(), self.deal.board.ids, self.deal.board.count)
        cdef Hand board
        cdef uint32_t keys[HOLDEM_COMBOS]
        cdef Ranked order[HOLDEM_COMBOS + 1]
        cdef int picks[BOARD]
        cdef long long _run_out
        cdef int i, count
        with nogil:
            if start == 0 < stop:
                self.add_weight_faced(order, tally)
            nth_subset(picks, self.deal.to_come, self.deck_size, start)
            for _run_out in range(start, stop):
                board = known
                for i in range(self.deal.to_come):
                    board = with_card(board, self.deck[picks[i]])
                count = rank_and_sort(
                    self.lookup, board, self.entries.holes, self.entries.count, keys
                )
                for i in range(count):
                    order[i] = self.ranked(keys[i])
                for i in range(self.band_count):
                    self.add_matchups(order, count, &self.bands[i], tally.beaten, tally.tied)
                next_subset(picks, self.deal.to_come, self.deck_size)
        return tally

    cdef void add_weight_faced(self, Ranked* order, ComboTally tally) noexcept nogil:
        """Record the opposing weight that each combo faces: what it would tie, if all were level.

        Any two combos that share no card have equally many run-outs.
        """
        cdef double run_outs = choose(self.deck_size - 4, self.deal.to_come)
        cdef int i
        for i in range(self.entries.count):
            order[i] = self.ranked(sort_key(WORST_RANK, i))
        for i in range(self.band_count):
            self.add_matchups(order, self.entries.count, &self.bands[i], tally.beaten, tally.faced)
        for i in range(HOLDEM_COMBOS):
            tally.faced[i] *= run_outs

    cdef void add_matchups(
        self, Ranked* order, int count, const Band* band, double* all_beaten, double* all_tied
    ) noexcept nogil:
        cdef WholeLane by_card[DECK_SIZE]
        cdef WholeLane beaten[HOLDEM_COMBOS]
        cdef WholeLane points[HOLDEM_COMBOS]
        cdef double unit = band.unit
        cdef int64_t own
        cdef int at, i
        order[count].rank = END
        sweep(order, &band.weights[0], &by_card[0], &beaten[0], &points[0], IN_ORDER)
        for i in range(count):
            at, own = self.entries.of[order[i].pair.index].index, band.weights[order[i].pair.index]
            all_beaten[at] += unit * beaten[i].of[0]
            all_tied[at] += unit * (points[i].of[0] + own - 2 * beaten[i].of[0])


@cython.final
cdef class ByFlop(TwoRanges):
    """Sums the first player's pots, and the weight of the deals, for each class of flops.

    Each five-card board is solved once, up to twin suits, and counts towards its ten flops. A step
    is the boards of the same ranks. They share one order, into which each merges its flushes.

    ``class_of_flop`` has a ``uint16`` below ``classes`` for each three ids, in colexicographic
    order.
    """

    cdef RankPair pairs[RANK_PAIRS]
    # For each suit, the entries by their cards in it, which is nearly the order of their flushes.
    cdef uint32_t by_suited[SUIT_COUNT][HOLDEM_COMBOS]
    cdef int twins[SUIT_COUNT]
    cdef int pair_count, classes
    cdef CardSet held  # the cards of all the entries
    cdef const uint16_t[::1] class_of_flop

    def __cinit__(self, Deal deal not None, class_of_flop, int classes):
        self.twins, self.class_of_flop, self.classes = deal.twin_suits(), class_of_flop, classes
        self.group_entries()
        self.size = choose(RANK_COUNT + BOARD - 1, BOARD)
        boards = choose(DECK_SIZE, BOARD) / <double>count_renamings(self.twins) * self.band_count
        self.nanoseconds = nanoseconds_for(
            "sweep", flop_boards=boards, flop_combos=boards * self.entries.count
        )

    cdef void group_entries(self) noexcept:
        cdef int place_of[RANK_COUNT][RANK_COUNT]
        cdef int high, low, suit, i
        cdef uint32_t suited
        cdef RankPair* pair
        memset(place_of, -1, sizeof(place_of))
        for i in range(self.entries.count):
            high = self.entries.of[i].first // SUIT_COUNT
            low = self.entries.of[i].second // SUIT_COUNT
            if place_of[high][low] < 0:
                place_of[high][low] = self.pair_count
                self.pair_count += 1
            pair = &self.pairs[place_of[high][low]]
            pair.high, pair.low, pair.entries[pair.count] = high, low, i
            pair.count += 1
            self.held |= self.entries.holes[i].cards
            for suit in range(SUIT_COUNT):
                suited = ranks_in_suit(self.entries.holes[i].cards, suit)
                insert_key(self.by_suited[suit], i, sort_key(suited, i))

    def run(self, long long start, long long stop):
        """Return two doubles for each class: the pots won, and the weight of the deals."""
        cdef bytearray result = bytearray(self.classes * sizeof(Shares))
        cdef Boards boards
        cdef int picks[BOARD]
        cdef long long step
        cdef int i
        boards.by_class = <Shares*><char*>result
        memset(boards.solved, 0, sizeof(boards.solved))
        with nogil:
            nth_subset(picks, BOARD, RANK_COUNT + BOARD - 1, start)
            for step in range(start, stop):
                for i in range(BOARD):
                    boards.ranks[i] = RANK_COUNT - 1 - (picks[i] - i)
                boards.count, boards.step = -1, step + 1
                self.deal_suits(&boards, empty_hand(), 0)
                next_subset(picks, BOARD, RANK_COUNT + BOARD - 1)
        return result

    cdef void deal_suits(self, Boards* boards, Hand board, int dealt) noexcept nogil:
        """Give suits to the remaining ranks, so that no suit has higher cards than its twin."""
        cdef int suit, card
        cdef Hand more
        if dealt == BOARD:
            self.add_board(boards, board)
            return
        for suit in range(SUIT_COUNT):
            card = boards.ranks[dealt] * SUIT_COUNT + SUIT_COUNT - 1 - suit
            if dealt and card >= boards.ids[dealt - 1]:
                continue
            more = with_card(board, card)
            if more.cards & self.deal.unavailable:
                continue
            # Cards come from the highest down, so a lower twin can never catch up.
            if stands_for_its_twins(self.twins, more.cards):
                boards.ids[dealt] = card
                self.deal_suits(boards, more, dealt + 1)

    cdef void add_board(self, Boards* boards, Hand board) noexcept nogil:
        cdef double copies = count_copies(self.twins, board.cards)
        cdef int high, middle, low, first, second
        cdef Shares* sums
        cdef Shares shares = self.solve(boards, board)
        for high in range(BOARD - 2):
            first = boards.ids[high]
            first = first * (first - 1) * (first - 2) // 6
            for middle in range(high + 1, BOARD - 1):
                second = first + boards.ids[middle] * (boards.ids[middle] - 1) // 2
                for low in range(middle + 1, BOARD):
                    sums = &boards.by_class[self.class_of_flop[second + boards.ids[low]]]
                    sums.won += shares.won * copies
                    sums.dealt += shares.dealt * copies

    cdef inline Shares solve(self, Boards* boards, Hand board) noexcept nogil:
        """Boards of the same ranks end alike if they block the same cards and flush alike."""
        cdef Ranked order[HOLDEM_COMBOS + 1]
        cdef CardSet cards = board.cards & self.held
        cdef int suit, i
        if three_of_a_suit(board):
            suit = flush_suit(three_of_a_suit(board))
            for i in range(BOARD):
                cards |= CARD_BIT[boards.ids[i]] if boards.ids[i] % SUIT_COUNT == suit else 0
        cdef Solved* solved = &boards.solved[cards * GOLDEN_RATIO >> (64 - SOLVED_BITS)]
        if solved.step != boards.step or solved.cards != cards:
            if boards.count < 0:
                self.order_by_ranks(boards, board)
            solved.step, solved.cards = boards.step, cards
            solved.shares = self.share_out(order, self.order_on(boards, board, order))
        return solved.shares

    cdef void order_by_ranks(self, Boards* boards, Hand board) noexcept nogil:
        """Order the entries as if the board had no suits."""
        cdef uint32_t order[RANK_PAIRS]
        cdef const RankPair* pair
        cdef uint32_t rank
        cdef int i, j
        for i in range(self.pair_count):
            pair = &self.pairs[i]
            rank = look_up_plain(&self.lookup, board.key + key_of_ranks(pair.high, pair.low))
            insert_key(order, i, sort_key(rank, i))
        boards.count = 0
        for i in range(self.pair_count):
            pair, rank = &self.pairs[number_in(order[i])], rank_in(order[i])
            for j in range(pair.count):
                boards.order[boards.count] = self.ranked(sort_key(rank, pair.entries[j]))
                boards.count += 1

    cdef int order_on(self, const Boards* boards, Hand board, Ranked* order) noexcept nogil:
        """Order the entries that the board does not block, worst first; return how many."""
        cdef uint32_t flushes[HOLDEM_COMBOS]
        cdef uint32_t on_board, suited, key
        cdef int count = 0, made = 0, suit, needed, place, i
        cdef Hand hole
        for i in range(boards.count):
            order[count] = boards.order[i]
            hole = self.entries.holes[boards.order[i].pair.index]
            count += not (hole.cards & board.cards | (hole.key + board.key) & FLUSH_BITS)
        if not three_of_a_suit(board):
            return count
        suit = flush_suit(three_of_a_suit(board))
        on_board = ranks_in_suit(board.cards, suit)
        needed = BOARD - bits_in(on_board)
        for i in range(self.entries.count - 1, -1, -1):
            key = self.by_suited[suit][i]
            suited = rank_in(key)
            if needed == 2 and not suited & (suited - 1) or needed and not suited:
                continue
            if not self.entries.holes[number_in(key)].cards & board.cards:
                key = sort_key(self.lookup.flushes[on_board | suited], number_in(key))
                insert_key(flushes, made, key)
                made += 1
        i, count = count, count + made
        place = count
        while made:
            place -= 1
            if i and order[i - 1].rank < rank_in(flushes[made - 1]):
                i -= 1
                order[place] = order[i]
            else:
                made -= 1
                order[place] = self.ranked(flushes[made])
        return count

    cdef Shares share_out(self, Ranked* order, int count) noexcept nogil:
        """Sum the first player's pots and the deals, on the board that gave this order."""
        cdef WholeLane by_card[DECK_SIZE]
        cdef WholeLane points[HOLDEM_COMBOS]
        cdef WholeLane total
        cdef Shares shares = Shares(0, 0)
        cdef const Band* band
        cdef double weight, won, dealt
        cdef int64_t own
        cdef int number, i
        order[count].rank = END
        for number in range(self.band_count):
            band, won, dealt = &self.bands[number], 0, 0
            total = sweep(order, &band.weights[0], &by_card[0], &points[0], &points[0], IN_ORDER)
            for i in range(count):
                weight = self.entries.of[order[i].pair.index].weights[0]
                own = band.weights[order[i].pair.index]
                won += weight * (points[i].of[0] + own)
                dealt += weight * (without_cards(total, &by_card[0], order[i].pair).of[0] + own)
            shares.won += won / 2 * band.unit
            shares.dealt += dealt * band.unit
        return shares
