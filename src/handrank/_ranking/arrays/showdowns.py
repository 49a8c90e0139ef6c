"""``showdown_many``: each player's share of the pot in many showdowns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handrank._core import Game, game_named, parse_cards
from handrank._core.evaluate.batch import share_pots
from handrank._errors import ArgumentError, CardCountError, DuplicateCardError, naming
from handrank._support import ProgressCallback, counted, public

from ..card_types import Cards
from ..showdown_sizes import sizes_at_showdown
from .card_arrays import CardArray, SharedOrMany, explain_bad_row, for_each_hand, shared_or_rows
from .player_columns import player_columns, side_by_side
from .row_chunks import RowChunks

_DECK_SIZE = 52


@public("handrank")
def showdown_many(
    board: SharedOrMany | None,
    hands: ArrayLike | Mapping[Any, SharedOrMany] | Iterable[Iterable[Cards]],
    *,
    game: str = "holdem",
    threads: int | None = None,
    progress: ProgressCallback | None = None,
) -> NDArray[np.float32]:
    """Return an ``(n, players)`` array: each player's share of the pot in each showdown.

    ``board`` is one complete board, one for each row, or ``None`` in a game that has none.
    ``hands`` is an ``(n, players, k)`` array, a list of such rows, or a DataFrame or dict with a
    column of hands for each player. Unlike ``showdown``, this raises for missing, unreadable and
    repeated cards, and names the row.
    """
    rules, chunks = game_named(game), RowChunks(threads, progress)
    players = player_columns(hands)
    boards = shared_or_rows(board, "board")
    names, columns = [name for name, _ in players], [cards for _, cards in players]
    count = next((len(cards) for cards in (*columns, boards) if cards.ndim == 2), len(names) and 1)
    columns = [for_each_hand(cards, count, f"rows of {name}") for name, cards in players]
    boards = for_each_hand(boards, count, "boards")
    if not players and (count or np.shape(hands)[:1] != (0,)):  # type: ignore[arg-type]
        raise ArgumentError("there are no players")
    if count:
        _check_sizes(names, columns, boards.shape[1], rules)
    shares = np.empty((count, len(players)), np.float32)
    hole = columns[0].shape[1] if count else 0
    work = partial(share_pots, [*side_by_side(hands, columns), boards], hole, rules, shares)
    if (reached := chunks.run(work, count)) < count:
        _explain_bad_showdown(reached, ["the board", *names], [boards, *columns], rules)
    return shares


def _check_sizes(names: list[str], columns: list[CardArray], board: int, rules: Game) -> None:
    rules.check_board(board)
    sizes = [cards.shape[1] for cards in columns]
    full_board, hole = sizes_at_showdown(rules, board, sizes)
    if board != full_board:
        raise CardCountError(
            f"a showdown in {rules.name} needs a board of {full_board}, not {board}"
        )
    for name, size in zip(names, sizes, strict=True):
        if size != hole:
            raise CardCountError(f"{name} has {counted(size, 'card')}, not {hole}")
    needed, deck = sum(sizes) + board, _DECK_SIZE - rules.lowest_id
    if needed > deck:
        raise CardCountError(f"{len(names)} players need {needed} cards, but the deck has {deck}")


def _explain_bad_showdown(
    row: int, names: list[str], arrays: list[CardArray], rules: Game
) -> NoReturn:
    holders: dict[object, str] = {}
    with naming(f"row {row}"):
        for name, array in zip(names, arrays, strict=True):
            with naming(name):
                rules.check_cards(array[row])
            for card in parse_cards(array[row]):
                if card in holders:
                    raise DuplicateCardError(f"{holders[card]} and {name} both have {card}")
                holders[card] = name
    explain_bad_row(row, arrays, rules)
