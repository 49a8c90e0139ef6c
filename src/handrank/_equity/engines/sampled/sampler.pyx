"""Estimates equity from random deals, a plane of them at a time.

Every deal has exactly its true probability, but the deals of one block are not independent: their
cards are spread evenly (cycle.pxd), and ranges come from a stream (hand_stream.pyx). A plane of
their hands serves several run-outs or, if they are narrow, is changed a little for each
(redraw.pyx). Blocks are independent of each other, and the error is measured among them.
"""

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from handrank._cards.encoding cimport CARD_BIT, DECK_SIZE, CardSet
from handrank._equity.deals.deal cimport Deal, Seat
from handrank._equity.deals.pots cimport MAX_BOARD_CARDS, Payer, Pots
from handrank._equity.deals.tally cimport Sums, Tally, add_block, greatest_error
from handrank._equity.engines.sampled.cycle cimport MIN_CYCLE, cycle_length, lay_cycle
from handrank._equity.engines.sampled.hand_stream cimport MAX_TURNS, HandStream, Position
from handrank._equity.engines.sampled.redraw cimport Redraw, Streams
from handrank._equity.engines.sampled.showdown cimport (
    Layout, Ranked, WinnerCounts, count_categories, count_lanes, find_winners, rank_plane,
    record_counts,
)
from handrank._ranges.store.hand_bits cimport lowest_bit
from handrank._ranking.simd.kernels cimport (
    PLANE, RANDOM_STREAMS, Dealer, Plane, chosen_kernel, dealer_of
)
from handrank._support.rng cimport next_below, next_bits, scramble
from handrank._support.scratch cimport scratch, start_of

cdef enum:
    # A block is no more than this fraction of the deals before it, so that there are always enough
    # blocks to measure the error. In a run's opening, several blocks therefore share a plane.
    MIN_BLOCKS = 32
    MAX_OPENING_BLOCK = 64
    MAX_BLOCK_PLANES = 128
    # If it is redrawn, a deal of the hands leads to up to this many trials.
    REDRAWN_REACH = 256
    MAX_COPIES = 16
    # Offers to one player between two planes, and the pilot that decides how many are needed.
    MAX_OFFERS = 4
    PILOT_OFFERS = 4
    PILOT_COPIES = 4
    FLOP = 3

# Offers go on until about this share of the deals keep their combo. If the last offer leaves more
# than the second share, fresh deals are better.
cdef double WANTED_UNCHANGED = 0.2, MAX_UNCHANGED = 0.7

# A run may stop for its error only after this many trials. A shorter one has smaller blocks.
MIN_TRIALS_TO_STOP = MIN_BLOCKS * MAX_OPENING_BLOCK

cdef struct Workspace:
    Plane planes[DECK_SIZE + MAX_BOARD_CARDS]  # Two boards may start with the same cards.
    Plane fixed[DECK_SIZE]
    Ranked ranked
    WinnerCounts counts
    Position position
    Streams streams


cdef void seed_streams(Streams* streams, uint64_t seed, uint64_t chunk) noexcept nogil:
    """Start the random streams that belong to one chunk of a seed."""
    cdef uint64_t state = scramble(scramble(seed) + scramble(~chunk))
    cdef int i
    for i in range(RANDOM_STREAMS):
        streams.planes.a[i] = next_bits(&state)
        streams.planes.b[i] = next_bits(&state)
        streams.planes.c[i] = next_bits(&state)
    streams.planes.counter = 1
    streams.single = next_bits(&state)


cdef inline void take_lowest_cards(
    uint64_t* hands, const int* first_lanes, int deals, int copies, Plane* plane
) noexcept nogil:
    """Move each hand's lowest card to the lanes of its deal, which are at most `copies`."""
    cdef int8_t ids[PLANE + MAX_COPIES]
    cdef int deal, card = 0
    for deal in range(deals):
        card, hands[deal] = lowest_bit(hands[deal]), hands[deal] & (hands[deal] - 1)
        if copies == 1:
            ids[deal] = card
        else:  # One store of a fixed size, which the next deal's partly covers.
            memset(ids + first_lanes[deal], card, MAX_COPIES)
    # Lanes that will not be counted must still hold a possible deal.
    memset(ids + first_lanes[deals - 1], card, PLANE - first_lanes[deals - 1])
    memcpy(plane.ids, ids, PLANE)


@cython.final
cdef class Sampler:
    """Deals random trials of a question and tallies their winners.

    ``stream`` deals the seats in ``ranged``, in that order, so ``deal`` needs only two combos of
    each. The seat after the last is the flop. A deal from the stream serves ``run_outs`` trials.
    """

    cdef Deal deal
    cdef Pots pots
    cdef int boards, second_board_plane
    cdef list owners
    cdef Layout layout
    cdef const Dealer* dealer
    cdef HandStream stream
    cdef int drawn_sizes[MAX_TURNS]
    cdef int drawn_planes[DECK_SIZE]
    cdef int run_outs, drawn_count, random_count, fixed_count, redraw_count
    cdef int random_planes[DECK_SIZE]
    cdef uint8_t fixed_ids[DECK_SIZE]
    # For each random card, a cycle of its places in the deck, and the first PLANE of them again.
    cdef int8_t places[DECK_SIZE][MIN_CYCLE + DECK_SIZE + PLANE]
    cdef int place_counts[DECK_SIZE]
    cdef void* redraws[MAX_TURNS]
    cdef int offers[MAX_TURNS]

    def __cinit__(
        self, Deal deal not None, HandStream stream not None, list ranged, int run_outs,
        bytes category_of, Pots pots,
    ):
        cdef CardSet fixed_cards = deal.unavailable
        cdef const Seat* seat
        cdef int* first_plane = self.layout.first_plane
        cdef int player, card
        self.deal, self.pots, self.owners = deal, pots, [category_of]
        self.stream, self.run_outs = stream, run_outs
        if category_of is not None:
            self.layout.category_of = category_of
        self.layout.kernel = chosen_kernel()
        self.dealer = self.layout.dealer = dealer_of(self.layout.kernel)
        self.layout.high = &deal.game.main
        self.layout.low = &deal.game.low if deal.split else NULL
        self.layout.board_size = deal.board_size
        for player in range(deal.players):
            seat = &deal.seats[player]
            first_plane[player + 1] = first_plane[player] + seat.known + seat.unknown
            if seat.count == 1:
                fixed_cards |= seat.combos[0].cards
        # The first cards are spread most evenly, and the board matters most.
        shown = deal.board.count + FLOP * (deal.players in ranged)
        self.mark_random(first_plane[deal.players] + shown, deal.board_size - shown)
        self.boards = 1 if pots is None else pots.boards
        if self.boards > 1:
            self.second_board_plane = first_plane[deal.players] + deal.board_size
            shown = pots.second_board.count
            self.mark_random(self.second_board_plane + shown, deal.board_size - shown)
        for player in range(deal.players):
            seat = &deal.seats[player]
            self.mark_random(first_plane[player] + seat.known, seat.unknown)
        for card in range(DECK_SIZE):
            if fixed_cards & CARD_BIT[card]:
                self.fixed_ids[self.fixed_count] = card
                self.fixed_count += 1
        for turn, player in enumerate(ranged):
            self.drawn_sizes[turn] = deal.seats[player].known if player < deal.players else FLOP
            for card in range(self.drawn_sizes[turn]):
                self.drawn_planes[self.drawn_count] = first_plane[player] + card
                self.drawn_count += 1

    def lay_cycles(self):
        """Prepare to spread the cards evenly, as every chunk but the opening does."""
        cdef uint16_t cycle[MIN_CYCLE + DECK_SIZE]
        cdef int card, left, i
        for card in range(self.random_count):
            left = DECK_SIZE - self.fixed_count - self.drawn_count - card
            lay_cycle(cycle, left, scramble(card))
            self.place_counts[card] = cycle_length(left)
            for i in range(self.place_counts[card]):
                self.places[card][i] = <int8_t>cycle[i]
            memcpy(&self.places[card][self.place_counts[card]], self.places[card], PLANE)

    cdef void mark_random(self, int first, int count) noexcept:
        for plane in range(first, first + count):
            self.random_planes[self.random_count] = plane
            self.random_count += 1

    def use_redraws(self, list redraws):
        """Make later planes by these redraws if they change enough combos, and say whether they do.

        There is one for each seat that the stream deals.
        """
        cdef bytes space = scratch(sizeof(Workspace))
        cdef Workspace* work = <Workspace*>start_of(space)
        cdef Redraw redraw
        cdef double refused, unchanged
        cdef int i = 0, _offer
        self.owners += redraws
        self.start(work, 0, 0)
        self.draw_ranges(work, PLANE, PLANE, PILOT_COPIES)
        for redraw in redraws:
            self.redraws[i], self.offers[i], refused = <void*>redraw, 1, 0
            for _offer in range(PILOT_OFFERS):
                refused += self.offer(work, i)
            refused /= PILOT_OFFERS * PLANE
            unchanged = refused
            while unchanged > WANTED_UNCHANGED and self.offers[i] < MAX_OFFERS:
                unchanged *= refused
                self.offers[i] += 1
            if unchanged > MAX_UNCHANGED:
                return False
            i += 1
        self.redraw_count = i
        return True

    def run(self, uint64_t seed, uint64_t chunk, int trials, long long earlier, double stderr):
        """Deal ``trials`` deals, to follow ``earlier`` others, and return their tally.

        With no earlier deals, it stops once every error is within ``stderr``. The deals depend on
        the other arguments alone, so threads cannot change a result.
        """
        return self.run_chunk(seed, chunk, trials, earlier, stderr, None)

    def run_pots(self, uint64_t seed, uint64_t chunk, int trials, long long earlier, double stderr):
        """As ``run``, with shares of all the pots. Also return the count of each outcome."""
        cdef Payer payer = Payer(self.pots, self.deal.split)
        return self.run_chunk(seed, chunk, trials, earlier, stderr, payer), payer.outcomes

    def deals(self, uint64_t seed, uint64_t chunk, Py_ssize_t count):
        """Return ``count`` rows of card masks: each seat's whole hand, the flop, and the rest."""
        cdef int seats = self.deal.players, width = seats + 2, lanes, lane, column, plane
        cdef bytearray rows = bytearray(count * width * sizeof(uint64_t))
        cdef uint64_t* row = <uint64_t*><char*>rows
        cdef int first[MAX_TURNS + 2]
        cdef bytes space = scratch(sizeof(Workspace))
        cdef Workspace* work = <Workspace*>start_of(space)
        memcpy(first, self.layout.first_plane, sizeof(self.layout.first_plane))
        first[seats + 1] = first[seats] + min(<int>FLOP, self.deal.board_size)
        first[seats + 2] = first[seats] + self.deal.board_size
        with nogil:
            self.start(work, seed, chunk)
            while count > 0:
                lanes = <int>min(count, <Py_ssize_t>PLANE)
                self.draw_ranges(work, lanes, 0, 1)
                self.deal_the_rest(work, True)
                for column in range(width):
                    for plane in range(first[column], first[column + 1]):
                        for lane in range(lanes):
                            row[lane * width + column] |= 1ULL << work.planes[plane].ids[lane]
                row += lanes * width
                count -= lanes
        return bytes(rows)

    cdef Tally run_chunk(
        self, uint64_t seed, uint64_t chunk, int trials, long long earlier, double stderr,
        Payer payer,
    ):
        cdef Tally tally = Tally(self.deal.players if payer is None else self.pots.players)
        cdef bytes space = scratch(sizeof(Workspace))
        cdef Workspace* work = <Workspace*>start_of(space)
        cdef int done = 0, planes
        if earlier and self.random_count and not self.place_counts[0]:
            raise RuntimeError("the cycles have not been laid")
        with nogil:
            self.start(work, seed, chunk)
            if not earlier:
                trials = done = self.run_opening(work, trials, stderr, payer, &tally.sums)
            while done < trials:
                planes = <int>min((earlier + done) // (MIN_BLOCKS * PLANE), <int>MAX_BLOCK_PLANES)
                done += self.run_block(work, max(planes, 1), trials - done, payer, &tally.sums)
        tally.deals = trials
        return tally

    cdef void start(self, Workspace* work, uint64_t seed, uint64_t chunk) noexcept nogil:
        seed_streams(&work.streams, seed, chunk)
        memset(&work.counts, 0, sizeof(work.counts))
        self.stream.start(&work.position, next_bits(&work.streams.single))
        self.lay_fixed_cards(work)

    cdef int run_opening(
        self, Workspace* work, int trials, double stderr, Payer payer, Sums* sums
    ) except -1 nogil:
        """Deal the first trials, with independent run-outs, and return how many were needed."""
        cdef bint independent = self.stream.spacing == 1 and self.run_outs == 1
        cdef int size = PLANE if independent else MAX_OPENING_BLOCK, done = 0, lanes, first
        cdef Sums block
        while not independent and size > 1 and size * MIN_BLOCKS > trials:
            size //= 2
        memset(&block, 0, sizeof(block))
        block.players = sums.players
        while done < trials:
            lanes, first = min(trials - done, <int>PLANE), 0
            self.draw_ranges(work, lanes, size, min(self.run_outs, <int>MAX_COPIES))
            self.deal_the_rest(work, True)
            self.show_down(work, payer, sums.players)
            while first < lanes:
                self.count(work, first, min(first + size, lanes), payer, &block)
                self.end_block(work, payer, &block, independent, sums)
                first += size
            done += lanes
            if done >= MIN_BLOCKS * MAX_OPENING_BLOCK and greatest_error(sums) <= stderr:
                break
        return done

    cdef int run_block(
        self, Workspace* work, int planes, int most, Payer payer, Sums* sums
    ) except -1 nogil:
        """Deal a block of some planes, but of no more than `most` trials. Return its size."""
        cdef int size = min(planes * PLANE, most), plane, i, _offer
        # In a short block, a deal of the hands has its run-outs side by side.
        cdef int copies = (REDRAWN_REACH if self.redraw_count else self.run_outs) // planes
        cdef Sums block
        copies = min(max(1, copies), <int>MAX_COPIES)
        memset(&block, 0, sizeof(block))
        block.players = sums.players
        for plane in range((size + PLANE - 1) // PLANE):
            if not plane or (not self.redraw_count and plane % self.run_outs == 0):
                self.draw_ranges(work, PLANE, 0 if plane else PLANE, copies)
            for i in range(self.redraw_count):
                for _offer in range(self.offers[i]):
                    self.offer(work, i)
            self.deal_the_rest(work, False)
            self.show_down(work, payer, sums.players)
            self.count(work, 0, min(size - plane * PLANE, <int>PLANE), payer, &block)
        self.end_block(work, payer, &block, False, sums)
        return size

    cdef void show_down(self, Workspace* work, Payer payer, int players) noexcept nogil:
        rank_plane(
            &self.layout, work.planes, self.deal.players, players, self.boards, &work.ranked
        )
        if payer is None:
            find_winners(&self.layout, players, &work.ranked)

    cdef int count(
        self, Workspace* work, int first, int stop, Payer payer, Sums* block
    ) except -1 nogil:
        if self.layout.category_of != NULL:
            count_categories(&self.layout, &work.ranked, self.boards, first, stop, block)
        if payer is not None:
            return payer.count_lanes(work.ranked.ranks[0][0][0], first, stop, block)
        count_lanes(&self.layout, &work.ranked, first, stop, &work.counts, block)
        return 0

    cdef int end_block(
        self, Workspace* work, Payer payer, Sums* block, bint independent, Sums* sums
    ) except -1 nogil:
        """Move what has been counted to the sums, and leave the block empty."""
        if payer is None:
            record_counts(&work.counts, self.deal.split, block)
        else:
            payer.pay_all(block)
        add_block(sums, block, independent)
        block.weight = 0
        memset(block.of, 0, block.players * sizeof(block.of[0]))
        return 0

    cdef int offer(self, Workspace* work, int redraw) noexcept nogil:
        cdef const Plane* others[DECK_SIZE]
        cdef int player = (<Redraw>self.redraws[redraw]).player, count = 0, i
        cdef int own = self.layout.first_plane[player], cards = (<Redraw>self.redraws[redraw]).cards
        for i in range(self.drawn_count):
            if not own <= self.drawn_planes[i] < own + cards:
                others[count] = &work.planes[self.drawn_planes[i]]
                count += 1
        return (<Redraw>self.redraws[redraw]).offer(
            self.dealer, &work.streams, &work.planes[own], others, count
        )

    cdef void lay_fixed_cards(self, Workspace* work) noexcept nogil:
        cdef const Seat* seat
        cdef const int* first_plane = self.layout.first_plane
        cdef int player, i
        for player in range(self.deal.players):
            seat = &self.deal.seats[player]
            for i in range(seat.known):
                memset(&work.planes[first_plane[player] + i], seat.combos[0].ids[i], PLANE)
        for i in range(self.deal.board.count):
            memset(&work.planes[first_plane[self.deal.players] + i], self.deal.board.ids[i], PLANE)
        if self.second_board_plane:
            for i in range(self.pots.second_board.count):
                memset(
                    &work.planes[self.second_board_plane + i], self.pots.second_board.ids[i], PLANE
                )
        for i in range(self.fixed_count):
            memset(&work.fixed[i], self.fixed_ids[i], PLANE)

    cdef void draw_ranges(self, Workspace* work, int lanes, int block, int copies) noexcept nogil:
        """Put each new deal of the hands in `copies` lanes.

        Unless `block` is 0, the lanes form blocks of that size, with a spacing before each.
        """
        cdef uint64_t hands[MAX_TURNS][PLANE]
        cdef int first_lanes[PLANE]
        cdef int turns = self.stream.depth, deals = 0, lane = 0, stop, turn, _card
        cdef const int* planes = self.drawn_planes
        if not turns:
            return
        while lane < lanes:
            stop = min(lane + block, lanes) if block else lanes
            self.stream.advance(&work.position, self.stream.spacing - 1 if block else 0)
            while lane < stop:
                self.stream.advance(&work.position, 1)
                for turn in range(turns):
                    hands[turn][deals] = work.position.hands[turn]
                first_lanes[deals], deals, lane = lane, deals + 1, min(lane + copies, stop)
        for turn in range(turns):
            for _card in range(self.drawn_sizes[turn]):
                take_lowest_cards(hands[turn], first_lanes, deals, copies, &work.planes[planes[0]])
                planes += 1

    cdef void deal_the_rest(self, Workspace* work, bint independent) noexcept nogil:
        cdef Plane taken[DECK_SIZE]
        cdef Plane* dealt[DECK_SIZE]
        cdef int fixed = self.fixed_count, gone = fixed + self.drawn_count, start, i
        if not self.random_count:
            return
        for i in range(fixed):
            self.dealer.copy_plane(&taken[i], work.fixed[i].ids)
        for i in range(self.drawn_count):
            self.dealer.copy_plane(&taken[fixed + i], work.planes[self.drawn_planes[i]].ids)
        for i in range(self.random_count):
            dealt[i] = &work.planes[self.random_planes[i]]
        if independent:
            self.dealer.deal_planes(
                &work.streams.planes, taken, fixed, gone, dealt, self.random_count
            )
            return
        for i in range(self.random_count):
            start = next_below(&work.streams.single, self.place_counts[i])
            self.dealer.copy_plane(dealt[i], &self.places[i][start])
        self.dealer.deal_places(taken, fixed, gone, dealt, self.random_count)
