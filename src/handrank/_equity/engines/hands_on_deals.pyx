"""Plays many hands of one player against the same sampled deals of the others and the board.

A deal counts for each hand that it does not block. Chunks of deals are independent of each other,
so each hand's error is measured among them.
"""

cimport cython
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from handrank._cards.encoding cimport Hand, empty_hand, with_cards, with_part
from handrank._cards.games cimport ANY_FIVE, MAX_CARDS, OMAHA_HIGH_HAND, Game, Scoring
from handrank._cards.tables cimport MAX_DIRECT, Lookup, look_up
from handrank._equity.deals.deal cimport MAX_HOLE_CARDS, MAX_PLAYERS
from handrank._equity.deals.tally cimport POT_UNITS, share_of, winners_among
from handrank._ranking.methods.omaha_pairs cimport (
    PairRanks, best_pair, fill_high_pairs, fill_low_pairs
)
from handrank._ranking.methods.scoring cimport rank_cards
from handrank._ranges.hits.sorter cimport (
    HitBoard, Test, meets, prepare_flop, read_test, start_board
)
from handrank._ranges.store.hand_bits cimport list_cards
from handrank._support.scratch cimport scratch, start_of

cdef enum:
    MAX_HANDS = 2500
    # With more Omaha hands than this, it pays to rank every two cards on the board first.
    MIN_HANDS_FOR_PAIRS = 64

# How a hand fares against the best of the others, for one half of the pot.
cdef enum:
    WINS, TIES, LOSES, FATES

MAX_HANDS_ON_DEALS = MAX_HANDS

# One deal. The player's own cards in it are those that all the hands share or have yet to get.
cdef struct Table:
    uint8_t own[MAX_CARDS]  # then the board
    uint8_t others[MAX_PLAYERS][MAX_CARDS]  # each with the board
    int free_count
    uint16_t free[MAX_HANDS]  # the hands that it does not block

# One half of the pot. In the masks of winners, the player is bit 0.
cdef struct Half:
    unsigned int winners[FATES]
    uint16_t best
    uint16_t ranks[MAX_HANDS]  # of the free hands

# One hand's sums over chunks, of the deals that it played and the pots that it won.
cdef struct HandSums:
    double deals, pots, squared_deals, squared_pots, deals_by_pots


@cython.final
cdef class HandsOnDeals:
    """The hands, as masks of equal size, without the ``common`` cards that all of them hold.

    A deal has a mask for each of ``seats``, the flop and the rest of the board. The player sits
    first, the ``opponents`` next, and any other seat has folded. A hand plays only the flops on
    which it passes ``steps``.
    """

    cdef Game game
    cdef int count, size, hole, board, opponents, seats
    cdef Test test
    cdef uint64_t common
    cdef uint64_t masks[MAX_HANDS]
    cdef uint8_t ids[MAX_HANDS][MAX_HOLE_CARDS]  # the first `size` differ, and the rest are common
    cdef Hand parts[MAX_HANDS]

    def __cinit__(
        self, Game game not None, list hands, uint64_t common, int hole, int board, int opponents,
        int seats, tuple steps,
    ):
        if len(hands) > MAX_HANDS:
            raise OverflowError("too many hands")
        self.game, self.count, self.hole, self.board = game, len(hands), hole, board
        self.opponents, self.seats, self.common = opponents, seats, common
        read_test(&self.test, steps)
        for i in range(self.count):
            self.masks[i] = hands[i]
            self.size = list_cards(self.masks[i], self.ids[i])
            list_cards(common, self.ids[i] + self.size)
            self.parts[i] = with_cards(Hand(0, 0), self.ids[i], self.size)

    def play(self, const uint64_t[::1] deals not None):
        """Return, as doubles, the deals that each hand played and the pots that it won."""
        cdef bytearray found = bytearray(2 * sizeof(double) * self.count)
        cdef double* sums = <double*><char*>found
        cdef bytes space = scratch(sizeof(HitBoard))
        cdef HitBoard* flop = <HitBoard*>start_of(space)
        cdef Py_ssize_t row
        if self.test.count:
            start_board(flop, self.game)
        with nogil:
            for row in range(deals.shape[0] // (self.seats + 2)):
                self.play_deal(&deals[row * (self.seats + 2)], flop, sums)
        return found

    cdef void play_deal(self, const uint64_t* deal, HitBoard* flop, double* sums) noexcept nogil:
        cdef Table table
        cdef Half high, low
        cdef double shares[FATES * FATES]
        cdef bint split = self.game.low_ranking is not None
        cdef int i, j, fate
        self.lay_out(deal, &table)
        if self.test.count:
            prepare_flop(flop, deal[self.seats])
            self.keep_those_met(flop, &table)
        self.rank_half(&self.game.main, &table, &high)
        if split:
            self.rank_half(&self.game.low, &table, &low)
        for j in range(FATES if split else 1):
            for i in range(FATES):
                shares[FATES * j + i] = (
                    share_of(high.winners[i], low.winners[j] if split else 0, 0) / POT_UNITS
                )
        for i in range(table.free_count):
            fate = fate_of(&high, i) + (FATES * fate_of(&low, i) if split else 0)
            sums[2 * table.free[i]] += 1
            sums[2 * table.free[i] + 1] += shares[fate]

    cdef inline void lay_out(self, const uint64_t* deal, Table* table) noexcept nogil:
        cdef uint64_t used = 0
        cdef int count = 0, i
        list_cards(deal[0], table.own + self.size)
        list_cards(deal[self.seats] | deal[self.seats + 1], table.own + self.hole)
        for i in range(self.opponents):
            memcpy(table.others[i], table.own, MAX_CARDS)
            list_cards(deal[1 + i], table.others[i])
        for i in range(self.seats + 2):
            used |= deal[i]
        for i in range(self.count):
            table.free[count] = i
            count += not self.masks[i] & used
        table.free_count = count

    cdef void keep_those_met(self, const HitBoard* flop, Table* table) noexcept nogil:
        cdef int count = 0, i
        for i in range(table.free_count):
            table.free[count] = table.free[i]
            count += meets(flop, &self.test, self.masks[table.free[i]] | self.common)
        table.free_count = count

    cdef void rank_half(self, const Scoring* scoring, Table* table, Half* half) noexcept nogil:
        cdef uint16_t ranks[MAX_PLAYERS]
        cdef unsigned int others
        cdef int i
        for i in range(self.opponents):
            ranks[i] = rank_cards(scoring, table.others[i], self.hole, self.board)
            half.best = min(half.best, ranks[i]) if i else ranks[i]
        others = winners_among(ranks, self.opponents) << 1
        half.winners[<int>WINS], half.winners[<int>LOSES] = 1, others
        half.winners[<int>TIES] = others | 1 if others else 0  # Nobody may qualify.
        if scoring.method == ANY_FIVE and self.hole + self.board <= MAX_DIRECT:
            self.look_up_hands(scoring, table, half.ranks)
        elif self.game.main.method == OMAHA_HIGH_HAND and table.free_count > MIN_HANDS_FOR_PAIRS:
            self.rank_by_pairs(scoring, table, half.ranks)
        else:
            for i in range(table.free_count):
                memcpy(table.own, self.ids[table.free[i]], self.size)
                half.ranks[i] = rank_cards(scoring, table.own, self.hole, self.board)

    cdef inline void look_up_hands(
        self, const Scoring* scoring, const Table* table, uint16_t* ranks
    ) noexcept nogil:
        cdef int cards = self.hole + self.board, i
        cdef Lookup lookup = scoring.ranking.direct[cards]
        cdef Hand shared = with_cards(empty_hand(), table.own + self.size, cards - self.size)
        for i in range(table.free_count):
            ranks[i] = look_up(&lookup, with_part(shared, self.parts[table.free[i]]))

    cdef inline void rank_by_pairs(
        self, const Scoring* scoring, const Table* table, uint16_t* ranks
    ) noexcept nogil:
        cdef PairRanks pairs
        if scoring.method == OMAHA_HIGH_HAND:
            fill_high_pairs(&pairs, table.own + self.hole, self.board)
        else:
            fill_low_pairs(&pairs, table.own + self.hole, self.board)
        # Constant counts let the C compiler unroll.
        if self.hole == 4:
            self.best_pairs(&pairs, table, 4, ranks)
        elif self.hole == 5:
            self.best_pairs(&pairs, table, 5, ranks)
        else:
            self.best_pairs(&pairs, table, 6, ranks)

    cdef inline void best_pairs(
        self, const PairRanks* pairs, const Table* table, int hole, uint16_t* ranks
    ) noexcept nogil:
        cdef int i
        for i in range(table.free_count):
            ranks[i] = best_pair(pairs, self.ids[table.free[i]], hole)


cdef inline int fate_of(const Half* half, int hand) noexcept nogil:
    return (half.ranks[hand] >= half.best) + (half.ranks[hand] > half.best)


@cython.final
cdef class ChunkSums:
    """Sums what ``HandsOnDeals.play`` gives for independent chunks, by the hands' numbers."""

    cdef HandSums of[MAX_HANDS]

    def add(self, list numbers, bytearray played not None):
        cdef const double* found = <const double*><char*>played
        cdef HandSums* sums
        cdef double deals, pots
        cdef int i
        for i in range(len(numbers)):
            sums, deals, pots = &self.of[<int>numbers[i]], found[2 * i], found[2 * i + 1]
            sums.deals += deals
            sums.pots += pots
            sums.squared_deals += deals * deals
            sums.squared_pots += pots * pots
            sums.deals_by_pots += deals * pots

    def figures(self, int number, double chunks):
        """Return a hand's equity, its standard error, and how many deals it played."""
        cdef HandSums sums = self.of[number]
        if not sums.deals:
            return 0.0, INFINITY, 0.0
        cdef double equity = sums.pots / sums.deals
        cdef double spread = (
            sums.squared_pots - 2 * equity * sums.deals_by_pots + equity**2 * sums.squared_deals
        )
        # The error allows for one more surprise than was seen.
        return equity, sqrt(max(spread, 0) * chunks / (chunks - 1) + 1) / sums.deals, sums.deals
