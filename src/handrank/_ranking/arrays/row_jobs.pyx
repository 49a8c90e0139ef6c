# optimise: -O2
"""Spreads an array call's rows over threads, and reports its progress."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from handrank._cards.columns.card_arrays cimport UnreadRows, explain_bad_row
from handrank._cards.columns.rows cimport columns_of
from handrank._cards.games cimport game_named
from handrank._support.assertions cimport assert_that

from handrank._errors import HandrankError, blamed
from handrank._support import Progress, run_chunks, thread_count

cdef enum:
    # A chunk is long enough to repay a thread, and short enough not to delay Ctrl-C. The ids that
    # are read from columns of text stay in the cache until they are used.
    CHUNK_ROWS = 1 << 15
    MIN_CHUNKS_PER_THREAD = 2
    IDEAL_CHUNKS_PER_THREAD = 8


cdef class RowJob:
    """One array call. Each call has a subclass, whose `work` fills the result."""

    def __dealloc__(self):
        PyMem_Free(self.arrays)

    cdef int take_options(self, game, threads, progress) except -1:
        """Check the options at once, before any cards are read."""
        self.game = game_named(game)
        # Whoever asks for one thread is often in a tight loop, which the check would slow.
        needs_no_check = threads is None or (type(threads) is int and threads == 1)
        self.threads = threads if needs_no_check else thread_count(threads)
        if progress is not None:
            self.progress = Progress(progress)
        self.shortest_chunk = self.longest_chunk = CHUNK_ROWS
        self.min_chunks_per_thread = MIN_CHUNKS_PER_THREAD
        return 0

    cdef int run(self, list columns, Py_ssize_t rows) except -1:
        """Work through these rows of cards, and raise for the first bad one."""
        assert_that(len(columns) <= MAX_PLAYERS + 1)
        cdef Py_ssize_t threads = 1, i
        self.columns, self.rows = columns, rows
        self.arrays = <Columns*>PyMem_Malloc(len(columns) * sizeof(Columns))
        if self.arrays == NULL:
            raise MemoryError
        for i, cards in enumerate(columns):
            if type(cards) is bytes:
                self.arrays[i] = Columns(<bytes>cards, rows, 0, 1, <int>len(cards), 1, False)
            elif type(cards) is not UnreadRows:
                self.arrays[i] = columns_of(cards)
        if rows > self.shortest_chunk:  # Finding the default takes longer than a short job.
            threads = thread_count(self.threads)
        self.chunk_rows = min(
            max(rows // (threads * IDEAL_CHUNKS_PER_THREAD), self.shortest_chunk),
            self.longest_chunk,
        )
        self.chunks = (rows + self.chunk_rows - 1) // self.chunk_rows
        if self.progress is not None:
            self.progress.report(0.0 if rows else 1.0)
        if self.chunks == 1:
            self.collect(self.work_on(0))
        else:
            threads = max(1, min(threads, self.chunks // self.min_chunks_per_thread))
            run_chunks((<object>self).work_on, self.chunks, threads, (<object>self).collect)
        return 0

    cdef Py_ssize_t work(self, const Columns* cards, Py_ssize_t start, Py_ssize_t stop) except -1:
        """Fill these rows of the result from `cards`, which begin at `start`.

        Return how many came before the first invalid one.
        """
        raise NotImplementedError

    cdef int explain(self, Py_ssize_t row, list parts) except -1:
        """Raise the error in an invalid row, given its cards from each column."""
        return explain_bad_row(self.game, row, parts)

    cpdef work_on(self, Py_ssize_t chunk):
        """Return the chunk's error, so that the first bad row is named whoever is quickest."""
        cdef Py_ssize_t start = chunk * self.chunk_rows
        return self.first_error(start, min(start + self.chunk_rows, self.rows))

    cpdef bint collect(self, error) except -1:
        if error is not None:
            raise error
        self.chunks_done += 1
        if self.progress is not None:
            self.progress.report(<double>self.chunks_done / self.chunks)
        return True

    cdef first_error(self, Py_ssize_t start, Py_ssize_t stop):
        try:
            self.work_or_raise(start, stop)
        except (HandrankError, TypeError) as error:
            # The rows before an unreadable one have yet to be checked by the kernel.
            argument, row = blamed(error)
            earlier = self.first_error(start, row) if row is not None and row > start else None
            # An earlier fault in reading the same argument is only an iterator, now used up.
            return earlier if earlier and blamed(earlier)[0] not in (None, argument) else error
        return None

    cdef int work_or_raise(self, Py_ssize_t start, Py_ssize_t stop) except -1:
        """Only these rows are read from a column of text or lists, so none is ever held whole."""
        cdef Columns cards[MAX_PLAYERS + 1]
        cdef list blocks = self.columns.copy(), parts
        cdef Py_ssize_t valid, i
        for i, column in enumerate(self.columns):
            if type(column) is UnreadRows:
                blocks[i] = column[start:stop]
                cards[i] = columns_of(blocks[i])
            else:
                cards[i] = self.arrays[i]
                cards[i].data += start * cards[i].row_stride
                cards[i].rows -= start
        valid = self.work(cards, start, stop)
        if start + valid == stop:
            return 0
        parts = []
        for column, block in zip(self.columns, blocks):
            row = valid if type(column) is UnreadRows else start + valid
            parts.append(list(block) if type(block) is bytes else block[row].tolist())
        return self.explain(start + valid, parts)
