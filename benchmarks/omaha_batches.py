"""Omaha and badugi batches. No peer ranks these games from an array."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

import handrank as hr
from contest import Contest, check, named
from handrank import reference
from hands import card_names, random_hands

ROWS, CHECKED = 1_000_000, 200
Cards = NDArray[np.uint8]


def _batch(
    title: str, holes: Cards, boards: Cards, game: str = "omaha", low: bool = False
) -> Contest:
    out = np.empty(ROWS, np.uint16)
    ours = partial(hr.evaluate_many, holes, boards, game=game, low=low, out=out, threads=1)
    each_board = np.broadcast_to(boards, (ROWS, boards.shape[-1]))
    deals = zip(card_names(holes[:CHECKED]), card_names(each_board[:CHECKED]), strict=True)
    expected = [reference.evaluate(hole, board, game=game, low=low) for hole, board in deals]
    check(ours()[:CHECKED].tolist() == expected, "the reference")
    return Contest(title, ours, items=ROWS)


def _dealt(hole: int) -> tuple[Cards, Cards]:
    deals = random_hands(ROWS, hole + 5)
    return deals[:, :hole].copy(), deals[:, hole:].copy()


def _own_boards(hole: int) -> Callable[[], Contest]:
    @named(f"omaha_batch_of_{hole}")
    def build() -> Contest:
        return _batch(f"Omaha batch, {hole} cards", *_dealt(hole))

    return build


def omaha_batch_on_one_board() -> Contest:
    board = np.array(hr.parse_cards("Ks9s7s4c2d"), np.uint8)  # Flushes make it a slow one.
    deals = random_hands(2 * ROWS, 4)
    holes = deals[~np.isin(deals, board).any(axis=1)][:ROWS]
    return _batch("Omaha batch, one board", holes, board)


def omaha_low_batch() -> Contest:
    return _batch("Omaha low batch", *_dealt(4), "omaha-hilo", low=True)


def badugi_batch() -> Contest:
    no_board = np.empty(0, np.uint8)
    return _batch("Badugi batch", random_hands(ROWS, 4), no_board, "badugi")


CONTESTS = [
    _own_boards(4),
    _own_boards(5),
    _own_boards(6),
    omaha_batch_on_one_board,
    omaha_low_batch,
    badugi_batch,
]
