"""Exact equity of an Omaha hand against a range or a random hand, from the flop on.

The opposing hands are scored from the rows of ``bit_rows.pxd``, and are never listed. A hand is
built from its highest card down. Each card taken adds its pairs to a row for the cards held, and
to a row for each lower card that may follow, so the last card costs only two reads.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from handrank._cards.encoding cimport DECK_SIZE
from handrank._cards.games cimport Game
from handrank._equity.deals.deal cimport mask_of
from handrank._equity.deals.tally cimport POT_UNITS, PlayerSums, RowSums, Sums, Tally
from handrank._equity.engines.exact.bit_rows cimport (
    CATEGORIES, HOLDS_BOTH, HOLDS_HIGH, HOLDS_LOW, HOLDS_WITHOUT_LOW, MAX_OUTCOMES, NOBODY_IS_LOW,
    SCOOPS, WINS_HIGH, WINS_LOW, WINS_WITHOUT_LOW, BitRows, aligned, fill_rows, lay_out_rows,
    pairs_below, room_for_rows,
)
from handrank._ranges.store.hand_bits cimport (
    WAYS, WORD_BITS, bits_below, count_bits, lowest_bit
)
from handrank._ranges.store.store cimport ComboStore, HandSet, weight_of_index
from handrank._ranking.simd.kernels cimport (
    BIT_ROW_ALIGNMENT, LastCard, array_loops_of, chosen_kernel
)

from handrank._equity.engines.prices import nanoseconds_for

# Each part of a row fills the bits anew, so parts are as long as Ctrl-C allows.
cdef double PART_NANOSECONDS = 4e7

cdef enum:
    MAX_UNSETTLED_HANDS = 4000  # Each adds up to 16 to a 16-bit count.
    # A prime that divides no number of steps. Taking the steps at this stride evens out the work.
    STEP_STRIDE = 601

# The hands that an opponent may hold.
cdef struct Opponent:
    const HandSet* hands  # NULL for all
    uint64_t known  # a bit for each id that every hand must have
    double unit  # the weight that counts as 1; or 0 if the weights are alike

cdef struct Walk:
    const BitRows* rows
    Opponent opponent
    Sums* sums
    int seat  # of the known hand
    double deals
    # The set bits of the latest hands, which all have this weight, are yet to be added to the sums.
    uint8_t* counts
    int unsettled
    double weight
    uint8_t* levels
    uint8_t every_place[DECK_SIZE]

# The higher cards of a hand.
cdef struct Prefix:
    int left  # how many cards are still to be taken
    Py_ssize_t index  # of the first hand that begins so, as hand_bits.pxd numbers them
    uint64_t needed  # the known cards not yet taken
    const uint8_t* held
    const uint8_t* with_lower  # by place


@cython.final
cdef class OmahaHandVRange:
    """Counts every deal of a whole hand against one opponent.

    The opponent holds one of ``hands``, or any hand if that is None, with all the cards of the mask
    ``known``. A row is the ids of a hand, a board and dead cards, and takes about ``nanoseconds``.
    ``sums`` answers many rows, each in ``parts``. Given one ``row``, whose hand sits in ``seat``,
    this is also a job of ``size`` steps. The weight ``unit``, by default the greatest, counts as 1.
    """

    cdef BitRows rows
    cdef Opponent opponent
    cdef ComboStore hands
    cdef bytes row, category_of
    cdef bytearray room
    cdef int width, seat
    cdef readonly int size, parts
    cdef readonly double nanoseconds

    def __cinit__(
        self, Game game not None, int hole, int board, int dead, int to_come, ComboStore hands,
        uint64_t known, bytes row=b"", int seat=0, bytes category_of=None, double unit=0,
    ):
        cdef const uint8_t* categories = NULL
        if category_of is not None:
            categories = category_of
        self.row, self.seat, self.width = row, seat, hole + board + dead
        self.hands, self.category_of = hands, category_of
        self.opponent = Opponent(NULL, known, 0)
        if hands is not None:
            self.opponent.hands = &hands.hands
            self.opponent.unit = 0 if hands.uniform_weight else unit or hands.heaviest
        self.rows.loops = array_loops_of(chosen_kernel())
        lay_out_rows(
            &self.rows, hole, board, to_come, DECK_SIZE - self.width,
            game.low_ranking is not None, categories,
        )
        self.size = steps_in_walk(&self.rows)
        self.nanoseconds = nanoseconds_for("bit_rows", **self.count_work())
        self.parts = 1 + <int>(self.nanoseconds / PART_NANOSECONDS)

    cdef dict count_work(self):
        cdef int known = count_bits(self.opponent.known), hole = self.rows.hole
        cdef double hands = WAYS[self.rows.live - known][hole - known], prefixes = 0
        kind = "hands"
        if self.hands is not None:
            kind = "weighted_hands" if self.opponent.unit else "range_hands"
            hands *= <double>self.hands.hands.count / WAYS[DECK_SIZE][hole]
            # The hands of a sparse range share few of their higher cards.
            prefixes = min(hands, <double>WAYS[self.rows.live][hole - 2])
        return {
            "set_ups": 1,
            "row_bytes": self.rows.bytes,
            "prefixes": prefixes,
            kind: hands,
            f"bytes_of_{kind}": hands * self.rows.bytes,
        }

    def run(self, int start, int stop):
        """Return the ``Tally`` of some steps of the one row."""
        cdef Tally tally = Tally(2)
        cdef bytearray scratch = bytearray(room_for_walk(&self.rows))
        cdef uint8_t* room = scratch
        with cython.critical_section(self):  # The bits wait until this engine is the one chosen.
            if self.room is None:
                self.room = bytearray(room_for_rows(&self.rows))
                fill_rows(&self.rows, self.row, self.live_beside(self.row), self.room)
        with nogil:
            tally.deals = score_hands(
                &self.rows, self.opponent, start, stop, room, &tally.sums, self.seat
            )
        return tally

    def sums(self, bytes rows not None, int part):
        """Return a ``RowSums`` for one part of each row."""
        cdef Py_ssize_t count = len(rows) // self.width, row
        cdef bytearray result = bytearray(count * sizeof(RowSums))
        cdef RowSums* sums = <RowSums*><char*>result
        cdef bytearray scratch = bytearray(room_for_rows(&self.rows) + room_for_walk(&self.rows))
        cdef uint8_t* room = scratch
        cdef const uint8_t* ids = rows
        with nogil:
            for row in range(count):
                sums[row] = self.score_row(ids + row * self.width, part, room)
        return result

    cdef uint64_t live_beside(self, const uint8_t* row) noexcept nogil:
        return bits_below(DECK_SIZE) & ~mask_of(row, self.width)

    cdef RowSums score_row(self, const uint8_t* ids, int part, uint8_t* room) noexcept nogil:
        cdef BitRows rows = self.rows
        cdef uint64_t live = self.live_beside(ids)
        cdef int start = self.size * part // self.parts, stop = self.size * (part + 1) // self.parts
        cdef Sums sums
        if self.opponent.known & ~live:
            return RowSums(0, 0, 0, 0)
        memset(&sums, 0, sizeof(sums))
        fill_rows(&rows, ids, live, room)
        score_hands(&rows, self.opponent, start, stop, room + room_for_rows(&rows), &sums, 0)
        return RowSums(sums.weight, sums.of[0].win, sums.of[0].tie, sums.of[0].share / POT_UNITS)


cdef inline size_t room_for_walk(const BitRows* rows) noexcept nogil:
    """The bytes that `score_hands` needs: the counts, an empty row, and the prefixes' rows."""
    return (2 + (rows.hole - 3) * (1 + rows.live)) * rows.bytes + BIT_ROW_ALIGNMENT


cdef inline int steps_in_walk(const BitRows* rows) noexcept nogil:
    """A step is all the hands with the same two highest cards."""
    return WAYS[rows.live][2]


cdef inline double score_hands(
    const BitRows* rows, Opponent opponent, int start, int stop, uint8_t* room, Sums* sums, int seat
) noexcept nogil:
    """Add steps to the sums, where the known hand has `seat`. Return their number of deals."""
    cdef Walk walk
    cdef Prefix highest
    cdef int step, first, second, card
    walk.rows, walk.opponent, walk.sums, walk.seat = rows, opponent, sums, seat
    walk.deals, walk.unsettled, walk.weight = 0, 0, 1
    walk.counts = aligned(room)
    walk.levels = walk.counts + 2 * rows.bytes
    memset(walk.counts, 0, 2 * rows.bytes)
    for first in range(DECK_SIZE):
        walk.every_place[first] = first
    for step in range(start, stop):
        first, second = 1, step * STEP_STRIDE % steps_in_walk(rows)
        while second >= first:
            first, second = first + 1, second - first
        card = rows.deck[first]
        if not opponent.known >> card >> 1:
            highest = Prefix(
                rows.hole - 1, WAYS[card][rows.hole], opponent.known & bits_below(card),
                walk.counts + rows.bytes, pairs_below(rows, first),
            )
            take_card(&walk, &highest, second)
    settle(&walk)
    return walk.deals


cdef inline void take_card(Walk* walk, const Prefix* prefix, int place) noexcept nogil:
    """Score the hands that go on with the card at `place`, and then two or more."""
    cdef const BitRows* rows = walk.rows
    cdef int card = rows.deck[place], left = prefix.left - 1, lower
    cdef Py_ssize_t index = prefix.index + WAYS[card][prefix.left]
    cdef uint64_t needed = prefix.needed & bits_below(card)
    cdef size_t size = rows.bytes
    if place < left or prefix.needed >> card >> 1 or count_bits(needed) > left:
        return
    if walk.opponent.hands != NULL and not holds_any(walk.opponent.hands, index, WAYS[card][left]):
        return
    cdef uint8_t* held = walk.levels + (left - 2) * (1 + rows.live) * size
    cdef Prefix longer = Prefix(left, index, needed, held, held + size)
    rows.loops.join_rows(prefix.held, prefix.with_lower + place * size, size, held)
    rows.loops.join_rows(prefix.with_lower, pairs_below(rows, place), place * size, held + size)
    for lower in range(left - 1, place):
        if left == 2:
            take_last_two(walk, &longer, lower)
        else:
            take_card(walk, &longer, lower)


cdef inline bint holds_any(const HandSet* hands, size_t index, size_t count) noexcept nogil:
    """Whether a set may have one of these hands. It looks only at whole words."""
    cdef size_t word
    for word in range(index // WORD_BITS, (index + count - 1) // WORD_BITS + 1):
        if hands.words[word]:
            return True
    return False


cdef inline uint64_t lowest_cards(const HandSet* hands, size_t index, int count) noexcept nogil:
    """The bits of a run of hands, and perhaps some after it."""
    cdef size_t word = index // WORD_BITS, shift = index % WORD_BITS
    cdef uint64_t bits = hands.words[word] >> shift
    if shift + count > WORD_BITS:
        bits |= hands.words[word + 1] << (WORD_BITS - shift)
    return bits


cdef inline void take_last_two(Walk* walk, const Prefix* prefix, int place) noexcept nogil:
    """Score the hands whose lowest card but one is at `place`."""
    cdef const BitRows* rows = walk.rows
    cdef const HandSet* hands = walk.opponent.hands
    cdef int card = rows.deck[place], count = 0, lowest
    cdef Py_ssize_t index = prefix.index + WAYS[card][2]
    cdef uint64_t live = rows.live_ids & bits_below(card), last = live
    cdef uint64_t needed = prefix.needed & ~(1ULL << card)
    cdef uint8_t places[DECK_SIZE]
    cdef double weight
    cdef LastCard run
    if needed:
        last = 0 if needed & (needed - 1) else last & needed
    if hands != NULL:
        last &= lowest_cards(hands, index, card)
    if not last:
        return
    run.shared[0], run.shared[1] = prefix.held, prefix.with_lower + place * rows.bytes
    run.by_place[0], run.by_place[1] = prefix.with_lower, pairs_below(rows, place)
    run.bytes = rows.bytes
    if last == live and not walk.opponent.unit:
        count_hands(walk, &run, walk.every_place, place)
        return
    while last:
        lowest = lowest_bit(last)
        last &= last - 1
        if walk.opponent.unit:
            # The floor keeps a weight from becoming 0.
            weight = max(weight_of_index(hands, index + lowest) / walk.opponent.unit, 1e-300)
            if weight != walk.weight:
                count_hands(walk, &run, places, count)
                settle(walk)
                walk.weight, count = weight, 0
        places[count] = rows.place_of[lowest]
        count += 1
    count_hands(walk, &run, places, count)


cdef inline void count_hands(
    Walk* walk, const LastCard* run, const uint8_t* places, int count
) noexcept nogil:
    walk.rows.loops.count_rows(run, places, count, walk.counts)
    walk.unsettled += count
    if walk.unsettled > MAX_UNSETTLED_HANDS:
        settle(walk)


cdef inline void settle(Walk* walk) noexcept nogil:
    """Add the latest hands to the sums. Differences are taken in whole numbers, so are exact."""
    cdef const BitRows* rows = walk.rows
    cdef const uint64_t* counts = <uint64_t*>walk.counts
    cdef int64_t times[MAX_OUTCOMES]
    cdef int64_t bits = walk.unsettled * WAYS[rows.live][rows.to_come]
    cdef int64_t deals = walk.unsettled * WAYS[rows.live - rows.hole][rows.to_come]
    cdef uint64_t halves, every_other = 0x0000FFFF0000FFFFULL
    cdef int outcome, word
    if not walk.unsettled:
        return
    for outcome in range(rows.outcomes):
        halves = 0
        for word in range(rows.section_words):
            halves += (counts[word] & every_other) + (counts[word] >> 16 & every_other)
        counts += rows.section_words
        times[outcome] = bits - <int64_t>((halves + (halves << 32)) >> 32)
    memset(walk.counts, 0, rows.bytes)
    walk.unsettled = 0
    walk.deals += deals
    walk.sums.weight += walk.weight * deals
    share_pots(walk, times, deals)
    if rows.category_of != NULL:
        add_categories(walk, times + rows.outcomes - 2 * CATEGORIES)


cdef inline void share_pots(Walk* walk, const int64_t* times, int64_t deals) noexcept nogil:
    """Add both players' wins, ties and shares, from how often each outcome came."""
    cdef PlayerSums* own = &walk.sums.of[walk.seat]
    cdef PlayerSums* other = &walk.sums.of[1 - walk.seat]
    cdef int64_t scoops = times[WINS_HIGH], takes_part = times[HOLDS_HIGH]
    # A tie is worth one half, and a win two.
    cdef int64_t high_halves = scoops + takes_part, quarters = 2 * high_halves, low_halves
    cdef double weight = walk.weight, half = weight * (POT_UNITS // 2)
    if walk.rows.split:
        low_halves = times[WINS_LOW] + times[HOLDS_LOW]
        quarters = high_halves + low_halves + times[WINS_WITHOUT_LOW] + times[HOLDS_WITHOUT_LOW]
        scoops = times[SCOOPS]
        takes_part += times[HOLDS_LOW] - times[HOLDS_BOTH]
        own.low_share += half * low_halves
        other.low_share += half * (2 * (deals - times[NOBODY_IS_LOW]) - low_halves)
    own.win += weight * scoops
    other.win += weight * (deals - takes_part)
    own.tie += weight * (takes_part - scoops)
    other.tie += weight * (takes_part - scoops)
    own.high_share += half * high_halves
    other.high_share += half * (2 * deals - high_halves)
    own.share += half / 2 * quarters
    other.share += half / 2 * (4 * deals - quarters)


cdef inline void add_categories(Walk* walk, const int64_t* times) noexcept nogil:
    cdef int64_t worse = 0
    cdef int i, category
    for i in range(CATEGORIES):
        category = walk.rows.category_of[walk.rows.best_of_category[i]]
        walk.sums.of[walk.seat].categories[category] += walk.weight * times[2 * i]
        walk.sums.of[1 - walk.seat].categories[category] += walk.weight * (times[2 * i + 1] - worse)
        worse = times[2 * i + 1]
