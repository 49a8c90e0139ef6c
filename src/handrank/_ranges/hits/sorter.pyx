"""Walks a range on a board or on many flops, to weigh its classes or to judge a condition."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from handrank._cards.encoding cimport SUIT_COUNT
from handrank._ranges.hits.holdem cimport holdem_classes, prepare_holdem
from handrank._ranges.hits.omaha cimport (
    MAX_WRAP, MIN_WRAP, Holding, omaha_classes, prepare_omaha, with_pairs_of
)
from handrank._ranges.hits.shown cimport FLOP, RIVER, show_card
from handrank._ranges.hits.texture cimport TEXTURE_COUNT, texture_classes
from handrank._ranges.store.hand_bits cimport (
    MAX_HAND_SIZE, WORD_BITS, list_cards, lowest_bit, set_bit
)
from handrank._ranges.store.store cimport (
    ComboStore, HandWalk, blank_store, next_hand, start_hands, walk_weight
)
from handrank._support.assertions cimport assert_that

from handrank._ranking import category_by_rank

STEP_LIMIT = MAX_STEPS
ENDINGS = MET, UNMET

# The name of each bit of a hand's classes, in the order of the enums in the .pxd files.
HOLDEM_CLASSES = (
    "straight flush", "four of a kind", "full house", "flush", "straight", "set", "trips",
    "two pair", "overpair", "top pair", "pocket pair below top pair", "middle pair", "weak pair",
    "ace high", "no made hand", "board plays",
    "combo draw", "flush draw", "nut flush draw", "open-ended straight draw", "gutshot",
    "overcards", "backdoor flush draw",
    "two-card backdoor flush draw", "two-card backdoor nut flush draw",
    "two-card backdoor straight draw",
    *[
        f"{made} {kicker} kicker"
        for made in ("trips", "top pair", "middle pair") for kicker in ("top", "good", "weak")
    ],
)
OMAHA_CLASSES = (
    "straight flush", "four of a kind", "nut full house", "lower full house", "nut flush",
    "second nut flush", "lower flush", "nut straight", "lower straight", "top set", "middle set",
    "bottom set", "trips", "top two pair", "top and bottom pair", "bottom two pair", "overpair",
    "top pair", "pocket pair below top pair", "middle pair", "weak pair", "no made hand",
    "nut flush draw", "second nut flush draw", "lower flush draw",
    "backdoor nut flush draw", "lower backdoor flush draw",
    "nut low", "second nut low", "third nut low", "weak low", "nut low draw",
    "second nut low draw", "weak low draw", "backdoor low draw", "no low",
    "nut flush blocker", "nut flush draw blocker", "nut straight blocker",
    "combo draw", "gutshot", "open-ended straight draw",
    *[f"{outs}-out wrap" for outs in range(MIN_WRAP, MAX_WRAP + 1)],
)
TEXTURES = (
    "rainbow", "two-tone", "monotone", "flush possible", "four to a flush",
    "unpaired", "paired", "two pair", "trips", "full house", "quads",
    "straight possible", "four to a straight",
)

cdef enum:
    FLOP_COUNT = 22100

cdef Classes EVERY_CLASS = ~0ULL
# By whether the deck is short, and the flop's index. Each is 0 until it is first wanted.
cdef uint32_t FLOP_TEXTURES[2][FLOP_COUNT]
cdef dict CATEGORIES = {}  # by ranking. Boards point into these, so they are kept for ever.

# The cards of a hand but its lowest. The hands of a run share them, and what their pairs hold.
cdef struct UpperCards:
    uint64_t mask
    uint8_t ids[MAX_HAND_SIZE]
    int count
    Holding holding


cdef int start_board(HitBoard* board, Game game) except -1:
    """Set what all the boards of a game with a flop have in common."""
    cdef bytes categories = CATEGORIES.setdefault(game.ranking, category_by_rank(game.ranking))
    board.category, board.ranking = categories, game.main.ranking
    board.lowest_rank = game.lowest_id // SUIT_COUNT
    board.is_omaha, board.is_split = game.two_must_play, game.low_ranking is not None
    return 0


cdef void prepare_board(HitBoard* board, const uint8_t* ids, int size) noexcept nogil:
    """Replace the cards of a board that has been started. They differ, and are in its deck."""
    assert_that(FLOP <= size <= RIVER)
    show_cards(&board.shown, ids, size, board.lowest_rank)
    board.shown.category = board.category
    if board.is_omaha:
        prepare_omaha(&board.omaha, &board.shown, board.is_split)
    else:
        prepare_holdem(&board.holdem, &board.shown, board.ranking)


cdef void show_cards(Shown* shown, const uint8_t* ids, int size, int lowest_rank) noexcept nogil:
    cdef int i
    memset(shown, 0, sizeof(Shown))
    shown.lowest_rank = lowest_rank
    for i in range(size):
        show_card(shown, ids[i])


cdef bint meets(const HitBoard* board, const Test* test, uint64_t hand) noexcept nogil:
    """Judge a whole hand of the game, given as a bit for each id. The board blocks none."""
    cdef UpperCards upper
    upper.mask = 0
    return holds(test, classes_in_run(board, hand, &upper, test.wanted))


cdef inline Classes classes_in_run(
    const HitBoard* board, uint64_t hand, UpperCards* upper, Classes wanted
) noexcept nogil:
    """The classes of a hand. Those that are not `wanted` may be left out."""
    assert_that(not hand & board.shown.cards)
    cdef uint64_t rest = hand & (hand - 1)
    cdef int lowest = lowest_bit(hand)
    if not board.is_omaha:
        return holdem_classes(&board.holdem, lowest_bit(rest), lowest, wanted)
    if rest != upper.mask:
        read_upper_cards(&board.omaha, upper, rest)
    return omaha_classes(
        &board.omaha,
        with_pairs_of(&board.omaha, upper.holding, lowest, upper.ids, upper.count),
        hand,
    )


cdef int read_test(Test* test, tuple steps) except -1:
    cdef Step* step
    cdef int at
    if len(steps) > MAX_STEPS:
        raise ValueError("the test has too many steps")
    test.count, test.wanted = len(steps), 0
    for at in range(test.count):
        step = &test.steps[at]
        step.wanted, step.if_any, step.if_none = steps[at]
        test.wanted |= step.wanted
    return 0


@cython.final
cdef class HandSorter:
    """A valid board of a game, prepared once.

    The hands that it is given must be of that game, and hold none of the board's cards.
    """

    cdef HitBoard board

    def __cinit__(self, Game game not None, bytes board not None):
        start_board(&self.board, game)
        if board:  # FlopWalker prepares its own.
            prepare_board(&self.board, board, len(board))

    def totals(self, ComboStore store not None):
        """Return the weight of the hands in each class, by the class's bit."""
        cdef double totals[WORD_BITS]
        cdef HandWalk walk
        cdef UpperCards upper
        with nogil:
            memset(totals, 0, sizeof(totals))
            upper.mask = 0
            start_hands(&walk, &store.hands)
            while next_hand(&walk):
                classes = classes_in_run(&self.board, walk.mask, &upper, EVERY_CLASS)
                add_to(totals, classes, walk_weight(&walk))
        return totals

    def select(self, ComboStore store not None, tuple steps not None):
        """Return the hands that meet a condition, at their weights."""
        cdef ComboStore chosen = blank_store(store.hands.hand_size)
        cdef HandWalk walk
        cdef UpperCards upper
        cdef Test test
        read_test(&test, steps)
        with nogil:
            upper.mask = 0
            start_hands(&walk, &store.hands)
            while next_hand(&walk):
                if holds(&test, classes_in_run(&self.board, walk.mask, &upper, test.wanted)):
                    set_bit(chosen.hands.words, walk.index)
        chosen.weigh_like(&store.hands)
        return chosen


@cython.final
cdef class FlopWalker:
    """Sums over the pairs of a flop and a hand that share no card and that meet ``required``.

    Flops and hands are masks. Each flop has a count of those that it stands for.
    """

    cdef Game game
    cdef Test required, asked

    def __cinit__(self, Game game not None, tuple required not None, tuple asked not None):
        self.game = game
        read_test(&self.required, required)
        read_test(&self.asked, asked)

    def totals(
        self,
        const uint64_t[::1] flops not None,
        const double[::1] counts not None,
        const uint64_t[:, ::1] hands not None,
        const double[::1] weights not None,
    ):
        """Return the weight in each class, or as the first that of ``asked``; and last, the whole.

        The hands have a row for each flop, or one row for them all.
        """
        cdef double totals[WORD_BITS + 1]
        cdef HandSorter sorter = HandSorter(self.game, b"")
        cdef Py_ssize_t flop
        assert_that(hands.shape[0] in (1, flops.shape[0]) and hands.shape[1] == weights.shape[0])
        with nogil:
            memset(totals, 0, sizeof(totals))
            for flop in range(flops.shape[0]):
                self.add(
                    &sorter.board, flops[flop], counts[flop], &hands[flop % hands.shape[0], 0],
                    hands.shape[1], &weights[0], totals,
                )
        return totals

    def add_by_hand(
        self,
        const uint64_t[::1] flops not None,
        const double[::1] counts not None,
        const uint64_t[::1] hands not None,
        double[:, ::1] sums not None,
    ):
        """Add to each hand's row the flops on which it meets ``asked``, and all its flops."""
        cdef HandSorter sorter = HandSorter(self.game, b"")
        cdef Py_ssize_t flop
        assert_that(sums.shape[0] == hands.shape[0] and sums.shape[1] == 2)
        with nogil:
            for flop in range(flops.shape[0]):
                self.add(
                    &sorter.board, flops[flop], counts[flop], &hands[0], hands.shape[0], NULL,
                    &sums[0, 0],
                )

    cdef void add(
        self, HitBoard* board, uint64_t flop, double count, const uint64_t* hands,
        Py_ssize_t hand_count, const double* weights, double* sums,
    ) noexcept nogil:
        """Add one flop to the totals or, if there are no weights, to each hand's row."""
        cdef uint8_t ids[FLOP]
        cdef UpperCards upper
        cdef Classes classes
        cdef Py_ssize_t at
        prepare_board(board, ids, list_cards(flop, ids))
        upper.mask = 0
        for at in range(hand_count):
            if hands[at] & flop:
                continue
            classes = classes_in_run(board, hands[at], &upper, EVERY_CLASS)
            if not holds(&self.required, classes):
                continue
            if self.asked.count:
                classes = holds(&self.asked, classes)
            if weights:
                add_to(sums, classes, count * weights[at])
                sums[WORD_BITS] += count * weights[at]
            else:
                sums[2 * at] += count * classes
                sums[2 * at + 1] += count


cdef inline void add_to(double* totals, Classes classes, double weight) noexcept nogil:
    while classes:
        totals[lowest_bit(classes)] += weight
        classes &= classes - 1


def write_masks(ComboStore store not None, uint64_t[::1] masks not None):
    """Write each hand as a bit for each card id, in rising order."""
    cdef HandWalk walk
    assert_that(masks.shape[0] == store.hands.count)
    start_hands(&walk, &store.hands)
    while next_hand(&walk):
        masks[walk.place] = walk.mask


cdef inline void read_upper_cards(
    const OmahaBoard* board, UpperCards* upper, uint64_t mask
) noexcept nogil:
    cdef int i
    upper.mask, upper.count, upper.holding = mask, list_cards(mask, upper.ids), Holding(0, 0)
    for i in range(upper.count - 1):
        upper.holding = with_pairs_of(
            board, upper.holding, upper.ids[i], upper.ids + i + 1, upper.count - i - 1
        )


cdef Classes texture_of_cards(const uint8_t* ids, int size, int lowest_id) noexcept nogil:
    cdef Shown shown
    show_cards(&shown, ids, size, lowest_id // SUIT_COUNT)
    return texture_classes(&shown) if size else 0


def texture_of(bytes board not None, Game game not None):
    """Return the words for a valid board's suits, pairs and straights."""
    cdef Classes found = texture_of_cards(board, len(board), game.lowest_id)
    cdef list words = []
    while found:
        words.append(TEXTURES[lowest_bit(found)])
        found &= found - 1
    return frozenset(words)


def select_flops(ComboStore flops not None, Game game not None, tuple steps not None):
    """Return the flops whose texture and highest rank meet a condition."""
    cdef ComboStore chosen = blank_store(FLOP)
    cdef uint32_t texture
    cdef uint32_t* textures = FLOP_TEXTURES[game.lowest_id > 0]
    cdef uint8_t ids[FLOP]
    cdef HandWalk walk
    cdef Test test
    assert_that(flops.hands.hand_size == FLOP)
    read_test(&test, steps)
    start_hands(&walk, &flops.hands)
    while next_hand(&walk):
        texture = textures[walk.index]
        if not texture:
            texture = texture_of_cards(ids, list_cards(walk.mask, ids), game.lowest_id)
            texture |= 1U << (TEXTURE_COUNT + ids[FLOP - 1] // SUIT_COUNT)
            textures[walk.index] = texture  # Whole, since other threads may be reading.
        if holds(&test, texture):
            set_bit(chosen.hands.words, walk.index)
    chosen.weigh_like(&flops.hands)
    return chosen
