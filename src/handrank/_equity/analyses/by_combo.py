"""``Equity.by_combo`` and ``combo_equity``: the equity of each combo that one player may hold."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from math import hypot
from typing import TypeVar

from handrank._cards import Cards
from handrank._support import Progress, ProgressCallback, part_of, public, seed_bits, whole_number

from ..calculator import solve
from ..engines import MAX_AUTO_EXACT_NANOSECONDS, MAX_HANDS_ON_DEALS, find_live_combos
from ..equity_result import Equity
from ..question import Player, Situation, read_situation
from ..settings import Settings
from .combo_result import ComboEquity, from_rows, rows_of
from .counted_combos import count_combos
from .sampled_combos import sample_combos

Seat = TypeVar("Seat")

# What sampling takes for each hand, times the square of the error: 4 ns for a toss of a coin.
_SAMPLING_NANOSECONDS = 1.0


@public("handrank")
def combo_equity(
    hands: Player,
    against: Player,
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    third: Player | None = None,
    game: str | None = None,
    syntax: str = "standard",
    hole_cards: int | None = None,
    stderr: float = 0.002,
    seed: int | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
) -> ComboEquity:
    """Return the equity of each combo in ``hands`` against the other range.

    It is the short form of ``equity([hands, against], ...).by_combo(0)``, and ``third`` is a second
    opponent. The answer is exact when that takes about a second or less, and otherwise each combo
    is sampled to a standard error of ``stderr``. The other options are as in ``equity``.
    """
    players = [hands, against] if third is None else [hands, against, third]
    settings = _settings(stderr, seed_bits(seed), threads)
    asked, whole = (
        read_situation(players, board, dead, game, syntax, hole_cards),
        Progress(progress),
    )
    found = _by_combo(asked, settings, whole)
    if found.exact:
        return found
    # The hands may be only a sample, so the whole range is asked apart.
    overall = replace(settings, stderr=max(stderr / 4, 1e-6))
    return replace(found, equity=solve(find_live_combos(asked), overall, Progress(None)).equity[0])


def combos_of_result(
    result: Equity, player: int, stderr: float, progress: ProgressCallback | None
) -> ComboEquity:
    """Work out ``result.by_combo``."""
    asked, players = result._situation, len(result.equity)
    player = whole_number(player, "player", 0, players - 1)
    settings = _settings(stderr, result._seed, result._threads)

    def player_first(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return *seats[player : player + 1], *seats[:player], *seats[player + 1 :]

    holdings, conditions = player_first(asked.holdings), player_first(asked.conditions)
    asked = replace(asked, holdings=holdings, conditions=conditions, unconditioned=())
    found = _by_combo(asked, settings, Progress(progress))
    return found if found.exact else replace(found, equity=result.equity[player])


def _settings(stderr: float, seed: int, threads: int | None) -> Settings:
    if stderr is None:
        raise TypeError("stderr must be a number, not None")
    return Settings("auto", None, stderr, seed, threads)


def _by_combo(asked: Situation, settings: Settings, progress: Progress) -> ComboEquity:
    """Answer for the first player."""
    if asked.second_board is None or set(asked.second_board) == set(asked.board):
        found = _on_one_board(replace(asked, second_board=None), settings, progress)
    else:
        found = _on_two_boards(asked, settings, progress)
    progress.report(1)
    return found


def _on_one_board(
    asked: Situation,
    settings: Settings,
    progress: Progress,
    chances: Mapping[int, float] | None = None,
) -> ComboEquity:
    live, stderr = find_live_combos(asked), settings.stderr
    assert stderr is not None
    sampling = min(live.count_hands(0), MAX_HANDS_ON_DEALS) * _SAMPLING_NANOSECONDS / stderr**2
    counted = count_combos(live, max(MAX_AUTO_EXACT_NANOSECONDS, sampling), settings, progress)
    if counted is not None:
        return counted
    settings.workers.refuse_if_endless(sampling, "every combo needs many deals", "raise stderr")
    return sample_combos(live, stderr, settings, progress, chances)


def _on_two_boards(asked: Situation, settings: Settings, progress: Progress) -> ComboEquity:
    """Take the mean of the boards. To each, the other's known cards are dead."""
    second_board = asked.only_on_second_board
    one = replace(asked, dead=asked.dead + second_board, second_board=None)
    other = replace(one, board=second_board, dead=asked.dead + asked.board)
    first = _on_one_board(one, settings, part_of(progress, 0, 2))
    rows = rows_of(first)
    chances = None if first.exact else {combo: row[2] for combo, row in rows.items()}
    apart = replace(settings, seed=(settings.seed or 0) ^ 1)
    second = _on_one_board(other, apart, part_of(progress, 1, 2), chances)
    # If either board has only a sample of the hands, that sample gives the chances.
    fewer, more = sorted((rows, rows_of(second)), key=len)
    means = [
        (combo, (equity + more[combo][1]) / 2, chance, hypot(error, more[combo][3]) / 2)
        for combo, equity, chance, error in fewer.values()
    ]
    both = from_rows(means, exact=first.exact and second.exact)
    return replace(both, _omits_hands=first._omits_hands or second._omits_hands)
