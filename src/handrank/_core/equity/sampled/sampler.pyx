"""Estimates equity from independent random deals, a plane of them at a time."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memmove, memset

from handrank._core.encoding cimport CARD_BIT, DECK_SIZE, CardSet
from handrank._core.equity.deal cimport MAX_PLAYERS, Deal, Seat
from handrank._core.equity.sampled.range_draw cimport Draw, Drawn, RangeDraw, attempt_deals
from handrank._core.equity.tally cimport Sums, Tally, record
from handrank._core.evaluate.simd.kernels cimport (
    PLANE, RANDOM_STREAMS, Dealer, Plane, Random, VectorKernel, chosen_kernel, dealer_of
)
from handrank._core.games cimport ANY_FIVE, MAX_CARDS, Scoring, rank_cards
from handrank._core.rng cimport next_bits, scramble

cdef enum:
    CARDS_PER_WORD = 8
    # Neighbouring deals count in different places, so that none waits for the one before.
    COUNTERS = 4

# Where a card that comes from a range goes.
cdef struct DrawnCard:
    int word, byte, plane

# Planes lie in the order: each player's cards, then the board.
cdef struct Workspace:
    Plane planes[DECK_SIZE]
    uint16_t ranks[MAX_PLAYERS][PLANE]
    uint32_t by_winners[1 << MAX_PLAYERS][COUNTERS]
    Drawn drawn
    Random random


cdef void seed_streams(Random* random, uint64_t seed, uint64_t chunk) noexcept nogil:
    """Start the random streams that belong to one chunk of a seed."""
    cdef uint64_t state = scramble(scramble(seed) + scramble(~chunk))
    cdef int i
    for i in range(RANDOM_STREAMS):
        random.a[i] = next_bits(&state)
        random.b[i] = next_bits(&state)
        random.c[i] = next_bits(&state)
    random.counter = 1


@cython.final
cdef class Sampler:
    """Deals random trials of a question and tallies their winners.

    ``draws`` covers the players who have more than one combo, in the order to draw them.
    """

    cdef Deal deal
    cdef list owners
    cdef const uint8_t* category_of
    cdef const VectorKernel* kernel
    cdef const Dealer* dealer
    cdef Draw draws[MAX_PLAYERS]
    cdef DrawnCard drawn[DECK_SIZE]
    cdef int draw_count, drawn_count, random_count, fixed_count, board_plane
    cdef int first_plane[MAX_PLAYERS + 1]
    cdef int random_planes[DECK_SIZE]
    cdef uint8_t fixed_ids[DECK_SIZE]

    def __cinit__(self, Deal deal not None, list draws, bytes category_of):
        cdef CardSet fixed_cards = deal.unavailable
        cdef const Seat* seat
        cdef int player, card
        self.deal, self.owners = deal, [*draws, category_of]
        if category_of is not None:
            self.category_of = category_of
        self.kernel = chosen_kernel()
        self.dealer = dealer_of(self.kernel)
        for player in range(deal.players):
            seat = &deal.seats[player]
            self.first_plane[player + 1] = self.first_plane[player] + seat.known + seat.unknown
            self.mark_random(self.first_plane[player] + seat.known, seat.unknown)
            if seat.count == 1:
                fixed_cards |= seat.combos[0].cards
        self.board_plane = self.first_plane[deal.players]
        self.mark_random(self.board_plane + deal.board.count, deal.to_come)
        for card in range(DECK_SIZE):
            if fixed_cards & CARD_BIT[card]:
                self.fixed_ids[self.fixed_count] = card
                self.fixed_count += 1
        self.place_draws(draws)

    cdef void mark_random(self, int first, int count) noexcept:
        for plane in range(first, first + count):
            self.random_planes[self.random_count] = plane
            self.random_count += 1

    cdef int place_draws(self, list draws) except -1:
        """Give each card that is drawn from a range its byte in an attempt, and its plane."""
        cdef RangeDraw draw
        cdef int word = 0, byte = 0, player, card
        for draw in draws:
            if byte + draw.cards > CARDS_PER_WORD:
                word, byte = word + 1, 0
            draw.place(word, byte)
            self.draws[self.draw_count] = draw.draw
            self.draw_count += 1
            for player in draw.players:
                for card in range(self.deal.seats[player].known):
                    self.drawn[self.drawn_count] = DrawnCard(
                        word, byte, self.first_plane[player] + card
                    )
                    self.drawn_count += 1
                    byte += 1
        return 0

    def acceptance(self, int enough, long long max_attempts):
        """The share of attempts in which the ranges fit together, from a fixed seed."""
        cdef Drawn drawn
        cdef Random random
        cdef long long attempts = 0, fitted = 0
        with nogil:
            seed_streams(&random, 0, 0)
            while fitted < enough and attempts < max_attempts:
                drawn.count = 0
                attempt_deals(self.draws, self.draw_count, self.dealer, &random, &drawn)
                fitted += drawn.count
                attempts += PLANE
        return fitted / <double>attempts

    def run(self, uint64_t seed, uint64_t chunk, int trials):
        """Deal ``trials`` deals, and return their tally.

        The deals depend on these arguments alone, so threads cannot change a result.
        """
        cdef Tally tally = Tally(self.deal.players)
        cdef Workspace work
        cdef int done = 0, lanes
        with nogil:
            seed_streams(&work.random, seed, chunk)
            memset(work.by_winners, 0, sizeof(work.by_winners))
            work.drawn.count = 0
            self.lay_fixed_cards(&work)
            while done < trials:
                lanes = min(trials - done, <int>PLANE)
                done += lanes
                if self.draw_count:
                    self.draw_ranges(&work, lanes)
                if self.random_count:
                    self.deal_the_rest(&work)
                self.show_down(&work, lanes, &tally.sums)
            self.record_counts(&work, &tally.sums)
        tally.deals = trials
        return tally

    cdef void lay_fixed_cards(self, Workspace* work) noexcept nogil:
        cdef const Seat* seat
        cdef int player, i
        for player in range(self.deal.players):
            seat = &self.deal.seats[player]
            for i in range(seat.known):
                memset(&work.planes[self.first_plane[player] + i], seat.combos[0].ids[i], PLANE)
        for i in range(self.deal.board.count):
            memset(&work.planes[self.board_plane + i], self.deal.board.ids[i], PLANE)

    cdef void draw_ranges(self, Workspace* work, int lanes) noexcept nogil:
        cdef Drawn* drawn = &work.drawn
        cdef Plane unpacked[CARDS_PER_WORD]
        cdef uint64_t* words
        cdef Py_ssize_t lane
        cdef int i
        while drawn.count < lanes:
            attempt_deals(self.draws, self.draw_count, self.dealer, &work.random, drawn)
        for i in range(self.drawn_count):
            if self.drawn[i].byte == 0:
                words = drawn.words[self.drawn[i].word]
                # Lanes that will not be counted must still hold a possible deal.
                for lane in range(drawn.count, PLANE):
                    words[lane] = words[0]
                self.dealer.unpack_cards(words, unpacked)
                memmove(words, words + lanes, (drawn.count - lanes) * sizeof(uint64_t))
            work.planes[self.drawn[i].plane] = unpacked[self.drawn[i].byte]
        drawn.count -= lanes

    cdef void deal_the_rest(self, Workspace* work) noexcept nogil:
        cdef Plane taken[DECK_SIZE]
        cdef Plane* dealt[DECK_SIZE]
        cdef int fixed = self.fixed_count, i
        for i in range(fixed):
            memset(&taken[i], self.fixed_ids[i], PLANE)
        for i in range(self.drawn_count):
            taken[fixed + i] = work.planes[self.drawn[i].plane]
        for i in range(self.random_count):
            dealt[i] = &work.planes[self.random_planes[i]]
        self.dealer.deal_planes(
            &work.random, taken, fixed, fixed + self.drawn_count, dealt, self.random_count
        )

    cdef void rank_players(self, Workspace* work, const Scoring* scoring) noexcept nogil:
        cdef const uint8_t* planes[MAX_CARDS]
        cdef uint8_t ids[MAX_CARDS]
        cdef int board = self.deal.board_size, player, hole, i, lane
        for player in range(self.deal.players):
            hole = self.first_plane[player + 1] - self.first_plane[player]
            for i in range(hole):
                planes[i] = <const uint8_t*>&work.planes[self.first_plane[player] + i]
            for i in range(board):
                planes[hole + i] = <const uint8_t*>&work.planes[self.board_plane + i]
            if self.kernel != NULL and scoring.method == ANY_FIVE:
                self.kernel.rank_planes(
                    planes, PLANE, &scoring.ranking.indexed[hole + board], work.ranks[player]
                )
                continue
            for lane in range(PLANE):
                for i in range(hole + board):
                    ids[i] = planes[i][lane]
                work.ranks[player][lane] = rank_cards(scoring, ids, hole, board)

    cdef void show_down(self, Workspace* work, int lanes, Sums* sums) noexcept nogil:
        cdef uint16_t high[PLANE]
        cdef uint16_t low[PLANE]
        cdef int players = self.deal.players, player
        cdef Py_ssize_t lane
        self.rank_players(work, &self.deal.game.main)
        self.dealer.find_winners(work.ranks[0], players, high)
        if self.category_of != NULL:
            for player in range(players):
                for lane in range(lanes):
                    sums.of[player].categories[self.category_of[work.ranks[player][lane]]] += 1
        if self.deal.split:
            self.rank_players(work, &self.deal.game.low)
            self.dealer.find_winners(work.ranks[0], players, low)
            if 2 * players > MAX_PLAYERS:  # The two masks do not fit the counters.
                for lane in range(lanes):
                    record(sums, high[lane], low[lane], 1)
                return
            for lane in range(PLANE):
                high[lane] |= low[lane] << players
        count_winners(work, high, lanes)

    cdef void record_counts(self, const Workspace* work, Sums* sums) noexcept nogil:
        cdef int players = self.deal.players, winners, i
        cdef uint32_t deals
        for winners in range(1 << min(players << self.deal.split, <int>MAX_PLAYERS)):
            deals = 0
            for i in range(COUNTERS):
                deals += work.by_winners[winners][i]
            if deals:
                record(sums, winners & ((1 << players) - 1), winners >> players, deals)


cdef inline void count_winners(Workspace* work, uint16_t* winners, Py_ssize_t lanes) noexcept nogil:
    cdef size_t masks[COUNTERS]
    cdef Py_ssize_t group, i
    for group in range(lanes // COUNTERS):
        for i in range(COUNTERS):
            masks[i] = winners[group * COUNTERS + i]
        for i in range(COUNTERS):
            work.by_winners[masks[i]][i] += 1
    for i in range(lanes - lanes % COUNTERS, lanes):
        work.by_winners[winners[i]][0] += 1
