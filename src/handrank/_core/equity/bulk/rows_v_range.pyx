"""Exact equity, or its histogram over the run-outs, of many two-card hands against one range."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from handrank._core.equity.deal cimport HOLDEM_COMBOS, Combo, Deal
from handrank._core.encoding cimport (
    DECK_SIZE, RANK_COUNT, SUIT_COUNT, Hand, empty_hand, flush_suit, key_of_ranks,
    ranks_in_suit, with_card, with_cards,
)
from handrank._core.games cimport Game
from handrank._core.equity.exact.preflop cimport NS_PER_MATCH_UP, Holding, holding_of, meet_all, stored_table
from handrank._core.equity.bulk.random_river cimport (
    PADDED_RANKS, RiverTable, fill_river_table, meet_random_hand
)
from handrank._core.equity.bulk.river cimport SUIT_SETS, PairedRange, RankPair, meet_range, three_of_a_suit
from handrank._core.subsets cimport choose, next_subset, nth_subset
from handrank._core.tables cimport HIGH, Lookup
from handrank._core.equity.tally cimport RowSums, Verdict

from functools import cache

cdef enum:
    RUN_OUTS_PER_PART = 1 << 16

cdef double NS_PER_RANK_PAIR = 3, NS_PER_RUN_OUT = 50
# An equity on the edge of two bins belongs in the upper one, even if rounding left it just short.
cdef double ON_THE_EDGE = 1e-9

# Against a random hand, a row's run-outs have one verdict if they have the same ranks, and the
# same cards of any suit that can make a flush. Notes keep the latest, in a table by hash.
cdef struct Note:
    uint64_t run_out
    Py_ssize_t row
    Verdict verdict

cdef struct Notes:
    Note* table
    int bits
    Py_ssize_t row  # counted from 1

cdef struct Row:
    Hand hole, board
    uint8_t suits_left[PADDED_RANKS]


@cache
def _river_table(Game game):
    cdef bytearray table = bytearray(sizeof(RiverTable))
    fill_river_table(<RiverTable*><char*>table, game.main.ranking)
    return table


@cython.final
cdef class RowsVRange:
    """The range is the first player's in ``deal``. A row is a hand, a board and dead cards.

    Each row takes about ``nanoseconds``, and its run-outs are split into ``parts``. For each row,
    ``sums`` gives a ``RowSums``, or with ``bins`` the weight of the run-outs in each bin.
    """

    cdef Deal deal
    cdef PairedRange against
    cdef Lookup lookup
    cdef int board, width, to_come, bins
    cdef const RiverTable* river_table  # NULL unless the range is a random hand
    cdef long long run_outs
    cdef bytearray table_owner
    cdef bytes preflop_table
    cdef Holding opposing[HOLDEM_COMBOS]
    cdef readonly int parts
    cdef readonly double nanoseconds

    def __cinit__(self, Deal deal not None, int board, int dead, int bins):
        cdef int deck_size = DECK_SIZE - deal.game.lowest_id, combos = deal.seats[0].count, i
        cdef const Combo* combo
        self.deal, self.lookup, self.bins = deal, deal.game.main.ranking.direct[7], bins
        self.board, self.width, self.to_come = board, 2 + board + dead, 5 - board
        if self.width == 2 and not bins and deal.game.main.ranking == &HIGH:
            self.preflop_table = stored_table()
            self.parts, self.nanoseconds = 1, combos * NS_PER_MATCH_UP
            for i in range(combos):
                combo = &deal.seats[0].combos[i]
                self.opposing[i] = holding_of(combo.ids, combo.weight)
            return
        if not deal.weighted and combos == choose(deck_size, 2):
            self.table_owner = _river_table(deal.game)
            self.river_table = <const RiverTable*><char*>self.table_owner
        else:
            self.pair_up()
        self.run_outs = choose(deck_size - self.width, self.to_come)
        self.parts = (self.run_outs - 1) // RUN_OUTS_PER_PART + 1
        self.nanoseconds = bins + self.run_outs * (
            NS_PER_RUN_OUT + self.against.count * NS_PER_RANK_PAIR
        )

    cdef void pair_up(self) noexcept:
        cdef int place_of[RANK_COUNT][RANK_COUNT]
        cdef int high, low, first, second, i
        cdef const Combo* combo
        memset(place_of, -1, sizeof(place_of))
        for i in range(self.deal.seats[0].count):
            combo = &self.deal.seats[0].combos[i]
            high, low = combo.ids[0] // SUIT_COUNT, combo.ids[1] // SUIT_COUNT
            if place_of[high][low] < 0:
                place_of[high][low] = self.against.count
                self.against.pairs[self.against.count] = RankPair(
                    key_of_ranks(high, low), high, low
                )
                self.against.count += 1
            for first in range(SUIT_SETS):
                for second in range(SUIT_SETS if first >> combo.ids[0] % SUIT_COUNT & 1 else 0):
                    if second >> combo.ids[1] % SUIT_COUNT & 1:
                        self.against.weights[first][second][place_of[high][low]] += combo.weight

    def sums(self, bytes rows not None, int part):
        cdef Py_ssize_t count = len(rows) // self.width, row
        cdef size_t size = self.bins * sizeof(double) if self.bins else sizeof(RowSums)
        cdef bytearray result = bytearray(count * size)
        cdef const uint8_t* ids = rows
        cdef char* sums = result
        cdef Notes notes = Notes(NULL, 0, 0)
        if self.preflop_table is not None:
            self.look_up_preflop(ids, count, <RowSums*>sums)
            return result
        if self.river_table != NULL and self.to_come:
            notes.bits = 11 if self.to_come <= 2 else 14
            notes.table = <Note*>calloc(1 << notes.bits, sizeof(Note))
            if notes.table == NULL:
                raise MemoryError()
        with nogil:
            for row in range(count):
                notes.row += 1
                self.sum_row(ids + row * self.width, part, &notes, <double*>(sums + row * size))
        free(notes.table)
        return result

    cdef void look_up_preflop(self, const uint8_t* ids, Py_ssize_t count, RowSums* sums) noexcept:
        cdef const uint8_t* table = self.preflop_table
        cdef Verdict found
        cdef Py_ssize_t row
        with nogil:
            for row in range(count):
                found = meet_all(table, ids + 2 * row, self.opposing, self.deal.seats[0].count)
                self.add(<double*>&sums[row], found)

    cdef void sum_row(
        self, const uint8_t* ids, int part, Notes* notes, double* sums
    ) noexcept nogil:
        cdef long long first = <long long>part * RUN_OUTS_PER_PART, _run_out
        cdef uint8_t deck[DECK_SIZE]
        cdef int picks[5]
        cdef int deck_size = 0, card, i
        cdef Row row
        row.hole = with_cards(Hand(0, 0), ids, 2)
        row.board = with_cards(empty_hand(), ids + 2, self.board)
        memset(row.suits_left, 0, PADDED_RANKS)
        i = self.deal.game.lowest_id // SUIT_COUNT
        memset(row.suits_left + i, SUIT_SETS - 1, RANK_COUNT - i)
        for i in range(self.width):
            toggle(&row, ids[i])
        if not self.to_come:
            self.add(sums, self.meet(&row, row.board))
            return
        for card in range(self.deal.game.lowest_id, DECK_SIZE):
            deck[deck_size] = card
            deck_size += row.suits_left[card // SUIT_COUNT] >> card % SUIT_COUNT & 1
        nth_subset(picks, self.to_come, deck_size, first)
        for _run_out in range(first, min(first + RUN_OUTS_PER_PART, self.run_outs)):
            self.add(sums, self.judge(&row, deck, picks, notes))
            next_subset(picks, self.to_come, deck_size)

    cdef inline Verdict judge(
        self, Row* row, const uint8_t* deck, const int* picks, Notes* notes
    ) noexcept nogil:
        cdef Hand board = row.board
        cdef Note* note = NULL
        cdef uint64_t run_out = 0
        cdef Verdict verdict
        cdef int i
        for i in range(self.to_come):
            board = with_card(board, deck[picks[i]])
        if notes.table != NULL:
            run_out = what_matters(board)
            note = &notes.table[run_out * 0x9E3779B97F4A7C15ULL >> (64 - notes.bits)]
            if note.row == notes.row and note.run_out == run_out:
                return note.verdict
        for i in range(self.to_come):
            toggle(row, deck[picks[i]])
        verdict = self.meet(row, board)
        for i in range(self.to_come):
            toggle(row, deck[picks[i]])
        if note != NULL:
            note.run_out, note.row, note.verdict = run_out, notes.row, verdict
        return verdict

    cdef Verdict meet(self, const Row* row, Hand board) noexcept nogil:
        if self.river_table == NULL:
            return meet_range(&self.against, self.lookup, row.hole, board, row.suits_left)
        return meet_random_hand(self.river_table, row.hole, board, row.suits_left)

    cdef inline void add(self, double* sums, Verdict verdict) noexcept nogil:
        cdef RowSums* row = <RowSums*>sums
        cdef double share = verdict.beaten + verdict.tied / 2, met = verdict.met
        if not self.bins:
            row.weight += met
            row.win += verdict.beaten
            row.tie += verdict.tied
            row.share += share
        elif met:
            sums[min(<int>(share * self.bins / met + ON_THE_EDGE), self.bins - 1)] += met


cdef inline void toggle(Row* row, uint8_t card) noexcept nogil:
    row.suits_left[card // SUIT_COUNT] ^= 1 << card % SUIT_COUNT


cdef inline uint64_t what_matters(Hand board) noexcept nogil:
    """A full board's ranks, which its key's low half tells apart, and any possible flush."""
    cdef uint64_t flush = three_of_a_suit(board), suited = 0
    if flush:
        suited = ranks_in_suit(board.cards, flush_suit(flush))
    return <uint32_t>board.key | suited << 32 | flush
