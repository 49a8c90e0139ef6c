"""Exact figures for many rows of cards, each against a two-card range or against known hands.

A row has its hands, then a board, then dead cards. Against a range, every run-out is scored in the
way that river.pxd describes.
"""

cimport cython
from libc.math cimport NAN
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from handrank._cards.cards cimport card_tuple
from handrank._cards.encoding cimport (
    DECK_SIZE, RANK_COUNT, SUIT_COUNT, CardSet, Hand, empty_hand, with_card, with_cards, with_part
)
from handrank._cards.games cimport Game
from handrank._cards.tables cimport HIGH, Lookup, look_up
from handrank._equity.deals.deal cimport HOLDEM_COMBOS, Combo, Deal, mask_of
from handrank._equity.deals.known_hands cimport (
    MAX_TO_COME, Layout, Winners, find_winners, layout_of
)
from handrank._equity.deals.suits cimport likeness
from handrank._equity.deals.tally cimport POT_UNITS, Matchups, RowSums, Tally, share_of
from handrank._equity.engines.bulk.random_river cimport (
    PADDED_RANKS, RiverTable, fill_river_table, score_against_random
)
from handrank._equity.engines.bulk.river cimport (
    SUIT_SETS, PairedRange, add_to_range, clear_range, finish_range, score_against_range
)
from handrank._equity.engines.exact.preflop cimport Holding, holding_of, score_preflop, stored_table
from handrank._support.assertions cimport assert_that
from handrank._support.rng cimport GOLDEN_RATIO
from handrank._support.scratch cimport scratch, start_of
from handrank._support.subsets cimport choose, first_subset, next_subset, nth_subset

from functools import cache

from handrank._equity.engines.exact import RankWalk
from handrank._equity.engines.prices import nanoseconds_for

cdef enum:
    RUN_OUTS_PER_PART = 1 << 16
    SMALL_MEMO_BITS = 11  # from the flop on
    LARGE_MEMO_BITS = 14

cdef enum:
    BEHIND, LEVEL, AHEAD, STANDINGS

# An equity on the edge of two bins belongs in the upper one, even if rounding left it just short.
cdef double ON_THE_EDGE = 1e-9

# Against a random hand, a row's run-outs have one result if they have the same ranks, and the
# same cards of any suit that can make a flush. A hash table keeps the row's latest results.
cdef struct MemoEntry:
    uint64_t run_out
    Py_ssize_t row
    Matchups matchups

cdef struct Memo:
    MemoEntry* table
    int bits
    Py_ssize_t row  # counted from 1

cdef struct Row:
    Hand hole, board
    uint8_t suits_left[PADDED_RANKS]

cdef struct Potential:
    double strength, positive, negative, mean, mean_square


cdef class Rows:
    """An engine whose ``sums`` answers rows of cards. Each row takes about ``nanoseconds``.

    A row's run-outs are split into ``parts``, which the caller adds up.
    """

    cdef readonly int parts
    cdef readonly double nanoseconds

    def __cinit__(self, *_):
        self.parts = 1


@cache
def _river_table(Game game):
    cdef bytearray table = bytearray(sizeof(RiverTable))
    fill_river_table(<RiverTable*><char*>table, game.main.ranking)
    return table


@cython.final
cdef class RowsVRange(Rows):
    """Works out the exact equity of each row's hand against one range.

    The range is the first player's in ``deal``. For each row, ``sums`` gives a ``RowSums``, or with
    ``bins`` the weight of the run-outs in each bin.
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

    def __cinit__(self, Deal deal not None, int board, int dead, int bins):
        cdef int deck_size = DECK_SIZE - deal.game.lowest_id, combos = deal.seats[0].count, i
        cdef const Combo* combo
        self.deal, self.lookup, self.bins = deal, deal.game.main.ranking.direct[7], bins
        self.board, self.width, self.to_come = board, 2 + board + dead, 5 - board
        if self.width == 2 and not bins and deal.game.main.ranking == &HIGH:
            self.preflop_table = stored_table()
            self.nanoseconds = nanoseconds_for("preflop", matchups=combos)
            for i in range(combos):
                combo = &deal.seats[0].combos[i]
                self.opposing[i] = holding_of(combo.ids, combo.weight)
            return
        if not deal.weighted and combos == choose(deck_size, 2):
            self.table_owner = _river_table(deal.game)
            self.river_table = <const RiverTable*><char*>self.table_owner
        else:
            clear_range(&self.against)
            for i in range(combos):
                add_to_range(&self.against, &deal.seats[0].combos[i])
            finish_range(&self.against)
        self.run_outs = choose(deck_size - self.width, self.to_come)
        self.parts = (self.run_outs - 1) // RUN_OUTS_PER_PART + 1
        self.nanoseconds = nanoseconds_for(
            "rows", bins=bins, run_outs=self.run_outs, rank_pairs=self.run_outs * self.against.count
        )

    def sums(self, bytes rows not None, int part):
        cdef Py_ssize_t count = len(rows) // self.width, row
        cdef size_t size = self.bins * sizeof(double) if self.bins else sizeof(RowSums)
        cdef bytearray result = bytearray(count * size)
        cdef const uint8_t* ids = rows
        cdef char* sums = result
        cdef Memo memo = Memo(NULL, 0, 0)
        if self.preflop_table is not None:
            self.look_up_preflop(ids, count, <RowSums*>sums)
            return result
        if self.river_table != NULL and self.to_come:
            memo.bits = SMALL_MEMO_BITS if self.to_come <= 2 else LARGE_MEMO_BITS
            memo.table = <MemoEntry*>calloc(1 << memo.bits, sizeof(MemoEntry))
            if memo.table == NULL:
                raise MemoryError()
        with nogil:
            for row in range(count):
                memo.row += 1
                self.sum_row(ids + row * self.width, part, &memo, <double*>(sums + row * size))
        free(memo.table)
        return result

    cdef void look_up_preflop(self, const uint8_t* ids, Py_ssize_t count, RowSums* sums) noexcept:
        cdef const uint8_t* table = self.preflop_table
        cdef Holding hand
        cdef Matchups found
        cdef Py_ssize_t row
        with nogil:
            for row in range(count):
                hand = holding_of(ids + 2 * row, 1)
                found = score_preflop(table, hand, self.opposing, self.deal.seats[0].count)
                self.add(<double*>&sums[row], found)

    cdef void sum_row(
        self, const uint8_t* ids, int part, Memo* memo, double* sums
    ) noexcept nogil:
        """Add one part of a row's run-outs to its sums."""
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
            toggle_card(&row, ids[i])
        if not self.to_come:
            self.add(sums, self.score_river(&row, row.board))
            return
        for card in range(self.deal.game.lowest_id, DECK_SIZE):
            deck[deck_size] = card
            deck_size += row.suits_left[card // SUIT_COUNT] >> card % SUIT_COUNT & 1
        nth_subset(picks, self.to_come, deck_size, first)
        for _run_out in range(first, min(first + RUN_OUTS_PER_PART, self.run_outs)):
            self.add(sums, self.score_run_out(&row, deck, picks, memo))
            next_subset(picks, self.to_come, deck_size)

    cdef inline Matchups score_run_out(
        self, Row* row, const uint8_t* deck, const int* picks, Memo* memo
    ) noexcept nogil:
        """Sum the row's matchups on the run-out that `picks` takes from the deck."""
        cdef Hand board = row.board
        cdef MemoEntry* entry = NULL
        cdef uint64_t run_out = 0
        cdef Matchups matchups
        cdef int i
        for i in range(self.to_come):
            board = with_card(board, deck[picks[i]])
        if memo.table != NULL:
            run_out = likeness(board)
            entry = &memo.table[run_out * GOLDEN_RATIO >> (64 - memo.bits)]
            if entry.row == memo.row and entry.run_out == run_out:
                return entry.matchups
        for i in range(self.to_come):
            toggle_card(row, deck[picks[i]])
        matchups = self.score_river(row, board)
        for i in range(self.to_come):
            toggle_card(row, deck[picks[i]])
        if entry != NULL:
            entry.run_out, entry.row, entry.matchups = run_out, memo.row, matchups
        return matchups

    cdef Matchups score_river(self, const Row* row, Hand board) noexcept nogil:
        if self.river_table == NULL:
            return score_against_range(&self.against, self.lookup, row.hole, board, row.suits_left)
        return score_against_random(self.river_table, row.hole, board, row.suits_left)

    cdef inline void add(self, double* sums, Matchups matchups) noexcept nogil:
        """Add one run-out's matchups to a row's sums, or to its histogram."""
        cdef RowSums* row = <RowSums*>sums
        cdef double share = matchups.beaten + matchups.tied / 2, faced = matchups.faced
        if not self.bins:
            row.weight += faced
            row.win += matchups.beaten
            row.tie += matchups.tied
            row.share += share
        elif faced:
            sums[min(<int>(share * self.bins / faced + ON_THE_EDGE), self.bins - 1)] += faced


cdef inline void toggle_card(Row* row, uint8_t card) noexcept nogil:
    row.suits_left[card // SUIT_COUNT] ^= 1 << card % SUIT_COUNT


@cython.final
cdef class RowPotentials(Rows):
    """Works out each row's strength and potential against one range.

    The range is the first player's in ``deal``, and a row's board has three to five cards. A row
    splits the range into the combos that its hand now beats, ties and loses to, and scores each
    part on every run-out. For each row, ``sums`` gives a ``Potential``.
    """

    cdef Deal deal
    cdef Hand holes[HOLDEM_COMBOS]
    cdef int board, width

    def __cinit__(self, Deal deal not None, int board, int dead):
        cdef int i
        assert_that(3 <= board <= 5)
        self.deal, self.board, self.width = deal, board, 2 + board + dead
        for i in range(deal.seats[0].count):
            self.holes[i] = with_cards(Hand(0, 0), deal.seats[0].combos[i].ids, 2)
        self.nanoseconds = nanoseconds_for(
            "rows", split_combos=deal.seats[0].count,
            split_run_outs=choose(DECK_SIZE - self.width, 5 - board),
        )

    def sums(self, bytes rows not None, int part):
        cdef Py_ssize_t count = len(rows) // self.width, row
        cdef bytearray result = bytearray(count * sizeof(Potential))
        cdef Potential* found = <Potential*><char*>result
        cdef const uint8_t* ids = rows
        cdef bytes space = scratch(STANDINGS * sizeof(PairedRange))
        cdef PairedRange* ranges = <PairedRange*>start_of(space)
        with nogil:
            for row in range(count):
                found[row] = self.solve(ids + row * self.width, ranges)
        return result

    cdef Potential solve(self, const uint8_t* ids, PairedRange* ranges) noexcept nogil:
        cdef Hand hole = with_cards(Hand(0, 0), ids, 2)
        cdef Hand board = with_cards(empty_hand(), ids + 2, self.board)
        cdef CardSet seen = with_cards(empty_hand(), ids, self.width).cards
        cdef Lookup lookup = self.deal.game.main.ranking.direct[2 + self.board]
        cdef int own = look_up(&lookup, with_part(board, hole)), other, standing, i
        cdef double now[STANDINGS]
        cdef const Combo* combo
        for standing in range(STANDINGS):
            now[standing] = 0
            clear_range(&ranges[standing])
        for i in range(self.deal.seats[0].count):
            combo = &self.deal.seats[0].combos[i]
            if not combo.cards & seen:
                other = look_up(&lookup, with_part(board, self.holes[i]))
                standing = (own <= other) + (own < other)
                now[standing] += combo.weight
                if self.board < 5:
                    add_to_range(&ranges[standing], combo)
        cdef double faced = now[BEHIND] + now[LEVEL] + now[AHEAD]
        if not faced:
            return Potential(NAN, NAN, NAN, NAN, NAN)
        cdef double strength = (now[AHEAD] + now[LEVEL] / 2) / faced
        cdef Potential found = Potential(strength, 0, 0, strength, strength * strength)
        if self.board < 5:
            for standing in range(STANDINGS):
                finish_range(&ranges[standing])
            self.look_ahead(hole, board, seen, ranges, &found)
        return found

    cdef void look_ahead(
        self, Hand hole, Hand board, CardSet seen, const PairedRange* ranges, Potential* found
    ) noexcept nogil:
        """Fill in the figures that depend on the run-outs. A tie is half ahead and half behind."""
        cdef Lookup lookup = self.deal.game.main.ranking.direct[7]
        cdef uint8_t deck[DECK_SIZE]
        cdef uint8_t suits_left[RANK_COUNT]
        cdef Matchups later[STANDINGS]
        cdef Matchups river
        cdef Hand full
        cdef int picks[2]
        cdef int to_come = 5 - self.board, deck_size = self.deal.list_deck(seen, deck), i
        cdef double share, faced, shares = 0, squares = 0, all_faced = 0
        memset(later, 0, sizeof(later))
        first_subset(picks, to_come)
        while True:
            # The ranges hold no card that is seen, so only the run-out blocks them.
            memset(suits_left, SUIT_SETS - 1, RANK_COUNT)
            full, share, faced = board, 0, 0
            for i in range(to_come):
                full = with_card(full, deck[picks[i]])
                suits_left[deck[picks[i]] // SUIT_COUNT] ^= 1 << deck[picks[i]] % SUIT_COUNT
            for i in range(STANDINGS):
                river = score_against_range(&ranges[i], lookup, hole, full, suits_left)
                later[i].beaten += river.beaten
                later[i].tied += river.tied
                later[i].faced += river.faced
                share += river.beaten + river.tied / 2
                faced += river.faced
            if faced:
                shares += share
                squares += share * (share / faced)
                all_faced += faced
            if not next_subset(picks, to_come, deck_size):
                break
        found.mean, found.mean_square = shares / all_faced, squares / all_faced
        found.positive = ratio(
            later[BEHIND].beaten + later[BEHIND].tied / 2 + later[LEVEL].beaten / 2,
            later[BEHIND].faced + later[LEVEL].faced / 2,
        )
        found.negative = ratio(
            lost(later[AHEAD]) + later[AHEAD].tied / 2 + lost(later[LEVEL]) / 2,
            later[AHEAD].faced + later[LEVEL].faced / 2,
        )


cdef inline double lost(Matchups matchups) noexcept nogil:
    return max(matchups.faced - matchups.beaten - matchups.tied, 0)


cdef inline double ratio(double part, double whole) noexcept nogil:
    return part / whole if whole else 0


@cython.final
cdef class RowsVHands(Rows):
    """Works out the first player's ``RowSums`` in each row of known hands, in any game."""

    cdef Game game
    cdef Layout layout
    cdef bytes preflop_table

    def __cinit__(self, Game game not None, int players, int hole, int board, int dead):
        self.game = game
        self.layout = layout_of(game, players, hole, board, dead)
        cdef int width = self.layout.width, to_come = self.layout.to_come
        work = {"rows": 1}
        if width == 4 and game.main.ranking == &HIGH:
            self.preflop_table = stored_table()
        elif to_come > MAX_TO_COME:
            work["walks"] = 1
        else:
            hands = choose(DECK_SIZE - width, to_come) * players
            work["omaha_hands" if game.two_must_play else "hands"] = hands
        self.nanoseconds = nanoseconds_for("rows", **work)

    def sums(self, bytes rows not None, int part):
        cdef Py_ssize_t count = len(rows) // self.layout.width, row
        cdef bytearray result = bytearray(count * sizeof(RowSums))
        cdef RowSums* sums = <RowSums*><char*>result
        cdef const uint8_t* ids = rows
        cdef const uint8_t* table
        if self.preflop_table is not None:
            table = self.preflop_table
            with nogil:
                for row in range(count):
                    sums[row] = look_up_preflop(table, ids + 4 * row)
        elif self.layout.to_come > MAX_TO_COME:
            for row in range(count):
                sums[row] = self.walk_boards(ids + row * self.layout.width)
        else:
            with nogil:
                for row in range(count):
                    sums[row] = visit_run_outs(&self.layout, ids + row * self.layout.width)
        return result

    cdef RowSums walk_boards(self, const uint8_t* ids) except *:
        """Answer one row with an engine of ``equity``, which runs far longer than it takes to make.
        """
        cdef int hole = self.layout.hole, held = self.layout.players * hole, player
        cdef int seen = held + self.layout.board
        holdings = [
            ({mask_of(ids + player * hole, hole): 1.0}, 0) for player in range(self.layout.players)
        ]
        board = card_tuple(ids + held, self.layout.board)
        dead = card_tuple(ids + seen, self.layout.width - seen)
        deal = Deal(self.game, holdings, board, dead, self.game.board_cards)
        cdef Tally tally = RankWalk(deal, None).run(0, 1)
        own = tally.sums.of[0]
        return RowSums(tally.sums.weight, own.win, own.tie, own.share / POT_UNITS)


cdef RowSums look_up_preflop(const uint8_t* table, const uint8_t* ids) noexcept nogil:
    cdef Holding other = holding_of(ids + 2, 1)
    cdef Matchups found = score_preflop(table, holding_of(ids, 1), &other, 1)
    return RowSums(found.faced, found.beaten, found.tied, found.beaten + found.tied / 2)


cdef RowSums visit_run_outs(const Layout* layout, const uint8_t* ids) noexcept nogil:
    cdef int wins = 0, ties = 0, involved, i
    cdef double units = 0
    cdef Winners winners
    find_winners(layout, ids, &winners)
    for i in range(winners.count):
        involved = winners.high[i] | winners.low[i]
        wins += involved == 1
        if (involved & 1) & (involved != 1):
            ties += 1
            units += share_of(winners.high[i], winners.low[i], 0)
    return RowSums(winners.count, wins, ties, wins + units / POT_UNITS)
