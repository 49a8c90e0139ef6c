"""Exact equity by the walk of the board's ranks, which board_walk.pxd describes.

It serves any number of two-card ranges, whole Omaha hands, and the side pots of known two-card
hands. The widest two-card ranges are grouped by their ranks. For each choice of a group or a combo
for every player, the combos are joined only to sum their weights by suit pattern, and the boards
are walked once.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from handrank._cards.encoding cimport (
    DECK_SIZE, RANK_COUNT, RANK_PAIRS, SUIT_COUNT, CardSet, bits_in, empty_hand, key_of_ranks,
    ranks_in_suit, with_cards,
)
from handrank._cards.tables cimport NO_RANK, OMAHA, Lookup, look_up_plain, slot_of
from handrank._equity.deals.deal cimport HOLDEM_COMBOS, MAX_PLAYERS, Combo, Deal
from handrank._equity.deals.multisets cimport Multiset, list_multisets
from handrank._equity.deals.pots cimport Payer, Pots
from handrank._equity.deals.tally cimport Tally, record, winners_among
from handrank._equity.engines.exact.board_walk cimport (
    BoardWalk, PlainOutcome, SuitedBoards, SuitPattern, count_by_rank, record_plain, start_walk,
    visit_flushes,
)
from handrank._ranking.methods.omaha cimport best_in_row, low_mask, omaha_low, row_of_board
from handrank._support.assertions cimport assert_that
from handrank._support.scratch cimport scratch, start_of
from handrank._support.subsets cimport choose

from handrank._equity.engines.prices import nanoseconds_for

cdef enum:
    # Only this many players have groups of several combos, which bounds the patterns, and so the
    # time between looks at Ctrl-C. The others' combos are taken one at a time.
    MAX_GROUPED = 4
    PATTERNS = 1 << 2 * MAX_GROUPED
    PATTERN_BITS = 8
    RANK_PAIR_CELLS = RANK_COUNT * RANK_COUNT

# `pattern` has a byte for each suit, and in it two bits for each grouped player: whether the
# higher card is of that suit, and whether the lower is.
cdef struct Member:
    CardSet cards
    double weight
    uint32_t pattern

cdef struct Group:
    const Member* members
    int count, high, low

cdef struct Grouped:
    Member members[HOLDEM_COMBOS]
    Group groups[RANK_PAIRS]
    int seat, group_count

# One step's choices: a group for each grouped player, and a combo for each other, by seat.
cdef struct Joined:
    const Group* groups[MAX_GROUPED]
    const Combo* combos[MAX_PLAYERS]
    double weight, count
    double by_pattern[SUIT_COUNT][PATTERNS]

# Where the boards are counted.
cdef struct Results:
    void* payer  # a Payer, or NULL if there are no side pots
    bint split  # If so, outcomes are recorded one by one.
    double by_winners[1 << MAX_PLAYERS]


cdef inline int rank_pair(const Combo* combo) noexcept:
    return combo.ids[0] // SUIT_COUNT * RANK_COUNT + combo.ids[1] // SUIT_COUNT


cdef void group_combos(Grouped* player, const Combo* combos, int count, int place) noexcept:
    """Sort a player's combos into groups that have the same two ranks."""
    assert_that(count <= HOLDEM_COMBOS)
    cdef int ends[RANK_PAIR_CELLS + 1]
    cdef int i, pair, previous = -1
    cdef const Combo* by_ranks[HOLDEM_COMBOS]
    cdef Group* group = NULL
    cdef uint32_t pattern
    memset(ends, 0, sizeof(ends))
    for i in range(count):
        ends[rank_pair(&combos[i]) + 1] += 1
    for pair in range(RANK_PAIR_CELLS):
        ends[pair + 1] += ends[pair]
    for i in range(count):
        by_ranks[ends[rank_pair(&combos[i])]] = &combos[i]
        ends[rank_pair(&combos[i])] += 1

    player.group_count = 0
    for i in range(count):
        pair = rank_pair(by_ranks[i])
        if pair != previous:
            group = &player.groups[player.group_count]
            group[0] = Group(&player.members[i], 0, pair // RANK_COUNT, pair % RANK_COUNT)
            player.group_count += 1
            previous = pair
        group.count += 1
        # A pair's cards are alike, so both count as the higher.
        pattern = 1U << PATTERN_BITS * (by_ranks[i].ids[0] % SUIT_COUNT)
        pattern |= (1U + (group.high != group.low)) << (
            PATTERN_BITS * (by_ranks[i].ids[1] % SUIT_COUNT)
        )
        player.members[i] = Member(by_ranks[i].cards, by_ranks[i].weight, pattern << 2 * place)


cdef void join(Joined* joined, int groups_left, Member so_far) noexcept nogil:
    """Sum, by suit pattern, the weight of every way to deal a combo from each group."""
    cdef const Member* member
    cdef int i, suit
    if not groups_left:
        joined.weight += so_far.weight
        joined.count += 1
        for suit in range(SUIT_COUNT):
            i = <uint8_t>(so_far.pattern >> PATTERN_BITS * suit)
            joined.by_pattern[suit][i] += so_far.weight
        return
    for i in range(joined.groups[groups_left - 1].count):
        member = &joined.groups[groups_left - 1].members[i]
        if not member.cards & so_far.cards:
            join(joined, groups_left - 1, Member(
                so_far.cards | member.cards, so_far.weight * member.weight,
                so_far.pattern | member.pattern,
            ))


@cython.final
cdef class RankWalk:
    """Counts the winners of every board, or pays the ``pots`` of known two-card hands on it.

    The job has ``size`` steps, each a choice of groups and combos, and takes about ``nanoseconds``.
    """

    cdef Deal deal
    cdef Pots pots
    cdef bytes category_of, space
    cdef Grouped* grouped
    cdef int grouped_count
    cdef bint is_grouped[MAX_PLAYERS]
    cdef readonly object size
    cdef readonly double nanoseconds

    def __cinit__(self, Deal deal not None, bytes category_of, Pots pots=None):
        cdef int player, place
        self.deal, self.category_of, self.pots, self.size = deal, category_of, pots, 1
        widths = [(deal.seats[player].count, player) for player in range(deal.players)]
        if not deal.game.two_must_play:
            self.grouped_count = min(<int>MAX_GROUPED, sum([count > 1 for count, _ in widths]))
        self.space = scratch(self.grouped_count * sizeof(Grouped))
        self.grouped = <Grouped*>start_of(self.space)
        for place, (count, player) in enumerate(sorted(widths, reverse=True)):
            if place < self.grouped_count:
                self.grouped[place].seat, self.is_grouped[player] = player, True
                group_combos(&self.grouped[place], deal.seats[player].combos, count, place)
                count = self.grouped[place].group_count
            self.size *= count
        self.nanoseconds = self.estimate()

    cdef double estimate(self):
        cdef Deal deal = self.deal
        cdef double walks = self.size, boards = walks * choose(12 + deal.to_come, deal.to_come)
        cdef double joins = 1, patterns = walks, steps = 0
        cdef int player, place, suit, on_board, suited, others, kinds = 0
        cdef SuitPattern suits[SUIT_COUNT]
        if self.pots is not None:
            return nanoseconds_for("rank_walk", paid_hands=boards * deal.players)
        if deal.game.two_must_play:
            return nanoseconds_for(
                "rank_walk", omaha_walks=walks, omaha_boards=boards * (1 + 2 * deal.split),
                omaha_pairs=boards * deal.players * choose(deal.seats[0].known, 2),
            )
        for player in range(deal.players):
            joins *= deal.seats[player].count
        for place in range(self.grouped_count):
            player = self.grouped[place].seat
            patterns *= min(3, 1 + deal.seats[player].count / 4.0 / self.grouped[place].group_count)
        for suit in range(SUIT_COUNT):
            self.describe_board(suit, &suits[suit])
            if first_alike(suits, suit) < suit and self.grouped_count:
                continue
            kinds += 1
            on_board = bits_in(suits[suit].board)
            for suited in range(max(0, 3 - on_board), deal.to_come + 1):
                others = deal.to_come - suited
                # Not every pattern has a player with two of the suit.
                steps += choose(11, suited) * (choose(12 + others, others) + 2.0 * deal.players) * (
                    0.5 if on_board + suited == 3 else 1
                )
        return nanoseconds_for(
            "rank_walk", joins=joins, lookups=boards * (deal.players + 2),
            flush_steps=patterns * steps, listings=walks + patterns * kinds * min(1, deal.to_come),
        )

    cdef void describe_board(self, int suit, SuitPattern* pattern) noexcept nogil:
        memset(pattern, 0, sizeof(SuitPattern))
        pattern.board = ranks_in_suit(self.deal.board.seen, suit)
        pattern.gone = ranks_in_suit(self.deal.unavailable, suit)

    def run(self, long long start, long long stop):
        return self.visit(start, stop, None)

    def run_pots(self, long long start, long long stop):
        """Return the tally of shares of all the pots, and the weight of each outcome."""
        cdef Payer payer = Payer(self.pots, False)
        return self.visit(start, stop, payer), payer.outcomes

    cdef Tally visit(self, long long start, long long stop, Payer payer):
        cdef Deal deal = self.deal
        cdef Tally tally = Tally(deal.players)
        cdef bytes space = scratch(sizeof(BoardWalk))
        cdef BoardWalk* walk = <BoardWalk*>start_of(space)
        cdef uint8_t deck[DECK_SIZE]
        cdef int left = deal.list_deck(0, deck) - deal.players * deal.seats[0].known
        cdef Results results
        cdef long long step
        walk.players, walk.to_come, walk.omaha = deal.players, deal.to_come, deal.game.two_must_play
        walk.hands = deal.game.main.ranking.direct[2 + deal.board_size]
        walk.boards = deal.game.main.ranking.direct[5]
        walk.board_key = with_cards(empty_hand(), deal.board.ids, deal.board.count).key
        walk.category_of, walk.sums = NULL, &tally.sums
        if self.category_of is not None:
            walk.category_of = self.category_of
        results.payer, results.split = NULL if payer is None else <void*>payer, deal.split
        memset(results.by_winners, 0, sizeof(double) << deal.players)
        with nogil:
            for step in range(start, stop):
                tally.deals += self.take_step(walk, step, &results)
            tally.deals *= choose(left, walk.to_come)
            tally.record_all(results.by_winners)
            if payer is not None:
                payer.pay_all(&tally.sums)
        return tally

    cdef double take_step(self, BoardWalk* walk, long long step, Results* results) except -1 nogil:
        """Walk the boards for one choice of groups and combos, and count the ways to deal it."""
        cdef Joined joined
        if not self.choose_hands(walk, step, &joined):
            return 0
        if walk.omaha:
            start_omaha_walk(walk, joined.combos, self.deal.seats[0].known, joined.weight)
        else:
            start_walk(walk, joined.weight)
        self.add_every_pattern(walk, &joined, results)
        finish_walk(walk, results)
        return joined.count

    cdef bint choose_hands(self, BoardWalk* walk, long long step, Joined* joined) noexcept nogil:
        """Set the walk up for a step, and say whether its groups and combos can be dealt."""
        cdef Member chosen = Member(self.deal.unavailable, 1, 0)
        cdef const Combo* combo
        cdef const Group* group
        cdef int player, place, suit
        for player in range(walk.players):
            if self.is_grouped[player]:
                continue
            combo = &self.deal.seats[player].combos[step % self.deal.seats[player].count]
            step //= self.deal.seats[player].count
            if chosen.cards & combo.cards:
                return False
            chosen = Member(chosen.cards | combo.cards, chosen.weight * combo.weight, 0)
            joined.combos[player] = combo
            walk.hole_keys[player] = key_of_ranks(
                combo.ids[0] // SUIT_COUNT, combo.ids[1] // SUIT_COUNT
            )
        count_by_rank(walk.available, chosen.cards)
        for place in range(self.grouped_count):
            group = &self.grouped[place].groups[step % self.grouped[place].group_count]
            step //= self.grouped[place].group_count
            joined.groups[place] = group
            walk.hole_keys[self.grouped[place].seat] = key_of_ranks(group.high, group.low)
            walk.available[group.high] -= 1
            walk.available[group.low] -= 1
            if walk.available[group.high] < 0 or walk.available[group.low] < 0:
                return False
        joined.weight = joined.count = 0
        for suit in range(SUIT_COUNT):
            memset(joined.by_pattern[suit], 0, sizeof(double) << 2 * self.grouped_count)
        join(joined, self.grouped_count, chosen)
        return joined.count > 0

    cdef int add_every_pattern(
        self, BoardWalk* walk, Joined* joined, Results* results
    ) except -1 nogil:
        """Correct the walk for flushes, once for each different pattern of a suit."""
        cdef SuitPattern suits[SUIT_COUNT]
        cdef const Group* group
        cdef int patterns = 1 << 2 * self.grouped_count, suit, alike, player, place, pattern
        cdef double weight
        for suit in range(SUIT_COUNT):
            self.describe_board(suit, &suits[suit])
            for player in range(walk.players):
                if not self.is_grouped[player]:
                    suits[suit].holes[player] = ranks_in_suit(joined.combos[player].cards, suit)
            alike = first_alike(suits, suit)
            if alike < suit:
                for pattern in range(patterns):
                    joined.by_pattern[alike][pattern] += joined.by_pattern[suit][pattern]
                    joined.by_pattern[suit][pattern] = 0
        for suit in range(SUIT_COUNT):
            if bits_in(suits[suit].board) + walk.to_come < 3:
                continue
            for pattern in range(patterns):
                weight = joined.by_pattern[suit][pattern]
                if weight == 0:
                    continue
                for place in range(self.grouped_count):
                    group = joined.groups[place]
                    suits[suit].holes[self.grouped[place].seat] = (
                        (pattern >> 2 * place & 1) << group.high
                        | (pattern >> (2 * place + 1) & 1) << group.low
                    )
                if results.payer == NULL:
                    visit_flushes(walk, &suits[suit], weight, move_weight, results)
                else:
                    visit_flushes(walk, &suits[suit], weight, pay_flushes, results.payer)
        return 0


cdef int first_alike(const SuitPattern* suits, int suit) noexcept nogil:
    """The first suit in which the cards that are not grouped lie just as they do in this one."""
    cdef int other = 0
    while memcmp(&suits[other], &suits[suit], sizeof(SuitPattern)):
        other += 1
    return other


cdef void start_omaha_walk(
    BoardWalk* walk, const Combo** combos, int hole, double weight
) noexcept nogil:
    """Find the high and low winners of every multiset of board ranks, ignoring flushes."""
    cdef unsigned int low_masks[MAX_PLAYERS]
    cdef uint16_t highs[MAX_PLAYERS]
    cdef uint16_t lows[MAX_PLAYERS]
    cdef const Multiset* run_out
    cdef int player, i
    cdef uint16_t slot
    for player in range(walk.players):
        low_masks[player] = low_mask(combos[player].ids, hole)
    list_multisets(&walk.run_outs, walk.available, walk.to_come)
    for i in range(walk.run_outs.count[walk.to_come]):
        run_out = &walk.run_outs.of_size[walk.to_come][i]
        slot = walk.slots[i] = slot_of(&walk.boards, walk.board_key + run_out.key)
        for player in range(walk.players):
            highs[player] = best_in_row(row_of_board(slot), combos[player].ids, hole)
            lows[player] = omaha_low(low_masks[player], OMAHA.low_mask_of_board[slot])
        record_plain(walk, slot, highs, walk.players, run_out.ways * weight)
        walk.plain[slot].low_winners = winners_among(lows, walk.players)


cdef inline int move_weight(
    BoardWalk* walk, const SuitedBoards* suited, void* context
) except -1 nogil:
    """Move the weight of the boards that a flush wins, from their plain winners to its holders."""
    cdef Results* results = <Results*>context
    cdef Lookup boards = walk.boards
    cdef const Multiset* rest = suited.rest
    cdef uint16_t winners = winners_among(suited.flushes, walk.players), best = suited.best, slot
    cdef double moved = 0, weight = suited.weight, part
    cdef int i
    # A flush never ties a plain hand, so either the best flush wins or nothing changes.
    for i in range(suited.count):
        slot = slot_of(&boards, suited.key + rest[i].key)
        if best < walk.plain[slot].best:
            part = rest[i].ways * weight
            walk.plain_weight[slot] -= part
            if results.split:
                record(walk.sums, winners, walk.plain[slot].low_winners, part)
            else:
                moved += part
    results.by_winners[winners] += moved
    if walk.category_of != NULL:
        move_categories(walk, suited)
    return 0


cdef void move_categories(BoardWalk* walk, const SuitedBoards* suited) noexcept nogil:
    cdef double* categories
    cdef uint16_t flush, plain
    cdef int player, i
    for player in range(walk.players):
        flush, categories = suited.flushes[player], walk.sums.of[player].categories
        for i in range(0 if flush == NO_RANK else suited.count):
            plain = walk.plain_ranks[player][slot_of(&walk.boards, suited.key + suited.rest[i].key)]
            if flush < plain:
                categories[walk.category_of[plain]] -= suited.rest[i].ways * suited.weight
                categories[walk.category_of[flush]] += suited.rest[i].ways * suited.weight


cdef int pay_flushes(BoardWalk* walk, const SuitedBoards* suited, void* payer) except -1 nogil:
    """Pay every board with a flush, since a side pot may go to a hand that is not the best."""
    cdef uint64_t key
    cdef double part
    cdef int i
    for i in range(suited.count):
        key, part = suited.key + suited.rest[i].key, suited.rest[i].ways * suited.weight
        walk.plain_weight[slot_of(&walk.boards, key)] -= part
        pay_boards(walk, key, suited.flushes, part, payer)
    return 0


cdef inline int pay_boards(
    BoardWalk* walk, uint64_t key, const uint16_t* flushes, double weight, void* payer
) except -1 nogil:
    """Pay the boards that have these ranks, and give the players these flushes, if not NULL."""
    cdef uint16_t ranks[MAX_PLAYERS]
    cdef int player
    for player in range(walk.players):
        ranks[player] = look_up_plain(&walk.hands, key + walk.hole_keys[player])
        if flushes != NULL:
            ranks[player] = min(ranks[player], flushes[player])
    return (<Payer>payer).count_deal(ranks, weight, walk.sums)


cdef int finish_walk(BoardWalk* walk, Results* results) except -1 nogil:
    """Credit the weight that no flush took to each board's plain winners."""
    cdef const Multiset* run_outs = walk.run_outs.of_size[walk.to_come]
    cdef PlainOutcome plain
    cdef double weight
    cdef int i
    for i in range(walk.run_outs.count[walk.to_come]):
        plain, weight = walk.plain[walk.slots[i]], walk.plain_weight[walk.slots[i]]
        if results.split:
            record(walk.sums, plain.winners, plain.low_winners, weight)
        elif results.payer == NULL:
            results.by_winners[plain.winners] += weight
        elif weight:
            pay_boards(walk, walk.board_key + run_outs[i].key, NULL, weight, results.payer)
    return 0
