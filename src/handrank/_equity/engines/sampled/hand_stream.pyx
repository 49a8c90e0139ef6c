"""Deals ranges that block each other, as a stream in which each deal has its true frequency.

Players are dealt in turn. Every partial deal gets the same number of tries at the next player's
hand, and a fixed share of the tries that fit go on as deals of their own. A deal that leaves more
room therefore has more descendants, in just the right proportion. The tries are neighbours in a
list, so that a whole window of them is tested at once.

The descendants of one start are a family. They are neighbours in the stream, and alike, but every
family starts afresh, so the stream cannot be trapped. Only its opening favours small families, and
that is thrown away.
"""

cimport cython

from handrank._cards.games cimport Game
from handrank._equity.engines.sampled.hand_list cimport SHARE_BITS, WINDOW, HandList, Share
from handrank._equity.engines.sampled.windows cimport deal_from_deck, free_of, those_met
from handrank._ranges.hits.sorter cimport prepare_flop, read_test, start_board
from handrank._ranges.store.hand_bits cimport bits_below, lowest_bit
from handrank._support.prefetch cimport prefetch
from handrank._support.rng cimport GOLDEN_RATIO, next_below, next_bits, next_fraction, scramble
from handrank._support.scratch cimport scratch, start_of

cdef enum:
    # The opening is from one to two times this many spacings long.
    OPENING = 10
    # Of one random number, these low bits start a deal's credit, and the rest choose a slot.
    CREDIT_BITS = 26
    # A longer list does not stay in the cache, so its windows are fetched some deals ahead.
    MAX_SHORT_LIST = 30_000
    DEALS_AHEAD = 6
    MASKS_PER_LINE = 8
    FITS_AT_ONCE = 4
    MAX_FEW_TRIES = 10

# A level that is being filled. It is passed by value, so that it can stay in registers.
cdef struct Filling:
    const uint64_t* masks
    const Share* shares
    uint64_t full_credit, random
    Py_ssize_t parent, count
    long long tries, fits
    uint64_t earned


@cython.final
cdef class HandStream:
    """The stream for some ``HandList``s, in the order to deal them, without the cards ``taken``.

    Deals that are ``spacing`` apart count as independent. If the lists are discounted, a deal is
    handed out as many times, on average, as the product of its corrections holds
    ``full_correction``.
    """

    def __cinit__(self, list ranges not None, uint64_t taken):
        cdef HandList hands
        if len(ranges) > MAX_TURNS:
            raise OverflowError("too many players")
        self.owners, self.taken, self.spacing, self.full_correction = [ranges], taken, 1, 1
        for hands in ranges:
            self.turns[self.depth] = Turn(<void*>hands, NULL, 1, 1 << CREDIT_BITS)
            self.corrected |= hands.is_discounted
            self.depth += 1

    def set_condition(self, int turn, Game game not None, tuple steps):
        """Let a turn's hands fit only if they pass these steps on the flop of the first turn."""
        cdef bytes test = scratch(sizeof(Test)), board = scratch(sizeof(HitBoard))
        read_test(<Test*>start_of(test), steps)
        start_board(<HitBoard*>start_of(board), game)
        self.owners += [test, board]
        self.turns[turn].test, self.blank_board = <Test*>start_of(test), <HitBoard*>start_of(board)

    def set_turn(self, int turn, int tries, double chance):
        """Set the tries at this turn's hand, and the chance that a full slot that fits goes on."""
        self.turns[turn].tries = tries
        self.turns[turn].full_credit = <uint64_t>(min(chance, 1.0) * (1 << CREDIT_BITS))

    def probe(self, int turn, long long tries, uint64_t seed):
        """Make at least ``tries`` at this turn's hand. The earlier turns must be known to fit.

        Return the tries made, how many of them fit, and the slots that those fill.
        """
        cdef bytes space = scratch(sizeof(Position))
        cdef Position* at = <Position*>start_of(space)
        cdef const Level* level = &at.levels[turn + 1]
        with nogil:
            self.rewind(at, scramble(seed))
            while level.tries < tries:
                self.extend(at, turn + 1)
        return level.tries, level.fits, level.earned / <double>self.turns[turn].full_credit

    def mean_correction(self, int deals):
        """Return the mean product of corrections among the first deals."""
        cdef bytes space = scratch(sizeof(Position))
        cdef Position* at = <Position*>start_of(space)
        cdef double total = 0
        cdef int _deal
        with nogil:
            self.rewind(at, 0)
            for _deal in range(deals):
                total += self.read_next(at)
        return total / deals

    def survey(self, int families, uint64_t seed):
        """Return the deals of some families, the sum of the squares of their sizes, and the work.

        The work is the number of partial deals, of tries, of fits and of children in each turn.
        """
        cdef bytes space = scratch(sizeof(Position))
        cdef Position* at = <Position*>start_of(space)
        cdef long long deals = 0, squares = 0, size, family
        cdef const Level* level
        cdef int _family, turn
        with nogil:
            self.rewind(at, scramble(~seed))
            self.advance(at, 1)
            for _family in range(families):
                size, family = 0, at.family
                while at.family == family:
                    self.advance(at, 1)
                    size += 1
                deals, squares = deals + size, squares + size * size
        work = []
        for turn in range(self.depth):
            level = &at.levels[turn + 1]
            parents = level.tries // self.turns[turn].tries
            work.append((parents, level.tries, level.fits, level.kept))
        return deals, squares, work

    def deals_per_start(self, int deals, uint64_t seed):
        """Estimate, from this many deals, the mean size of a family. An empty one counts too."""
        cdef bytes space = scratch(sizeof(Position))
        cdef Position* at = <Position*>start_of(space)
        cdef long long first
        with nogil:
            self.start(at, scramble(seed))
            self.advance(at, 1)
            first = at.family
            self.advance(at, deals)
        return deals / <double>max(at.family - first, 1)

    cdef void rewind(self, Position* at, uint64_t random) noexcept nogil:
        cdef Level* level
        cdef int i
        at.random, at.copies_left, at.judged_flop = random, 0, 0
        if self.blank_board != NULL:
            at.board = self.blank_board[0]
        for i in range(self.depth + 1):
            level = &at.levels[i]
            level.count = level.next = level.trying.tries_left = 0
            level.earned = level.kept = level.tries = level.fits = 0

    cdef void start(self, Position* at, uint64_t random) noexcept nogil:
        cdef int opening = OPENING * self.spacing
        self.rewind(at, random)
        if self.spacing > 1:
            self.advance(at, opening + next_below(&at.random, opening))

    cdef void advance(self, Position* at, int deals) noexcept nogil:
        """Move on by some deals, and leave the last in `at.hands`."""
        cdef int _deal
        for _deal in range(deals):
            while at.copies_left < 1:
                at.copies_left = self.read_next(at)
                if self.corrected:
                    at.copies_left /= self.full_correction
                    at.copies_left += next_fraction(&at.random)
            at.copies_left -= 1

    cdef inline double read_next(self, Position* at) noexcept nogil:
        """Trace the next whole deal back through its parents, and return its correction."""
        cdef Level* level = &at.levels[self.depth]
        cdef double correction = 1
        cdef int turn
        if level.next == level.count:
            self.refill(at, self.depth)
        cdef uint32_t own = <uint32_t>level.next, parent
        level.next += 1
        for turn in reversed(range(self.depth)):
            level = &at.levels[turn + 1]
            parent = level.parents[own]
            at.hands[turn], own = level.used[own] ^ at.levels[turn].used[parent], parent
        at.family = at.levels[0].kept + own
        if self.corrected:
            for turn in range(self.depth):
                correction *= (<HandList>self.turns[turn].hands).correction(at.hands[turn])
        return correction

    cdef void refill(self, Position* at, int depth) noexcept nogil:
        cdef Level* level = &at.levels[depth]
        cdef int i
        if depth == 0:
            level.count, level.next, level.kept = BATCH, 0, level.kept + BATCH
            for i in range(BATCH):
                level.used[i] = self.taken
            return
        self.extend(at, depth)
        while not level.count:
            self.extend(at, depth)

    cdef void extend(self, Position* at, int depth) noexcept nogil:
        """Replace a level's batch by the children of some parents, all from one batch."""
        cdef Level* parents = &at.levels[depth - 1]
        cdef Level* level = &at.levels[depth]
        cdef Turn turn = self.turns[depth - 1]
        if parents.next == parents.count:
            self.refill(at, depth - 1)
        cdef Filling to = Filling(
            (<HandList>turn.hands).masks, (<HandList>turn.hands).shares, turn.full_credit,
            at.random, parents.next, 0, level.tries, level.fits, level.earned,
        )
        cdef Py_ssize_t slots = (<HandList>turn.hands).slots
        if not slots or turn.test != NULL or turn.tries > MAX_FEW_TRIES:
            to = try_windows(turn, to, at, depth)
        elif turn.tries == 1 and slots <= MAX_SHORT_LIST:  # The compiler then drops two tests.
            to = try_few(slots, 1, to, parents, level)
        else:
            to = try_few(slots, turn.tries, to, parents, level)
        at.random, parents.next, level.count, level.next = to.random, to.parent, to.count, 0
        level.tries, level.fits, level.earned = to.tries, to.fits, to.earned
        level.kept += to.count


cdef inline Trying start_tries(int tries, Filling* to, Py_ssize_t slots) noexcept nogil:
    cdef uint64_t bits = next_bits(&to.random)
    if slots > MAX_SHORT_LIST:
        prefetch_window(
            to.masks + slot_of(scramble(to.random + DEALS_AHEAD * GOLDEN_RATIO), slots), tries
        )
    return Trying(tries, slot_of(bits, slots), bits & bits_below(CREDIT_BITS))


cdef inline void settle_try(
    Filling* to, Trying* now, uint64_t used, Py_ssize_t slot, uint64_t fits, Level* level
) noexcept nogil:
    """Give a hand that fits its chance as credit. It goes on if that makes the credit whole."""
    cdef uint64_t earned = to.full_credit
    if to.shares != NULL:
        earned = earned * to.shares[slot] >> SHARE_BITS
    earned &= 0 - fits
    level.used[to.count], level.parents[to.count] = used | to.masks[slot], <uint32_t>to.parent
    to.count += (now.credit + earned) >> CREDIT_BITS
    now.credit = (now.credit + earned) & bits_below(CREDIT_BITS)
    to.fits, to.earned = to.fits + fits, to.earned + earned


cdef inline Filling try_few(
    Py_ssize_t slots, int tries, Filling to, const Level* parents, Level* level
) noexcept nogil:
    """Give the parents their tries, one by one, until the level is full."""
    cdef Py_ssize_t first = to.parent, stop = parents.count, slot
    cdef uint64_t used
    cdef Trying now
    while to.parent < stop and (tries == 1 or to.count <= BATCH - tries):
        now, used = start_tries(tries, &to, slots), parents.used[to.parent]
        for slot in range(now.slot, now.slot + tries):
            settle_try(&to, &now, used, slot, not to.masks[slot] & used, level)
        to.parent += 1
    to.tries += tries * (to.parent - first)
    return to


cdef inline Filling try_windows(Turn turn, Filling to, Position* at, int depth) noexcept nogil:
    """Give the parents their tries, a window at a time, until the level is full."""
    cdef const Level* parents = &at.levels[depth - 1]
    cdef Level* level = &at.levels[depth]
    cdef Py_ssize_t slots = (<HandList>turn.hands).slots, stop = parents.count, tries, slot, _fit
    cdef uint64_t dealt[WINDOW]
    cdef Share dealt_shares[WINDOW]
    cdef uint64_t used, fitting
    cdef Trying now = level.trying
    if not slots:
        to.masks, to.shares = dealt, dealt_shares
    while to.parent < stop and to.count <= BATCH - WINDOW:
        if not now.tries_left:
            now = start_tries(turn.tries, &to, slots)
        tries, used = min(now.tries_left, <int>WINDOW), parents.used[to.parent]
        if slots:
            fitting = free_of(to.masks + now.slot, tries, used)
        else:
            fitting = deal_from_deck(
                turn.hands, used, tries, dealt, dealt_shares, next_bits(&to.random)
            )
        if turn.test != NULL and fitting:
            prepare_flop_of(at, depth - 1, to.parent)
            fitting = those_met(&at.board, turn.test, to.masks + now.slot, fitting)
        while fitting:
            # A few are settled whether or not so many fit, which spares a hard branch.
            for _fit in range(<Py_ssize_t>FITS_AT_ONCE):
                slot = now.slot + lowest_bit(fitting | 1ULL << (tries - 1))
                settle_try(&to, &now, used, slot, fitting != 0, level)
                fitting &= fitting - 1
        now.tries_left, to.tries = now.tries_left - <int>tries, to.tries + tries
        if not now.tries_left:
            to.parent += 1
        elif slots:
            now.slot = (now.slot + WINDOW) % slots
    level.trying = now
    return to


cdef void prepare_flop_of(Position* at, int depth, Py_ssize_t deal) noexcept nogil:
    """Make the board ready for the flop of a partial deal."""
    while depth > 1:
        deal, depth = at.levels[depth].parents[deal], depth - 1
    cdef uint64_t flop = at.levels[1].used[deal] ^ at.levels[0].used[0]
    if flop != at.judged_flop:
        at.judged_flop = flop
        prepare_flop(&at.board, flop)


cdef inline Py_ssize_t slot_of(uint64_t bits, Py_ssize_t slots) noexcept nogil:
    return (bits >> CREDIT_BITS) * <uint64_t>slots >> (64 - CREDIT_BITS)


cdef inline void prefetch_window(const uint64_t* masks, int tries) noexcept nogil:
    cdef int line
    for line in range((min(tries, <int>WINDOW) + 2 * MASKS_PER_LINE - 1) // MASKS_PER_LINE):
        prefetch(masks + line * MASKS_PER_LINE)
