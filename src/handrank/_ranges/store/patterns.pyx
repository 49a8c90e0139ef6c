"""Omaha patterns such as ``AsK**ds``, and the search for a few that make up a given set."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from handrank._ranges.store.hand_bits cimport (
    CLUBS, MAX_HAND_SIZE, WAYS, WORD_BITS, bits_below, count_bits, has_bit, lowest_bit
)
from handrank._ranges.store.store cimport (
    ComboStore, HandSet, HandWalk, blank_store, next_hand, start_hands, walk_weight,
    weight_of_index
)
from handrank._ranges.store.weight_column cimport is_uniform

SHAPES = ("r", "ss", "ds")
cdef str RANKS = "23456789TJQKA", SUITS = "cdhs"

cdef enum:
    ANY_SHAPE = -1  # Otherwise a shape is the number of suits held twice or more, up to two.

cdef struct Visit:
    OnWord on_word
    void* context
    int shape

cdef struct Search:
    const HandSet* hands
    const uint64_t* spare  # what a pattern may hold besides
    uint64_t* covered
    double weight
    int overlap
    Py_ssize_t found


@cython.final
cdef class Pattern:
    """The hands with at least the ``cards`` of a mask, and these ``ranks`` besides.

    ``shape`` is one of ``SHAPES``, or empty for any suits.
    """

    def __cinit__(self, int hand_size, uint64_t cards=0, ranks=(), str shape=""):
        cdef int rank
        self.hand_size = hand_size
        self.slots = Slots(cards, 0, hand_size - count_bits(cards), ANY_SHAPE)
        for rank in ranks:
            if not 0 <= rank < 13:
                raise ValueError(f"there is no rank {rank}")
            self.slots.ranks += 1ULL << 4 * rank
            self.slots.wild -= 1
        if cards >> 52 or self.slots.wild < 0 or not 1 <= hand_size <= MAX_HAND_SIZE:
            raise ValueError(f"that is no pattern of {hand_size} cards")
        if shape:
            self.slots.shape = SHAPES.index(shape)

    def __len__(self):
        cdef Py_ssize_t count = 0
        visit_pattern(self.slots, self.hand_size, add_up, &count)
        return count

    def __bool__(self):
        return visit_pattern(self.slots, self.hand_size, end_at_once, NULL) == 1

    def __str__(self):
        # Suits come first, since AKQJs could be read as suited.
        cdef int card
        cdef list parts = []
        for card in range(51, -1, -1):
            if self.slots.cards >> card & 1:
                parts.append(RANKS[card // 4] + SUITS[card % 4])
        for card in range(12, -1, -1):
            if self.slots.ranks >> 4 * card & 15:
                parts.append(RANKS[card] * <int>(self.slots.ranks >> 4 * card & 15))
        shape = "" if self.slots.shape == ANY_SHAPE else SHAPES[self.slots.shape]
        return "".join(parts) + "*" * self.slots.wild + shape

    def meets(self, ComboStore hands not None):
        """Say whether any of these hands fits."""
        if hands.hands.hand_size != self.hand_size:
            return False
        return visit_pattern(self.slots, self.hand_size, is_shared, hands.hands.words) == 1


cdef int visit_pattern(Slots slots, int hand_size, OnWord on_word, void* context) except -1:
    """Return 1 if the visit was ended. A word may come several times, with different bits."""
    cdef Visit visit = Visit(on_word, context, slots.shape)
    return descend(&visit, slots.cards, slots.ranks, slots.wild, hand_size, 52, 0, 0)


cdef inline int count_suit(int suits, int card) noexcept nogil:
    """Add a card to four counters of four bits."""
    return suits + (1 << 4 * (card & 3))


cdef inline int shape_of(int suits) noexcept nogil:
    return min(
        2, (suits & 0xE != 0) + (suits & 0xE0 != 0) + (suits & 0xE00 != 0) + (suits & 0xE000 != 0)
    )


cdef int descend(
    const Visit* visit, uint64_t cards, uint64_t ranks, int wild, int left, int below,
    size_t start, int suits,
) except -1:
    """Fill the `left` lowest places with cards under `below`. Such hands begin at index `start`."""
    cdef uint64_t run, one_of_rank
    cdef size_t stop = start + WAYS[below][left]
    cdef int card, suit, ended = 0
    if ranks >> ((below + 3) & ~3):
        return 0
    if wild == left and visit.shape == ANY_SHAPE:
        while start < stop and not ended:
            run = ~0ULL if stop - start >= WORD_BITS else bits_below(stop - start)
            ended = visit.on_word(visit.context, start // WORD_BITS, run << start % WORD_BITS)
            start += WORD_BITS - start % WORD_BITS
        return ended
    if left == 1:
        run = bits_below(below) & (~0ULL if wild else cards | ranks * 15)
        if visit.shape != ANY_SHAPE:
            for suit in range(4):
                if shape_of(count_suit(suits, suit)) != visit.shape:
                    run &= ~(CLUBS << suit)
        return visit_run(visit, start, run)
    if below < left:
        return 0
    card = below - 1
    while not wild and not (cards | ranks) >> (card & ~3):
        card = (card & ~3) - 1
    while card >= left - 1 and not ended:
        one_of_rank, stop = 1ULL << (card & ~3), start + WAYS[card][left]
        suit = count_suit(suits, card)
        if cards >> card:
            return descend(visit, cards ^ 1ULL << card, ranks, wild, left - 1, card, stop, suit)
        if ranks >= one_of_rank:
            ended = descend(visit, cards, ranks - one_of_rank, wild, left - 1, card, stop, suit)
            if not card & 3:
                break
        elif wild:
            ended = descend(visit, cards, ranks, wild - 1, left - 1, card, stop, suit)
        card -= 1
    return ended


cdef inline int visit_run(const Visit* visit, size_t start, uint64_t run) except -1:
    cdef size_t word = start // WORD_BITS, shift = start % WORD_BITS
    if run << shift and visit.on_word(visit.context, word, run << shift):
        return 1
    run = run >> 1 >> (WORD_BITS - 1 - shift)
    return visit.on_word(visit.context, word + 1, run) if run else 0


def cover(ComboStore hands not None, ComboStore spare not None, int overlap, Py_ssize_t limit):
    """Return patterns, each with its weight, that hold all these hands; ``None`` past ``limit``.

    A pattern may also hold ``spare`` hands and, as ``overlap`` is -1 or 1, lighter or heavier ones.
    Each hand that is not yet held is widened, a slot at a time, for as long as that is allowed.
    """
    cdef int size = hands.hands.hand_size
    if spare.hands.hand_size != size:
        raise ValueError("the hands differ in size")
    cdef ComboStore covered = blank_store(size)
    cdef Search search = Search(&hands.hands, spare.hands.words, covered.hands.words, 0, overlap, 0)
    cdef HandWalk walk
    cdef Pattern pattern
    cdef list found = [], needed = []
    start_hands(&walk, &hands.hands)
    while next_hand(&walk):
        if not has_bit(search.covered, walk.index):
            if len(found) == limit:
                return None
            PyErr_CheckSignals()
            search.weight, pattern = walk_weight(&walk), Pattern(size)
            pattern.slots = widest(&search, walk.mask)
            visit_pattern(pattern.slots, size, mark_covered, &search)
            found.append((pattern, search.weight))
    # Later patterns may have made an earlier one needless.
    covered = blank_store(size)
    search.covered = covered.hands.words
    for pattern, search.weight in reversed(found):
        search.found = 0
        visit_pattern(pattern.slots, size, mark_covered, &search)
        if search.found:
            needed.append((pattern, search.weight))
    return needed


cdef Slots widest(Search* search, uint64_t hand) except *:
    cdef Slots best = Slots(hand, 0, 0, ANY_SHAPE), slots
    cdef Py_ssize_t most = 1, count
    cdef uint64_t rest = hand
    cdef int suits = 0, attempt
    while rest:
        suits, rest = count_suit(suits, lowest_bit(rest)), rest & (rest - 1)
    for attempt in range(4):
        slots, count = Slots(hand, 0, 0, shape_of(suits) if attempt & 2 else ANY_SHAPE), 0
        if attempt & 1:
            free_slots(search, &slots, True)
        free_suits(search, &slots)
        free_slots(search, &slots, False)
        visit_pattern(slots, search.hands.hand_size, add_up, &count)
        if count > most:
            best, most = slots, count
    return best


cdef int free_suits(Search* search, Slots* slots) except -1:
    cdef uint64_t rest = slots.cards
    cdef Slots wider
    while rest:
        wider = slots[0]
        wider.cards ^= 1ULL << lowest_bit(rest)
        wider.ranks += 1ULL << (lowest_bit(rest) & ~3)
        widen_if_allowed(search, slots, wider)
        rest &= rest - 1
    return 0


cdef int free_slots(Search* search, Slots* slots, bint of_cards) except -1:
    """Make wild what can be, of the named cards or else of the named ranks."""
    cdef Slots wider
    cdef int place
    for place in range(0, 52, 1 if of_cards else 4):
        while (slots.cards >> place & 1) if of_cards else (slots.ranks >> place & 15):
            wider = slots[0]
            wider.wild += 1
            wider.cards -= <uint64_t>of_cards << place
            wider.ranks -= <uint64_t>(not of_cards) << place
            if not widen_if_allowed(search, slots, wider):
                break
    return 0


cdef int widen_if_allowed(Search* search, Slots* slots, Slots wider) except -1:
    if visit_pattern(wider, search.hands.hand_size, is_forbidden, search):
        return 0
    slots[0] = wider
    return 1


cdef int is_forbidden(void* context, size_t word, uint64_t bits) except -1:
    cdef Search* search = <Search*>context
    cdef double weight
    bits &= ~search.spare[word]
    if bits & ~search.hands.words[word]:
        return 1
    while bits and not is_uniform(&search.hands.weights):
        weight = weight_of_index(search.hands, word * WORD_BITS + lowest_bit(bits))
        if (weight > search.weight) - (weight < search.weight) not in (0, search.overlap):
            return 1
        bits &= bits - 1
    return 0


cdef int mark_covered(void* context, size_t word, uint64_t bits) except -1:
    cdef Search* search = <Search*>context
    bits &= search.hands.words[word] & ~search.covered[word]
    cdef uint64_t rest = 0 if is_uniform(&search.hands.weights) else bits
    while rest:
        if weight_of_index(search.hands, word * WORD_BITS + lowest_bit(rest)) != search.weight:
            bits ^= 1ULL << lowest_bit(rest)
        rest &= rest - 1
    search.covered[word] |= bits
    search.found += bits != 0
    return 0


cdef int add_up(void* count, size_t _word, uint64_t bits) except -1:
    (<Py_ssize_t*>count)[0] += count_bits(bits)
    return 0


cdef int is_shared(void* words, size_t word, uint64_t bits) except -1:
    return (<uint64_t*>words)[word] & bits != 0


cdef int end_at_once(void* _context, size_t _word, uint64_t _bits) except -1:
    return 1
