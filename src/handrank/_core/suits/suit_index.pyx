"""Numbers two hole cards and a board densely, alike when they differ only by renaming suits.

Each suit has a kind, which is how many hole and board cards it has, and a value, which numbers
the choice of their ranks. Sorting the suits by kind and value forgets their names. The four kinds
are then the deal's shape, and each shape has a block of numbers. Within it, a run of suits of one
kind is a multiset of values, numbered by the combinatorial number system.

Users store tables by these numbers, so the numbering must never change.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from handrank._core.assertions cimport assert_that
from handrank._core.cards cimport CardList, clear_cards, read_cards
from handrank._core.encoding cimport (
    ALL_RANKS, RANK_COUNT, SUIT_COUNT, CardSet, bits_in, empty_hand, ranks_in_suit, with_cards
)
from handrank._core.subsets cimport choose

from handrank._errors import CardCountError

cdef enum:
    HOLE = 2
    BOARD_SIZES = 6
    KINDS = (HOLE + 1) * BOARD_SIZES  # hole cards * BOARD_SIZES + board cards
    KIND_SHIFT = 16  # A suit's code is its kind above its value.
    MAX_SHAPES = 64
    MAX_MASKS = 1716  # 13 choose 6

cdef struct Shape:
    int64_t first_number
    int kinds[SUIT_COUNT]
    int places[SUIT_COUNT]  # in the run of its kind, counting from 1 at the last
    int64_t sixths[SUIT_COUNT]  # the stride of the run * 6 / factorial(place), to divide only once

# Rank masks of one size, in numerical order.
cdef uint8_t SIZE_OF_MASK[ALL_RANKS + 1]
cdef uint16_t PLACE_OF_MASK[ALL_RANKS + 1]
cdef uint16_t MASKS[RANK_COUNT + 1][MAX_MASKS]
cdef int BOARD_CHOICES[KINDS]
cdef int VALUES[KINDS]


cdef void list_masks() noexcept:
    cdef int listed[RANK_COUNT + 1]
    cdef int mask, size, kind
    for size in range(RANK_COUNT + 1):
        listed[size] = 0
    for mask in range(ALL_RANKS + 1):
        size = SIZE_OF_MASK[mask] = bits_in(mask)
        PLACE_OF_MASK[mask], MASKS[size][listed[size]] = listed[size], mask
        listed[size] += 1
    for kind in range(KINDS):
        BOARD_CHOICES[kind] = choose(RANK_COUNT - kind // BOARD_SIZES, kind % BOARD_SIZES)
        VALUES[kind] = choose(RANK_COUNT, kind // BOARD_SIZES) * BOARD_CHOICES[kind]


list_masks()


cdef inline uint32_t code_of(uint32_t hole, uint32_t board) noexcept nogil:
    """Encode one suit's hole and board rank masks as its kind above its value."""
    cdef uint32_t kind = SIZE_OF_MASK[hole] * BOARD_SIZES + SIZE_OF_MASK[board]
    cdef uint32_t higher = hole & (hole - 1), lower = hole ^ higher
    # The board chooses among the ranks that the hole cards leave. A missing card moves nothing.
    board = (board & (higher - 1)) | (board & ~(higher - 1)) >> 1
    board = (board & (lower - 1)) | (board & ~(lower - 1)) >> 1
    return kind << KIND_SHIFT | PLACE_OF_MASK[hole] * BOARD_CHOICES[kind] + PLACE_OF_MASK[board]


cdef inline void masks_of(uint32_t code, uint32_t* hole, uint32_t* board) noexcept nogil:
    """Decode a suit's code into its hole and board rank masks."""
    cdef uint32_t kind = code >> KIND_SHIFT, value = <uint16_t>code
    cdef uint32_t held = MASKS[kind // BOARD_SIZES][value // BOARD_CHOICES[kind]]
    cdef uint32_t shown = MASKS[kind % BOARD_SIZES][value % BOARD_CHOICES[kind]]
    cdef uint32_t higher = held & (held - 1), lower = held ^ higher
    shown = (shown & (lower - 1)) | (shown & ~(lower - 1)) << 1
    hole[0], board[0] = held, (shown & (higher - 1)) | (shown & ~(higher - 1)) << 1


cdef inline int64_t rising_factorial(int64_t value, int place) noexcept nogil:
    """Multiply `place` numbers upwards from `value`.

    That is factorial(place) times the multisets of `place` values below this one. The hole cards
    cannot spread evenly over four suits, so `place` is at most three.
    """
    return value * (value * (place > 1) + 1) * ((value + 1) * (place > 2) + 1)


cdef inline void sort_two(uint32_t* codes, int first, int second) noexcept nogil:
    """Put the larger of two codes first."""
    codes[first], codes[second] = max(codes[first], codes[second]), min(codes[first], codes[second])


@cython.final
cdef class SuitIndex:
    """Converts between deals and the numbers of their classes.

    Rows are valid ids, a hand and then a board. Numbers are native 64-bit integers.
    """

    cdef Shape shapes[MAX_SHAPES]
    cdef uint8_t shape_of[KINDS][KINDS][KINDS]  # The fourth kind follows from these.
    cdef int shape_count, board
    cdef readonly int64_t count

    def __cinit__(self, int board):
        self.board = board
        for first in range(KINDS):
            for second in range(first + 1):
                for third in range(second + 1):
                    for fourth in range(third + 1):
                        self.add_shape([first, second, third, fourth])

    cdef void add_shape(self, int[SUIT_COUNT] kinds) noexcept:
        cdef Shape* shape = &self.shapes[self.shape_count]
        cdef int hole = 0, board = 0, place = 0, i
        cdef int64_t size = 1, stride = 1
        for i in range(SUIT_COUNT):
            hole += kinds[i] // BOARD_SIZES
            board += kinds[i] % BOARD_SIZES
        if hole != HOLE or board != self.board:
            return
        for i in range(SUIT_COUNT - 1, -1, -1):
            if place and kinds[i] != kinds[i + 1]:
                place, stride = 0, size
            place += 1
            shape.kinds[i], shape.places[i] = kinds[i], place
            shape.sixths[i] = stride * 6 // rising_factorial(1, place)
            size = stride * choose(VALUES[kinds[i]] + place - 1, place)
        shape.first_number = self.count
        self.count += size
        self.shape_of[kinds[0]][kinds[1]][kinds[2]] = self.shape_count
        self.shape_count += 1

    cdef inline int64_t number_of(self, const uint8_t* ids) noexcept nogil:
        cdef CardSet hole = with_cards(empty_hand(), ids, HOLE).cards
        cdef CardSet board = with_cards(empty_hand(), ids + HOLE, self.board).cards
        cdef uint32_t codes[SUIT_COUNT]
        cdef const Shape* shape
        cdef int64_t sixths = 0
        cdef int i
        for i in range(SUIT_COUNT):
            codes[i] = code_of(ranks_in_suit(hole, i), ranks_in_suit(board, i))
        sort_two(codes, 0, 1)
        sort_two(codes, 2, 3)
        sort_two(codes, 0, 2)
        sort_two(codes, 1, 3)
        sort_two(codes, 1, 2)
        shape = &self.shapes[
            self.shape_of[codes[0] >> KIND_SHIFT][codes[1] >> KIND_SHIFT][codes[2] >> KIND_SHIFT]
        ]
        for i in range(SUIT_COUNT):
            sixths += rising_factorial(<uint16_t>codes[i], shape.places[i]) * shape.sixths[i]
        return shape.first_number + sixths // 6

    cdef inline void codes_of(self, int64_t number, uint32_t* codes) noexcept nogil:
        assert_that(0 <= number < self.count)
        cdef const Shape* shape = &self.shapes[self.shape_count - 1]
        cdef int64_t sixths, value, step
        cdef int i
        while shape.first_number > number:
            shape -= 1
        sixths = (number - shape.first_number) * 6
        for i in range(SUIT_COUNT):
            value, step = 0, 1024  # Suits that come in runs have under 2048 values.
            if shape.places[i] == 1:
                value, step = sixths // shape.sixths[i], 0
            while step:
                if rising_factorial(value + step, shape.places[i]) * shape.sixths[i] <= sixths:
                    value += step
                step >>= 1
            sixths -= rising_factorial(value, shape.places[i]) * shape.sixths[i]
            codes[i] = shape.kinds[i] << KIND_SHIFT | <uint32_t>value

    def number(self, hand, board):
        cdef CardList cards
        clear_cards(&cards)
        read_cards(hand, &cards)
        cdef int hole = cards.count
        if board is not None:
            read_cards(board, &cards)
        self.check_counts(hole, cards.count - hole)
        return self.number_of(cards.ids)

    cpdef int check_counts(self, Py_ssize_t hole, Py_ssize_t board) except -1:
        if hole != HOLE or board != self.board:
            raise CardCountError(
                f"these classes are of 2 hole cards and a board of {self.board}, "
                f"not {hole} and {board}"
            )
        return 0

    def numbers(self, bytes rows not None):
        cdef Py_ssize_t width = HOLE + self.board, count = len(rows) // width, row
        cdef bytearray result = bytearray(count * sizeof(int64_t))
        cdef int64_t* numbers = <int64_t*><char*>result
        cdef const uint8_t* ids = rows
        with nogil:
            for row in range(count):
                numbers[row] = self.number_of(ids + row * width)
        return result

    def rows(self, bytes numbers not None):
        """Return one deal for each number, which must be below ``count``. Spades are filled first.
        """
        cdef Py_ssize_t count = len(numbers) // sizeof(int64_t), row
        cdef bytearray result = bytearray(count * (HOLE + self.board))
        cdef const int64_t* wanted = <const int64_t*><const char*>numbers
        cdef uint8_t* to = result
        cdef uint32_t codes[SUIT_COUNT]
        cdef uint32_t holes[SUIT_COUNT]
        cdef uint32_t boards[SUIT_COUNT]
        cdef int i
        with nogil:
            for row in range(count):
                self.codes_of(wanted[row], codes)
                for i in range(SUIT_COUNT):
                    masks_of(codes[i], &holes[i], &boards[i])
                to = write_cards(boards, write_cards(holes, to))
        return result

    def sizes(self, bytes numbers not None):
        """Return how many deals each number stands for, as a byte each.

        That is the 24 renamings of the suits, less those that only swap equal suits.
        """
        cdef Py_ssize_t count = len(numbers) // sizeof(int64_t), row
        cdef bytearray result = bytearray(count)
        cdef const int64_t* wanted = <const int64_t*><const char*>numbers
        cdef uint8_t* sizes = result
        cdef uint32_t codes[SUIT_COUNT]
        cdef int equal, i
        with nogil:
            for row in range(count):
                self.codes_of(wanted[row], codes)
                sizes[row], equal = 24, 1
                for i in range(1, SUIT_COUNT):
                    equal = equal + 1 if codes[i] == codes[i - 1] else 1
                    sizes[row] //= equal
        return result


cdef inline uint8_t* write_cards(const uint32_t* masks, uint8_t* to) noexcept nogil:
    """Write the ids from the highest down, and return their end."""
    cdef int count = 0, place, suit, card
    cdef uint32_t mask
    for suit in range(SUIT_COUNT):
        mask = masks[SUIT_COUNT - 1 - suit]
        while mask:
            card = PLACE_OF_MASK[mask & ~(mask - 1)] * SUIT_COUNT + suit
            mask &= mask - 1
            place, count = count, count + 1
            while place and to[place - 1] < card:
                to[place] = to[place - 1]
                place -= 1
            to[place] = card
    return to + count
