"""``icm``: the prize money that stacks are worth, now or after an all-in."""

from collections.abc import Mapping, Sequence
from math import sqrt

import numpy as np

from handrank._errors import ArgumentError, TooLargeError
from handrank._support import Progress, ProgressCallback, part_of, public

from ..engines import CHUNK_NANOSECONDS, Workers
from .amounts import Amounts, Floats, read_amounts
from .model import MAX_PLAYERS_BY_SUBSETS, add_prize_money

MAX_PLAYERS = 10_000

# A large field is cut into parts, so that threads can share it and Ctrl-C can stop it.
_PLAYERS_PER_PART = 1_024
_MAX_STACKS_AT_ONCE = 1 << 20


@public("handrank")
def icm(
    stacks: Amounts,
    prizes: Amounts,
    *,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
) -> Floats:
    """Return the prize money that each stack is worth, by the Independent Chip Model.

    ``stacks`` has the chips of up to 10,000 players, or rows of them, and the result has its shape.
    ``prizes`` starts with first place, and any beyond the number of players are left out. Players
    with no chips share the last places. Each figure is right to 1e-9 of the prize pool.

    Raises ``ArgumentError`` for a negative or missing amount, a wrong shape or a row with no chips,
    and ``TooLargeError`` for too many players.
    """
    workers, report = Workers(threads), Progress(progress)
    chips = read_amounts(stacks, "stacks", may_be_rows=True)
    players = chips.shape[-1]
    places = _read_prizes(prizes, players)
    rows = chips.reshape(-1, players)
    if np.count_nonzero(rows) < rows.size and not (has_chips := rows.any(axis=1)).all():
        where = f" in row {has_chips.argmin()}" if chips.ndim == 2 else ""
        raise ArgumentError(f"every stack{where} is 0: at least one player must have chips")
    _refuse_if_endless(len(rows), places, workers, "give fewer rows at once")
    return _value_rows(rows, places, bytes(players), workers, report).reshape(chips.shape)


def icm_after_all_in(
    outcomes: Mapping[tuple[float, ...], float],
    invested: Sequence[float],
    behind: Amounts,
    prizes: Amounts,
    others: Amounts,
    threads: int | None,
    progress: ProgressCallback | None,
) -> Floats:
    """Return the mean prize money of an all-in's players, and then of the others."""
    workers, report = Workers(threads), Progress(progress)
    kept = read_amounts(behind, "behind")
    if len(kept) != len(invested):
        raise ArgumentError(
            f"behind needs one amount for each of the {len(invested)} players, not {len(kept)}: "
            "stacks that are not in the hand go in others"
        )
    unstaked = np.concatenate([kept, read_amounts(others, "others")])
    places = _read_prizes(prizes, len(unstaked))
    _refuse_if_endless(len(outcomes), places, workers, "sample the all-in with fewer trials")
    # Whoever busts had nothing behind, and so began with what they invested.
    standings = bytes(map(sorted([0, *invested]).index, invested)).ljust(len(unstaked), b"\0")
    payouts, chances = np.array([*outcomes]), np.array([*outcomes.values()])
    money = np.zeros(len(unstaked))
    starts = range(0, len(chances), _MAX_STACKS_AT_ONCE // len(unstaked))
    for number, start in enumerate(starts):
        block = slice(start, start + starts.step)
        rows = np.tile(unstaked, (len(chances[block]), 1))
        rows[:, : len(kept)] += payouts[block]
        values = _value_rows(rows, places, standings, workers, part_of(report, number, len(starts)))
        # A matrix product would sum in an order that depends on the machine.
        money += (values * chances[block, None]).sum(axis=0)
    return money


def _read_prizes(prizes: Amounts, players: int) -> Floats:
    """Return one prize for each place in a field of this size, which is checked too."""
    if not players:
        raise ArgumentError("stacks is empty: give each player's chips")
    if players > MAX_PLAYERS:
        raise TooLargeError(f"ICM takes at most {MAX_PLAYERS:,} players, not {players:,}")
    listed = read_amounts(prizes, "prizes")[:players]
    if not len(listed):
        raise ArgumentError("prizes is empty: give the prize for each place, from the first")
    places = np.zeros(players)
    places[: len(listed)] = listed
    return places


def _nanoseconds_per_row(players: int) -> float:
    """Estimate the time when every place is paid. Fewer prizes take less."""
    if players <= MAX_PLAYERS_BY_SUBSETS:
        return 1.5 * players * (1 << players)
    return 1_000 * players * (8 + sqrt(players) / 2)


def _refuse_if_endless(rows: int, places: Floats, workers: Workers, advice: str) -> None:
    workers.refuse_if_endless(rows * _nanoseconds_per_row(len(places)), "this ICM is large", advice)


def _value_rows(
    rows: Floats, places: Floats, standings: bytes, workers: Workers, progress: Progress
) -> Floats:
    """A row's parts depend only on its length, so neither threads nor other rows change it."""
    money = np.zeros(rows.shape)
    parts = 1 + len(places) // _PLAYERS_PER_PART
    step = max(1, int(CHUNK_NANOSECONDS / _nanoseconds_per_row(len(places))))
    chunks = -(-len(rows) // step) * parts

    def work(chunk: int) -> tuple[int, slice, Floats]:
        start = chunk // parts * step
        block = slice(start, start + step)
        values = np.zeros(rows[block].shape)
        add_prize_money(rows[block], places, standings, chunk % parts, parts, values)
        return chunk, block, values

    def collect(result: tuple[int, slice, Floats]) -> bool:
        chunk, block, values = result
        money[block] += values
        progress.report((chunk + 1) / chunks)
        return True

    progress.report(0)
    if chunks == 1:
        add_prize_money(rows, places, standings, 0, 1, money)
    else:
        workers.run(work, chunks, collect)
    progress.report(1)
    return money
