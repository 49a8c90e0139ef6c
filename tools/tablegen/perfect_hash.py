"""Finds perfect hashes by displacement.

A key gives a row and a column, and its slot is ``(column + displacement[row]) % slots``.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count


def candidates(purpose: str) -> Iterator[int]:
    """Endless 32-bit numbers that are the same on every platform, so that builds repeat."""
    for attempt in count():
        yield int.from_bytes(sha256(f"{purpose} {attempt}".encode()).digest()[:4], "little")


def displace(cells: Sequence[tuple[int, int]], rows: int, slots: int) -> list[int] | None:
    """Displacements that give each (row, column) a slot of its own, if this search finds any."""
    if len(set(cells)) != len(cells):
        return None
    columns_by_row = defaultdict(list)
    for row, column in cells:
        columns_by_row[row].append(column)

    displacements = [0] * rows
    # One bit a slot, written out twice so that a shift reads it as a ring.
    free = (1 << 2 * slots) - 1
    for row, columns in sorted(columns_by_row.items(), key=lambda item: -len(item[1])):
        fitting = (1 << slots) - 1
        for column in columns:
            fitting &= free >> column
        if not fitting:
            return None
        displacements[row] = (fitting & -fitting).bit_length() - 1
        taken = sum(1 << (column + displacements[row]) % slots for column in columns)
        free ^= taken | taken << slots
    return displacements
