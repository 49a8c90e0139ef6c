"""Exact Omaha equity of whole hands: one walk of the board's ranks for each choice of combos."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free

from handrank._core.board_walk cimport (
    BoardWalk, SuitPattern, add_flushes, copy_results, finish_walk, new_walk, note_plain,
    set_available,
)
from handrank._core.deal cimport MOST_HOLE_CARDS, MOST_PLAYERS, Combo, Deal
from handrank._core.encoding cimport DECK_SIZE, SUIT_COUNT, CardSet, ranks_in_suit
from handrank._core.multisets cimport Multiset, list_multisets
from handrank._core.omaha cimport (
    LOW_RANK_BIT, MOST_PAIRS, MOST_TRIPLES, best_plain, list_columns, list_rows, low_mask, omaha_low
)
from handrank._core.subsets cimport choose
from handrank._core.tables cimport OMAHA, slot_of
from handrank._core.tally cimport Tally, winners_among

cdef double NS_PER_LOOKUP = 1.2, NS_PER_RUN_OUT = 40, NS_PER_WALK = 1500


@cython.final
cdef class OmahaWalk:
    """A job of ``size`` choices of combos that takes about ``nanoseconds``."""

    cdef Deal deal
    cdef bytes category_of
    cdef readonly object size
    cdef readonly double nanoseconds

    def __cinit__(self, Deal deal not None, bytes category_of):
        cdef double lookups = deal.players * MOST_TRIPLES * choose(deal.seats[0].known, 2)
        cdef double per_run_out = lookups * NS_PER_LOOKUP + NS_PER_RUN_OUT * (1 + 4 * deal.split)
        self.deal, self.category_of, self.size = deal, category_of, 1
        for player in range(deal.players):
            self.size *= deal.seats[player].count
        self.nanoseconds = self.size * (
            NS_PER_WALK + choose(12 + deal.to_come, deal.to_come) * per_run_out
        )

    def run(self, long long start, long long stop):
        cdef Tally tally = Tally(self.deal.players)
        cdef BoardWalk* walk = new_walk(self.deal, self.category_of)
        cdef uint8_t deck[DECK_SIZE]
        cdef int held = self.deal.players * self.deal.seats[0].known
        cdef long long step
        if self.deal.split:
            walk.split_sums = &tally.sums
        with nogil:
            for step in range(start, stop):
                tally.deals += self.take_step(walk, step)
            tally.deals *= choose(self.deal.list_deck(0, deck) - held, walk.to_come)
            copy_results(walk, tally)
        free(walk)
        return tally

    cdef bint take_step(self, BoardWalk* walk, long long step) noexcept nogil:
        """Walk the boards for one choice of combos, unless two of them share a card."""
        cdef const Combo* combos[MOST_PLAYERS]
        cdef CardSet used = self.deal.unavailable
        cdef SuitPattern pattern
        cdef double weight = 1
        cdef int player, suit
        for player in range(walk.players):
            combos[player] = &self.deal.seats[player].combos[step % self.deal.seats[player].count]
            step //= self.deal.seats[player].count
            if used & combos[player].cards:
                return False
            used |= combos[player].cards
            weight *= combos[player].weight
        set_available(walk, used)
        visit_plain(walk, combos, self.deal.seats[0].known, weight)
        for suit in range(SUIT_COUNT):
            pattern.board = ranks_in_suit(self.deal.board.seen, suit)
            pattern.gone = ranks_in_suit(self.deal.unavailable, suit)
            for player in range(walk.players):
                pattern.holes[player] = ranks_in_suit(combos[player].cards, suit)
            add_flushes(walk, &pattern, weight)
        finish_walk(walk)
        return True


cdef void visit_plain(
    BoardWalk* walk, const Combo** combos, int hole, double weight
) noexcept nogil:
    cdef uint8_t columns[MOST_PLAYERS][MOST_PAIRS]
    cdef unsigned int low_masks[MOST_PLAYERS]
    cdef uint8_t card_ranks[MOST_HOLE_CARDS]
    cdef uint16_t rows[MOST_TRIPLES]
    cdef uint16_t highs[MOST_PLAYERS]
    cdef uint16_t lows[MOST_PLAYERS]
    cdef const Multiset* run_out
    cdef int pairs = 0, player, card, i
    cdef uint32_t packed_ranks, shown_low
    cdef uint16_t slot
    for player in range(walk.players):
        for card in range(hole):
            card_ranks[card] = combos[player].ids[card] // SUIT_COUNT
        pairs = list_columns(card_ranks, hole, columns[player])
        low_masks[player] = low_mask(combos[player].ids, hole)
    list_multisets(&walk.run_outs, walk.available, walk.to_come)
    for i in range(walk.run_outs.count[walk.to_come]):
        run_out = &walk.run_outs.of_size[walk.to_come][i]
        slot = walk.slots[i] = slot_of(&walk.boards, walk.board_key + run_out.key)
        packed_ranks, shown_low = OMAHA.ranks_of_board_slot[slot], 0
        for card in range(5):
            card_ranks[card] = packed_ranks >> 4 * card & 0xF
            shown_low |= LOW_RANK_BIT[card_ranks[card]]
        list_rows(card_ranks, 5, rows)
        for player in range(walk.players):
            highs[player] = best_plain(rows, MOST_TRIPLES, columns[player], pairs)
            lows[player] = omaha_low(low_masks[player], shown_low)
        note_plain(walk, slot, highs, walk.players, run_out.ways * weight)
        walk.plain[slot].low_winners = winners_among(lows, walk.players)
