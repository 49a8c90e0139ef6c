"""Exact equity and categories of two two-card ranges before the flop.

The boards that one hand wins are those it wins without flushes, plus a correction for each suit
(preflop_scores.pxd). So ``preflop.bin`` needs no entry for each matchup: for two pairs of ranks it
has 16, one for each way that the four cards can be in or out of a suit. An entry is the plain wins
plus four times that suit's correction, and a matchup's wins are the mean of its suits' entries.

With a few dead cards, the boards that hold one are walked, and taken away from the table's. With
more, or in short deck, all the boards are walked.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t
from libc.string cimport memset

from handrank._cards.encoding cimport (
    CARD_BIT, DECK_SIZE, RANK_PAIRS, SUIT_COUNT, CardSet, Hand, empty_hand, ranks_in_suit, with_card
)
from handrank._cards.tables cimport HIGH
from handrank._equity.deals.deal cimport HOLDEM_COMBOS, Combo, Deal, holdem_index
from handrank._equity.deals.tally cimport ComboTally, Matchups, Tally
from handrank._equity.engines.exact.preflop_categories cimport (
    CategoryWalk, Step, start_categories, tally_categories
)
from handrank._equity.engines.exact.preflop_scores cimport (
    BOARD, SECOND_WINS, Boards, KnownFlushes, Ranks, Scores, Walk, score_boards
)
from handrank._support.assertions cimport assert_that
from handrank._support.scratch cimport scratch, start_of
from handrank._support.subsets cimport choose

from os import path

from handrank._equity.engines.prices import nanoseconds_for

cdef enum:
    TABLE_BYTES = RANK_PAIRS * RANK_PAIRS * PATTERNS * ENTRY_BYTES
    # The bits of a pattern that say whether each player's lower card is of the suit.
    FIRST_LOWER_CARD = 0b1000
    SECOND_LOWER_CARD = 0b0010
    # Each dead card's boards take about a third as long as all boards do.
    MAX_DEAD_TAKEN_AWAY = 3
    MAX_COMBOS_OF_RANKS = SUIT_COUNT * SUIT_COUNT

# One player's combos of the same two ranks.
cdef struct Group:
    int count
    Holding holdings[MAX_COMBOS_OF_RANKS]
    uint16_t indexes[MAX_COMBOS_OF_RANKS]

# A dict, because threads that load at once cannot safely assign a cdef variable.
cdef dict loaded = {}


cpdef bytes stored_table():
    """Return the entries of ``preflop.bin``, which is read once."""
    if not loaded:
        with open(path.join(path.dirname(__file__), "preflop.bin"), "rb") as file:
            content = file.read()
        if len(content) != TABLE_BYTES:
            raise RuntimeError("preflop.bin is damaged: install handrank again")
        # The file has every entry's first byte, then every second, since they compress better so.
        table, count = bytearray(TABLE_BYTES), len(content) // 4
        for byte in range(4):
            table[byte::4] = bytearray(content[byte * count:(byte + 1) * count])
        loaded.setdefault("table", bytes(table))
    return loaded["table"]


@cython.final
cdef class Preflop:
    """Sums each combo's matchups against a range, over all the boards that miss the dead cards.

    The job has ``size`` steps, each two pairs of ranks, and takes about ``nanoseconds``.
    """

    cdef Deal deal
    cdef bytes table  # None if the boards are walked whole
    cdef Group groups[2][RANK_PAIRS]
    cdef Ranks ranks[RANK_PAIRS]
    cdef uint8_t steps[RANK_PAIRS * RANK_PAIRS][2]
    cdef Boards parts[MAX_DEAD_TAKEN_AWAY]
    cdef int part_count
    cdef list idle_known_flushes
    cdef int64_t boards
    cdef int32_t* margins  # NULL but within write_margins
    cdef readonly long long size
    cdef readonly double nanoseconds

    def __cinit__(self, Deal deal not None):
        cdef uint8_t deck[DECK_SIZE]
        cdef int deck_size = deal.list_deck(0, deck), one, other, card
        cdef CardSet gone = 0
        cdef double matchups = deal.seats[0].count * deal.seats[1].count, walks
        if deal.players != 2 or deal.to_come != BOARD:
            raise ValueError("this engine needs two players and no board")
        self.deal, self.boards = deal, choose(deck_size - 4, BOARD)
        self.idle_known_flushes = []
        self.group_combos()
        for one in range(RANK_PAIRS):
            for other in range(one + 1 if self.is_held(one) else 0):
                if self.meet(one, other) or self.meet(other, one):
                    self.steps[self.size][0], self.steps[self.size][1] = one, other
                    self.size += 1
        if deal.game.name != "holdem" or DECK_SIZE - deck_size > MAX_DEAD_TAKEN_AWAY:
            self.add_part(empty_hand(), deal.unavailable, BOARD)
            walks = self.size * (<double>deck_size / DECK_SIZE) ** 3
            self.nanoseconds = nanoseconds_for("preflop", matchups=matchups, whole_walks=walks)
            return
        self.table = stored_table()
        for card in range(DECK_SIZE):
            if deal.unavailable & CARD_BIT[card]:
                gone |= CARD_BIT[card]
                self.add_part(with_card(empty_hand(), card), gone, BOARD - 1)
        walks = self.size * self.part_count
        self.nanoseconds = nanoseconds_for("preflop", matchups=matchups, dead_card_walks=walks)

    cdef void add_part(self, Hand shown, CardSet gone, int to_come) noexcept:
        cdef Boards* part = &self.parts[self.part_count]
        part.shown, part.gone, part.to_come = shown, gone, to_come
        self.part_count += 1

    cdef void group_combos(self) noexcept:
        cdef const Combo* combo
        cdef Holding holding
        cdef Group* group
        cdef int player, i
        for player in range(2):
            for i in range(self.deal.seats[player].count):
                combo = &self.deal.seats[player].combos[i]
                holding = holding_of(combo.ids, combo.weight)
                self.ranks[holding.ranks] = Ranks(
                    combo.ids[0] // SUIT_COUNT, combo.ids[1] // SUIT_COUNT
                )
                group = &self.groups[player][holding.ranks]
                group.holdings[group.count] = holding
                group.indexes[group.count] = holdem_index(combo)
                group.count += 1

    cdef bint is_held(self, int ranks) noexcept:
        return self.groups[0][ranks].count or self.groups[1][ranks].count

    cdef bint meet(self, int own, int opposing) noexcept:
        return self.groups[0][own].count and self.groups[1][opposing].count

    def run(self, long long start, long long stop):
        cdef ComboTally tally = ComboTally()
        cdef const uint8_t* table = NULL
        cdef Scores scores
        cdef long long step
        cdef int one, other, part
        if self.table is not None:
            table = self.table
        cdef bytes space = scratch(sizeof(Walk) if self.part_count else 0)
        cdef Walk* walk = <Walk*>start_of(space)
        cdef bytearray memory = self.borrow_known_flushes()
        cdef KnownFlushes* known = <KnownFlushes*><char*>memory
        if self.part_count:
            walk.hands = self.deal.game.main.ranking.direct[7]
        with nogil:
            for step in range(start, stop):
                one, other = self.steps[step][0], self.steps[step][1]
                if not self.part_count and self.margins == NULL:
                    self.look_up(one, other, table, tally)
                    if one != other:
                        self.look_up(other, one, table, tally)
                    continue
                memset(&scores, 0, sizeof(scores))
                if not self.visit_matchups(one, other, &scores, table, None):
                    continue
                for part in range(self.part_count):
                    score_boards(
                        walk, &self.parts[part], self.ranks[one], self.ranks[other],
                        &known[part * SUIT_COUNT], &scores,
                    )
                self.visit_matchups(one, other, &scores, table, tally)
        self.idle_known_flushes.append(memory)
        return tally

    cdef bytearray borrow_known_flushes(self):
        """Later chunks go on with what earlier ones found, but no two threads share it."""
        try:
            return self.idle_known_flushes.pop()
        except IndexError:
            return bytearray(self.part_count * SUIT_COUNT * sizeof(KnownFlushes))

    def write_margins(self, int32_t[::1] margins not None):
        """Run the whole job, and write each matchup's wins less losses into a square of 1326.

        No other thread may use the job meanwhile.
        """
        assert_that(margins.shape[0] == HOLDEM_COMBOS * HOLDEM_COMBOS)
        self.margins = &margins[0]
        try:
            for start in range(0, self.size, RANK_PAIRS):
                self.run(start, min(start + RANK_PAIRS, self.size))
                PyErr_CheckSignals()
        finally:
            self.margins = NULL

    cdef void look_up(
        self, int own_ranks, int opposing_ranks, const uint8_t* table, ComboTally tally
    ) noexcept nogil:
        """Tally the matchups of these ranks from the table alone."""
        cdef const Group* own = &self.groups[0][own_ranks]
        cdef const Group* opposing = &self.groups[1][opposing_ranks]
        cdef Matchups sums
        cdef int i
        for i in range(own.count):
            sums = score_preflop(table, own.holdings[i], opposing.holdings, opposing.count)
            add_matchups(tally, own.indexes[i], sums)

    cdef bint visit_matchups(
        self, int one, int other, Scores* scores, const uint8_t* table, ComboTally tally
    ) noexcept nogil:
        """Tally the matchups of these ranks; or with no tally, mark the patterns that they need.

        Say whether there are any.
        """
        cdef const Group* own
        cdef const Group* opposing
        cdef const Holding* hand
        cdef const Holding* against
        cdef int swapped, i, j
        cdef int64_t won, lost, score
        cdef Matchups sums
        cdef bint found = False
        for swapped in range(1 + (one != other)):
            own = &self.groups[0][other if swapped else one]
            opposing = &self.groups[1][one if swapped else other]
            for i in range(own.count):
                hand = &own.holdings[i]
                sums = Matchups(0, 0, 0)
                for j in range(opposing.count):
                    against = &opposing.holdings[j]
                    if hand.cards & against.cards:
                        continue
                    found = True
                    if swapped:
                        score = score_matchup(scores, against, hand)
                        won, lost = score // SECOND_WINS, score % SECOND_WINS
                    else:
                        score = score_matchup(scores, hand, against)
                        won, lost = score % SECOND_WINS, score // SECOND_WINS
                    if tally is None:
                        continue
                    if table != NULL:
                        won = boards_won(table, hand, against) - won
                        lost = boards_won(table, against, hand) - lost
                    if self.margins != NULL:
                        self.margins[own.indexes[i] * HOLDEM_COMBOS + opposing.indexes[j]] = (
                            <int32_t>(won - lost)
                        )
                    sums.beaten += against.weight * won
                    sums.tied += against.weight * (self.boards - won - lost)
                    sums.faced += against.weight * self.boards
                if tally is not None:
                    add_matchups(tally, own.indexes[i], sums)
        return found


cdef inline void add_matchups(ComboTally tally, int index, Matchups sums) noexcept nogil:
    tally.beaten[index] += sums.beaten
    tally.tied[index] += sums.tied
    tally.faced[index] += sums.faced


cdef inline int64_t score_matchup(
    Scores* scores, const Holding* first, const Holding* second
) noexcept nogil:
    """Add up a matchup's score, and mark its patterns as needed."""
    cdef double score = scores.plain
    cdef int suit, pattern
    for suit in range(SUIT_COUNT):
        pattern = first.in_suit[suit] * HOLDING_PATTERNS + second.in_suit[suit]
        scores.needed[suit][pattern] = True
        score += scores.corrections[suit][pattern]
    return <int64_t>score


@cython.final
cdef class PreflopCategories:
    """Tallies the categories alone, and no winners.

    The job has ``size`` steps, each a player and two ranks, and takes about ``nanoseconds``.
    """

    cdef Deal deal
    cdef bytes category_of
    cdef Step steps[2 * RANK_PAIRS]
    cdef readonly long long size
    cdef readonly double nanoseconds

    def __cinit__(self, Deal deal not None, bytes category_of not None):
        cdef int player, i
        cdef const Combo* combo
        if deal.players != 2 or deal.to_come != BOARD:
            raise ValueError("this engine needs two players and no board")
        self.deal, self.category_of = deal, category_of
        steps = set()
        for player in range(2):
            for i in range(deal.seats[player].count):
                combo = &deal.seats[player].combos[i]
                steps.add((player, combo.ids[0] // SUIT_COUNT, combo.ids[1] // SUIT_COUNT))
        for player, high, low in sorted(steps):
            self.steps[self.size] = Step(player, high, low)
            self.size += 1
        suits = len({ranks_in_suit(deal.unavailable, i) for i in range(SUIT_COUNT)})
        self.nanoseconds = nanoseconds_for(
            "preflop", category_walks=self.size * suits,
            category_matchups=deal.seats[0].count * deal.seats[1].count,
        )

    def run(self, long long start, long long stop):
        cdef Tally tally = Tally(2)
        cdef uint8_t deck[DECK_SIZE]
        cdef double boards = choose(self.deal.list_deck(0, deck) - 4, BOARD), weight
        cdef long long at
        cdef Step step
        cdef bytes space = scratch(sizeof(CategoryWalk))
        cdef CategoryWalk* walk = <CategoryWalk*>start_of(space)
        start_categories(walk, self.deal.game.main.ranking, self.category_of, self.deal.unavailable)
        with nogil:
            for at in range(start, stop):
                step = self.steps[at]
                weight = tally_categories(
                    walk, self.deal.seats, step, tally.sums.of[step.player].categories
                )
                if step.player == 0:
                    tally.sums.weight += weight * boards
        return tally


def compute_entries(int high, int low, int other_high, int other_low):
    """The table's 16 entries for two pairs of ranks, worked out afresh."""
    cdef bytes space = scratch(sizeof(Walk))
    cdef Walk* walk = <Walk*>start_of(space)
    zeros = bytearray(sizeof(KnownFlushes))
    cdef Boards boards
    cdef Scores scores
    cdef int pattern
    boards.shown, boards.gone, boards.to_come = empty_hand(), 0, BOARD
    memset(&scores, 0, sizeof(scores))
    for pattern in range(PATTERNS):
        first = (pattern >> 2 & 1) << high | (pattern >> 3) << low
        second = (pattern & 1) << other_high | (pattern >> 1 & 1) << other_low
        scores.needed[0][pattern] = not (
            first & second
            or (high == low and pattern & FIRST_LOWER_CARD)
            or (other_high == other_low and pattern & SECOND_LOWER_CARD)
        )
    walk.hands = HIGH.direct[7]
    score_boards(
        walk, &boards, Ranks(high, low), Ranks(other_high, other_low), <KnownFlushes*><char*>zeros,
        &scores,
    )
    entries = []
    for pattern in range(PATTERNS):
        score = int(scores.plain + SUIT_COUNT * scores.corrections[0][pattern])
        won = score - round(score / SECOND_WINS) * SECOND_WINS  # It may be below 0.
        entries.append(won if scores.needed[0][pattern] else 0)
    return entries
