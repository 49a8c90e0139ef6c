"""Ranks columns of text and lists a block at a time, so that their ids are never held whole."""

import numpy as np
from numpy.typing import NDArray

from handrank._core import Game
from handrank._core.evaluate.batch import Batch
from handrank._errors import HandrankError, blamed
from handrank._support import run_chunks

from .card_arrays import CardArray, UnreadRows, explain_bad_row
from .columns import holds_objects

_BLOCK_ROWS = 1 << 15  # Their ids stay in the cache between reading and ranking.
_MIN_BLOCKS_PER_THREAD = 2


def rank_columns(
    hands: CardArray | UnreadRows,
    boards: CardArray | UnreadRows,
    ranks: NDArray[np.uint16],
    rules: Game,
    low: bool,
    threads: int,
) -> None:
    def first_error(start: int, stop: int) -> Exception | None:
        """Return the error, so that the first bad row is named whichever thread is quickest."""
        try:
            block = [hands[start:stop], boards[start:stop]]
            reached = Batch(block[0], block[1], ranks[start:stop], rules, low).rank(0, stop - start)
            if start + reached < stop:
                explain_bad_row(reached, block, rules, first=start)
        except (HandrankError, TypeError) as error:
            # The rows before an unreadable one have yet to be checked by the kernel.
            argument, row = blamed(error)
            earlier = first_error(start, row) if row is not None and row > start else None
            # An earlier fault in reading the same argument is only an iterator, now used up.
            return earlier if earlier and blamed(earlier)[0] not in (None, argument) else error
        return None

    def rank_block(block: int) -> Exception | None:
        return first_error(block * _BLOCK_ROWS, min((block + 1) * _BLOCK_ROWS, len(ranks)))

    blocks = -(-len(ranks) // _BLOCK_ROWS)
    threads = max(1, min(threads, blocks // _MIN_BLOCKS_PER_THREAD))
    if any(isinstance(rows, UnreadRows) and holds_objects(rows.column) for rows in (hands, boards)):
        threads = 1
    run_chunks(rank_block, blocks, threads, _raise_any)


def _raise_any(error: Exception | None) -> bool:
    try:
        if error:
            raise error
    finally:
        del error  # A cycle through the traceback would keep the column's memory alive.
    return True
