"""``ComboStore``: the hands of a range and their weights, with no Python object for each."""

cimport cython
from libc.math cimport fabs, fma, rint
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy

from handrank._ranges.store.hand_bits cimport (
    MAX_HAND_SIZE, WAYS, index_of_hand, is_hand, set_bit, words_for
)
from handrank._ranges.store.weight_column cimport free_column, put_weight, zeroed
from handrank._support.rng cimport next_below

cdef enum Operation:
    UNION
    INTERSECTION
    DIFFERENCE
    PRODUCT
    SCALING
    DIVISION


@cython.final
cdef class ComboStore:
    """Combos of ``hand_size`` cards, each with a weight above 0. It never changes.

    It is made from a dict of weights by card mask, and reads like one, in rising order.
    """

    def __cinit__(self, dict weights not None, int hand_size):
        cdef uint64_t mask
        cdef double weight
        cdef HandWalk walk
        if not 1 <= hand_size <= MAX_HAND_SIZE:
            raise ValueError(f"a hand has 1 to {MAX_HAND_SIZE} cards, not {hand_size}")
        self.hands.hand_size, self.hands.word_count = hand_size, words_for(hand_size)
        self.hands.words = <uint64_t*>zeroed(self.hands.word_count, sizeof(uint64_t))
        cdef double first = 0
        cdef bint alike = True
        for mask, weight in weights.items():
            if not (is_hand(mask, hand_size) and weight > 0):
                raise ValueError(f"{mask:#x} at {weight} is not a hand of {hand_size} cards")
            set_bit(self.hands.words, index_of_hand(mask))
            first = first or weight
            alike &= weight == first
        self.hands.count = self.hands.weights.size = len(weights)
        if alike:
            self.hands.weights.first = first
            return
        start_hands(&walk, &self.hands)
        while next_hand(&walk):
            put_weight(&self.hands.weights, walk.place, weights[walk.mask])
        self.index_weights()

    def __dealloc__(self):
        free(self.hands.words)
        free(self.hands.held_before)
        free_column(&self.hands.weights)

    @staticmethod
    def from_bits(bits, int hand_size, double weight=1.0):
        """Copy any buffer of 64-bit words that has a bit for each hand, in rising order."""
        cdef ComboStore made = blank_store(hand_size)
        cdef const uint8_t[::1] raw = memoryview(bits).cast("B")
        cdef Py_ssize_t words = made.hands.word_count, used = WAYS[52][hand_size] % WORD_BITS
        if raw.shape[0] != 8 * words or not weight > 0:
            raise ValueError(f"a set of {hand_size}-card hands is {words} words and a weight")
        memcpy(made.hands.words, &raw[0], raw.shape[0])
        if used:
            made.hands.words[words - 1] &= bits_below(used)
        made.count_hands()
        made.hands.weights.first = weight if made.hands.count else 0
        return made

    cdef int count_hands(self) except -1:
        """Follow the writing of the bits. The weights are put next, in order."""
        cdef Py_ssize_t count = 0, word
        for word in range(self.hands.word_count):
            count += count_bits(self.hands.words[word])
        self.hands.count = self.hands.weights.size = count
        return 0

    cdef int index_weights(self) except -1:
        """Follow the putting of the weights."""
        cdef uint32_t count = 0
        cdef Py_ssize_t word
        if not is_uniform(&self.hands.weights):
            self.hands.held_before = <uint32_t*>zeroed(self.hands.word_count, sizeof(uint32_t))
            for word in range(self.hands.word_count):
                self.hands.held_before[word] = count
                count += count_bits(self.hands.words[word])
        return 0

    cdef int weigh_like(self, const HandSet* source) except -1:
        """Finish a store whose bits have been written, and are a subset of the source's."""
        cdef HandWalk walk
        self.count_hands()
        if is_uniform(&source.weights):
            self.hands.weights.first = source.weights.first if self.hands.count else 0
            return 0
        start_hands(&walk, &self.hands)
        while next_hand(&walk):
            put_weight(&self.hands.weights, walk.place, weight_of_index(source, walk.index))
        return self.index_weights()

    @property
    def hand_size(self):
        return self.hands.hand_size

    @property
    def uniform_weight(self):
        """The weight that every combo has, or 0 if they differ or there are none."""
        return self.hands.weights.first if is_uniform(&self.hands.weights) else 0.0

    @property
    def heaviest(self):
        """The greatest weight, or 0 if there are no combos."""
        cdef double heaviest = 0
        cdef Py_ssize_t place
        for place in range(1 if is_uniform(&self.hands.weights) else self.hands.count):
            heaviest = max(heaviest, weight_at(&self.hands.weights, place))
        return heaviest

    def __len__(self):
        return self.hands.count

    def __iter__(self):
        cdef HandWalk walk
        start_hands(&walk, &self.hands)
        while next_hand(&walk):
            yield walk.mask

    def __eq__(self, other):
        if not isinstance(other, ComboStore):
            return NotImplemented
        cdef const HandSet* mine = &self.hands
        cdef const HandSet* theirs = &(<ComboStore>other).hands
        cdef Py_ssize_t place
        if not mine.count or mine.count != theirs.count:
            return mine.count == theirs.count
        if mine.hand_size != theirs.hand_size:
            return False
        if memcmp(mine.words, theirs.words, 8 * mine.word_count):
            return False
        for place in range(1 if is_uniform(&mine.weights) else mine.count):
            if weight_at(&mine.weights, place) != weight_at(&theirs.weights, place):
                return False
        return is_uniform(&mine.weights) == is_uniform(&theirs.weights)

    def __hash__(self):
        if self.hands.count and not self.known_hash:
            self.known_hash = hash((self.bits(), self.total_weight()))
        return self.known_hash

    def __reduce__(self):
        return unpack, pack(self)

    def __contains__(self, combo):
        return self.weight(combo) > 0

    def __getitem__(self, combo):
        if combo not in self:
            raise KeyError(combo)
        return self.weight(combo)

    def thinned(self, Py_ssize_t count):
        """Return a dict of about ``count`` of the combos, taken from all over the store."""
        cdef Py_ssize_t word, step = max(1, self.hands.count // max(count, 1)), seen = 0, wanted = 0
        cdef uint64_t bits, state = 0
        cdef dict some = {}
        for word in range(self.hands.word_count):
            bits = self.hands.words[word]
            if seen + count_bits(bits) <= wanted:
                seen += count_bits(bits)
                continue
            while bits:
                if seen == wanted:
                    some[hand_at(word * WORD_BITS + lowest_bit(bits), self.hands.hand_size)] = 1.0
                    wanted += 1 + next_below(&state, <uint32_t>(2 * step - 1))
                seen, bits = seen + 1, bits & (bits - 1)
        return some

    def common_cards(self):
        """Return the mask of the cards that every combo holds."""
        cdef uint64_t common = bits_below(52)
        cdef HandWalk walk
        start_hands(&walk, &self.hands)
        while common and next_hand(&walk):
            common &= walk.mask
        return common

    def bits(self):
        """Return the words that ``from_bits`` takes, as bytes."""
        return (<char*>self.hands.words)[:8 * self.hands.word_count]

    def weight(self, uint64_t combo):
        """Return a combo's weight, or 0 if it is absent."""
        if not is_hand(combo, self.hands.hand_size):
            return 0.0
        return weight_of_index(&self.hands, index_of_hand(combo))

    def values(self):
        """Yield the weights in the order of the combos."""
        cdef Py_ssize_t place
        for place in range(self.hands.count):
            yield weight_at(&self.hands.weights, place)

    def items(self):
        return zip(self, self.values())

    def total_weight(self):
        """Add the weights up, carrying along what each addition rounds away."""
        cdef double total = 0, lost = 0, weight, added
        cdef Py_ssize_t place
        if is_uniform(&self.hands.weights):
            return self.hands.count * self.hands.weights.first
        for place in range(self.hands.count):
            weight = weight_at(&self.hands.weights, place)
            added = total + weight
            lost += (max(total, weight) - added) + min(total, weight)
            total = added
        return total + lost

    def listed(self, uint64_t blocked=0):
        """Return a dict of the combos that hold no card of the mask ``blocked``."""
        cdef HandWalk walk
        cdef dict weights = {}
        start_hands(&walk, &self.hands)
        while next_hand(&walk):
            if not walk.mask & blocked:
                weights[walk.mask] = walk_weight(&walk)
        return weights

    def without(self, uint64_t blocked):
        """Drop the combos that hold a card of the mask ``blocked``."""
        if not blocked:
            return self
        cdef ComboStore made = blank_store(self.hands.hand_size)
        copy_unblocked(&self.hands, made.hands.words, blocked, 0, self.hands.hand_size, 52)
        made.weigh_like(&self.hands)
        return made

    def is_subset(self, ComboStore other not None):
        """Say whether the other holds every one of these combos, at any weight."""
        cdef Py_ssize_t word
        if self.hands.hand_size != other.hands.hand_size:
            return not self.hands.count
        for word in range(self.hands.word_count):
            if self.hands.words[word] & ~other.hands.words[word]:
                return False
        return True

    def union(self, ComboStore other not None):
        """Return the combos of either, each at the greater weight."""
        return combined(self, other, UNION)

    def intersection(self, ComboStore other not None):
        """Return the combos of both, each at the lesser weight."""
        return combined(self, other, INTERSECTION)

    def difference(self, ComboStore other not None):
        """Take the other's weights away, and drop the combos that are left with none."""
        return combined(self, other, DIFFERENCE)

    def product(self, ComboStore other not None):
        """Return the combos of both, each at the product of its weights."""
        return combined(self, other, PRODUCT)

    def normalized(self):
        """Divide the weights by the greatest. Multiplying by its inverse could miss 1."""
        return combined(self, self, DIVISION, self.heaviest)

    def scaled(self, double factor):
        """Multiply the weights, and drop the combos that are left with none."""
        return combined(self, self, SCALING, factor)


cdef ComboStore combined(ComboStore one, ComboStore other, Operation operation, double factor=0):
    if not other.hands.count:
        if operation in (INTERSECTION, PRODUCT):
            return blank_store(one.hands.hand_size)
        return one
    if not one.hands.count:
        return other if operation == UNION else one
    if one.hands.hand_size != other.hands.hand_size:
        raise ValueError("the hands differ in size")
    cdef ComboStore made = blank_store(one.hands.hand_size)
    combine(&one.hands, &other.hands, operation, factor, &made.hands)
    made.index_weights()
    return made


cdef inline double to_15_places(double weight) noexcept nogil:
    """Round as Python does, which keeps 1 - 0.7 from being spelled 0.30000000000000004."""
    cdef double scaled = weight * 1e15, whole = rint(scaled), error
    if fabs(scaled - whole) == 0.5:  # The product may itself have been rounded to this tie.
        error = fma(weight, 1e15, -scaled)
        if error:
            whole = scaled + (0.5 if error > 0 else -0.5)
    return whole / 1e15


cdef inline double outcome(
    Operation operation, double mine, double theirs, double factor
) noexcept nogil:
    """A hand's new weight, from its old ones. 0 stands for a hand that is not held."""
    if operation == UNION:
        return max(mine, theirs)
    if operation == INTERSECTION:
        return min(mine, theirs)
    if operation == PRODUCT:
        return mine * theirs
    if operation == SCALING:
        return mine * factor
    if operation == DIVISION:
        return mine / factor
    if mine <= theirs:
        return 0
    return to_15_places(mine - theirs) if theirs else mine


cdef inline int combine(
    const HandSet* one, const HandSet* other, Operation operation, double factor, HandSet* made
) except -1:
    """Fill an empty set."""
    if is_uniform(&one.weights) and is_uniform(&other.weights):
        if combine_words(one, other, operation, factor, made):
            return 0
    cdef Py_ssize_t mine = 0, theirs = 0, word
    cdef uint64_t left, bit
    cdef double own_weight, other_weight, weight
    made.weights.size = one.count + (other.count if operation == UNION else 0)
    for word in range(one.word_count):
        left = one.words[word] | other.words[word]
        while left:
            bit = left & (~left + 1)
            left ^= bit
            own_weight = other_weight = 0
            if one.words[word] & bit:
                own_weight = weight_at(&one.weights, mine)
                mine += 1
            if other.words[word] & bit:
                other_weight = weight_at(&other.weights, theirs)
                theirs += 1
            weight = outcome(operation, own_weight, other_weight, factor)
            if weight > 0:
                made.words[word] |= bit
                put_weight(&made.weights, made.count, weight)
                made.count += 1
    return 0


cdef inline bint combine_words(
    const HandSet* one, const HandSet* other, Operation operation, double factor, HandSet* made
) noexcept nogil:
    """Combine sets of one weight each, unless the result could have several."""
    cdef double both = outcome(operation, one.weights.first, other.weights.first, factor)
    cdef double mine = outcome(operation, one.weights.first, 0, factor)
    cdef double theirs = outcome(operation, 0, other.weights.first, factor)
    cdef double weight = max(both, mine, theirs)
    if both not in (0, weight) or mine not in (0, weight) or theirs not in (0, weight):
        return False
    cdef uint64_t keep_both = ~0ULL if both else 0, keep_mine = ~0ULL if mine else 0
    cdef uint64_t keep_theirs = ~0ULL if theirs else 0, a, b
    cdef Py_ssize_t count = 0, word
    for word in range(one.word_count):
        a, b = one.words[word], other.words[word]
        made.words[word] = a & b & keep_both | a & ~b & keep_mine | ~a & b & keep_theirs
        count += count_bits(made.words[word])
    made.count, made.weights.first = count, weight if count else 0
    return True


cdef ComboStore blank_store(int hand_size):
    return ComboStore.__new__(ComboStore, {}, hand_size)


cdef void copy_unblocked(
    const HandSet* source, uint64_t* words, uint64_t blocked, size_t start, int left, int below
) noexcept nogil:
    """Copy the hands from index `start` on, whose `left` lowest cards are all under `below`."""
    cdef size_t word = start // WORD_BITS, shift = start % WORD_BITS
    cdef uint64_t run = bits_below(below) & ~blocked
    cdef int card
    if left == 1:
        words[word] |= source.words[word] & run << shift
        # The words have a spare one after them.
        words[word + 1] |= source.words[word + 1] & run >> 1 >> (WORD_BITS - 1 - shift)
        return
    run &= ~bits_below(left - 1)
    while run:
        card = lowest_bit(run)
        run &= run - 1
        copy_unblocked(source, words, blocked, start + WAYS[card][left], left - 1, card)


def pack(ComboStore store not None):
    """Return the arguments of ``unpack``. Stored pickles hold these, so their form is fixed.

    They are the hand's size and, compressed: the bits; doubles; and for each hand a byte that picks
    its weight from those. Without such bytes there is one double for all, or one for each hand.
    """
    from zlib import compress

    cdef WeightColumn* column = &store.hands.weights
    cdef bytes codes = b"", doubles = (<char*>&column.first)[:8]
    if column.codes:
        codes = (<char*>column.codes)[:store.hands.count]
        doubles = (<char*>column.levels.weights)[:8 * column.levels.count]
    elif column.values:
        doubles = (<char*>column.values)[:8 * store.hands.count]
    return store.hand_size, compress(store.bits(), 1), compress(doubles, 1), compress(codes, 1)


def unpack(int hand_size, bytes bits, bytes doubles, bytes codes):
    from zlib import decompress

    cdef ComboStore made = ComboStore.from_bits(decompress(bits), hand_size)
    doubles, codes = decompress(doubles), decompress(codes)
    cdef const char* weights = doubles
    cdef const uint8_t* picks = codes
    cdef Py_ssize_t count = made.hands.count, levels = len(doubles) // 8, place, pick
    cdef bint coded = len(codes) > 0
    cdef double weight = 0
    if len(codes) not in (0, count):
        raise ValueError("the stored range is damaged")
    made.hands.weights.first = 0
    for place in range(count if coded or levels > 1 else min(count, 1)):
        pick = picks[place] if coded else place
        if pick < levels:
            memcpy(&weight, weights + 8 * pick, 8)
        if pick >= levels or not 0 < weight <= 1:
            raise ValueError("the stored range is damaged")
        put_weight(&made.hands.weights, place, weight)
    made.index_weights()
    return made
