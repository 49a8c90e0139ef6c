"""Estimates equity from independent random deals, a plane of them at a time."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from handrank._core.deal cimport MOST_PLAYERS, Combo, Deal, Seat
from handrank._core.encoding cimport CARD_BIT, DECK_SIZE, CardSet
from handrank._core.games cimport ANY_FIVE, MOST_CARDS, Scoring, rank_cards
from handrank._core.kernels cimport VectorKernel, chosen_kernel
from handrank._core.planes cimport PLANE, Plane, draw_below, order_planes, skip_over
from handrank._core.range_draw cimport ATTEMPTS, Attempts, Draw, RangeDraw, attempt_deals
from handrank._core.rng cimport scramble
from handrank._core.tables cimport NO_RANK
from handrank._core.tally cimport Sums, Tally, record

# Where a card that comes from a range goes.
cdef struct DrawnCard:
    int draw, place_in_combo, plane

# Planes lie in the order: each player's cards, then the board.
cdef struct Table:
    Plane planes[DECK_SIZE]
    uint16_t ranks[MOST_PLAYERS][PLANE]
    uint32_t by_winners[1 << MOST_PLAYERS]
    uint64_t random_state


@cython.final
cdef class Sampler:
    """``draws`` covers the players who have more than one combo, in the order to draw them."""

    cdef Deal deal
    cdef list owners
    cdef const uint8_t* category_of
    cdef const VectorKernel* kernel
    cdef Draw draws[MOST_PLAYERS]
    cdef DrawnCard drawn[DECK_SIZE]
    cdef int draw_count, drawn_count, random_count, board_plane
    cdef int first_plane[MOST_PLAYERS + 1]
    cdef int random_planes[DECK_SIZE]
    cdef CardSet fixed_cards

    def __cinit__(self, Deal deal not None, list draws, bytes category_of):
        cdef RangeDraw draw
        cdef const Seat* seat
        cdef int player
        self.deal, self.owners = deal, [*draws, category_of]
        if category_of is not None:
            self.category_of = category_of
        self.kernel = chosen_kernel()
        self.fixed_cards = deal.unavailable
        for player in range(deal.players):
            seat = &deal.seats[player]
            self.first_plane[player + 1] = self.first_plane[player] + seat.known + seat.unknown
            self.mark_random(self.first_plane[player] + seat.known, seat.unknown)
            if seat.count == 1:
                self.fixed_cards |= seat.combos[0].cards
        self.board_plane = self.first_plane[deal.players]
        self.mark_random(self.board_plane + deal.board.count, deal.to_come)
        for draw in draws:
            self.draws[self.draw_count] = draw.draw
            planes = [
                self.first_plane[player] + card
                for player in draw.players
                for card in range(deal.seats[player].known)
            ]
            for place, plane in enumerate(planes):
                self.drawn[self.drawn_count] = DrawnCard(self.draw_count, place, plane)
                self.drawn_count += 1
            self.draw_count += 1

    cdef void mark_random(self, int first, int count) noexcept:
        for plane in range(first, first + count):
            self.random_planes[self.random_count] = plane
            self.random_count += 1

    def acceptance(self, int enough, long long most_attempts):
        """The share of attempts in which the ranges fit together, from a fixed seed."""
        cdef Attempts tried
        cdef uint64_t random_state = 0
        cdef long long attempts = 0
        cdef int fitted = 0
        with nogil:
            while fitted < enough and attempts < most_attempts:
                fitted += attempt_deals(self.draws, self.draw_count, &tried, &random_state)
                attempts += ATTEMPTS
        return fitted / <double>attempts

    def run(self, uint64_t seed, uint64_t chunk, int trials):
        """The deals depend on these arguments alone, so threads cannot change a result."""
        cdef Tally tally = Tally(self.deal.players)
        cdef Table table
        cdef int done = 0, lanes, winners, high, low
        with nogil:
            table.random_state = scramble(scramble(seed) + scramble(~chunk))
            memset(table.by_winners, 0, sizeof(table.by_winners))
            self.lay_fixed_cards(&table)
            while done < trials:
                lanes = min(trials - done, <int>PLANE)
                done += lanes
                if self.draw_count:
                    self.draw_ranges(&table, lanes)
                self.deal_the_rest(&table)
                self.show_down(&table, lanes, &tally.sums)
            for winners in range(1 << MOST_PLAYERS):
                if table.by_winners[winners]:
                    low = winners >> self.deal.players
                    high = winners ^ low << self.deal.players
                    record(&tally.sums, high, low, table.by_winners[winners])
        tally.deals = trials
        return tally

    cdef void lay_fixed_cards(self, Table* table) noexcept nogil:
        cdef const Seat* seat
        cdef int player, i
        for player in range(self.deal.players):
            seat = &self.deal.seats[player]
            for i in range(seat.known):
                memset(&table.planes[self.first_plane[player] + i], seat.combos[0].ids[i], PLANE)
        for i in range(self.deal.board.count):
            memset(&table.planes[self.board_plane + i], self.deal.board.ids[i], PLANE)

    cdef void draw_ranges(self, Table* table, int lanes) noexcept nogil:
        cdef const Combo* chosen[MOST_PLAYERS][PLANE]
        cdef Attempts tried
        cdef uint8_t survivors[ATTEMPTS]
        cdef Plane* plane
        cdef DrawnCard card
        cdef int filled = 0, fitted, lane, i
        while filled < lanes:
            fitted = attempt_deals(self.draws, self.draw_count, &tried, &table.random_state)
            fitted = min(fitted, lanes - filled)
            for lane in range(fitted):
                survivors[lane] = lane
            for i in range(self.draw_count - 1, -1, -1):
                for lane in range(fitted):
                    if i:
                        survivors[lane] = tried.came_from[i][survivors[lane]]
                    chosen[i][filled + lane] = tried.combos[i][survivors[lane]]
            filled += fitted
        for i in range(self.drawn_count):
            card = self.drawn[i]
            plane = &table.planes[card.plane]
            for lane in range(lanes):
                plane.ids[lane] = chosen[card.draw][lane].ids[card.place_in_combo]
            # Lanes that will not be counted must still hold a possible deal.
            memset(plane.ids + lanes, plane.ids[0], PLANE - lanes)

    cdef void deal_the_rest(self, Table* table) noexcept nogil:
        """Draw each card as a place in a shrinking deck, then put back what was taken before."""
        cdef Plane taken[DECK_SIZE]
        cdef Plane* plane
        cdef int count = 0, i, card, other
        if self.random_count == 0:
            return
        for card in range(DECK_SIZE):
            if self.fixed_cards & CARD_BIT[card]:
                memset(&taken[count], card, PLANE)
                count += 1
        for i in range(self.drawn_count):
            taken[count] = table.planes[self.drawn[i].plane]
            for other in range(count, 0, -1):
                order_planes(&taken[other - 1], &taken[other])
            count += 1
        for i in range(self.random_count):
            plane = &table.planes[self.random_planes[i]]
            draw_below(plane, DECK_SIZE - count - i, &table.random_state)
        for i in range(self.random_count - 1, -1, -1):
            plane = &table.planes[self.random_planes[i]]
            for other in range(i - 1, -1, -1):
                skip_over(plane, &table.planes[self.random_planes[other]])
            for other in range(count):
                skip_over(plane, &taken[other])

    cdef void rank_players(self, Table* table, const Scoring* scoring) noexcept nogil:
        cdef const uint8_t* planes[MOST_CARDS]
        cdef uint8_t ids[MOST_CARDS]
        cdef int board = self.deal.board_size, player, hole, i, lane
        for player in range(self.deal.players):
            hole = self.first_plane[player + 1] - self.first_plane[player]
            for i in range(hole):
                planes[i] = <const uint8_t*>&table.planes[self.first_plane[player] + i]
            for i in range(board):
                planes[hole + i] = <const uint8_t*>&table.planes[self.board_plane + i]
            if self.kernel != NULL and scoring.method == ANY_FIVE:
                self.kernel.rank_planes(
                    planes, PLANE, &scoring.ranking.indexed[hole + board], table.ranks[player]
                )
                continue
            for lane in range(PLANE):
                for i in range(hole + board):
                    ids[i] = planes[i][lane]
                table.ranks[player][lane] = rank_cards(scoring, ids, hole, board)

    cdef void find_winners(self, const Table* table, uint16_t* winners) noexcept nogil:
        cdef uint16_t best[PLANE]
        cdef uint16_t bit
        cdef int player, lane
        for lane in range(PLANE):
            best[lane], winners[lane] = NO_RANK - 1, 0
        for player in range(self.deal.players):
            for lane in range(PLANE):
                best[lane] = min(best[lane], table.ranks[player][lane])
        for player in range(self.deal.players):
            bit = 1 << player
            for lane in range(PLANE):
                winners[lane] |= bit if table.ranks[player][lane] == best[lane] else 0

    cdef void show_down(self, Table* table, int lanes, Sums* sums) noexcept nogil:
        cdef uint16_t high[PLANE]
        cdef uint16_t low[PLANE]
        cdef int player, lane
        self.rank_players(table, &self.deal.game.main)
        self.find_winners(table, high)
        if self.category_of != NULL:
            for player in range(self.deal.players):
                for lane in range(lanes):
                    sums.of[player].categories[self.category_of[table.ranks[player][lane]]] += 1
        if not self.deal.split:
            for lane in range(lanes):
                table.by_winners[high[lane]] += 1
            return
        self.rank_players(table, &self.deal.game.low)
        self.find_winners(table, low)
        for lane in range(lanes):
            if 2 * self.deal.players <= MOST_PLAYERS:  # both masks fit the counters
                table.by_winners[high[lane] | low[lane] << self.deal.players] += 1
            else:
                record(sums, high[lane], low[lane], 1)
