"""``Board.showdown_values`` on a river, beside a dense product with the matrix of results."""

import numpy as np

import handrank as hr
from contest import Contest, check

DENSE = "a dense float32 product"
ALL_ROWS = "one dense product for all rows"


def _river(rows: int) -> tuple[hr.Board, np.ndarray, np.ndarray]:
    cards = "Kh7h6s2dTc"
    board, weights = hr.Board(cards), np.random.default_rng(1).random((rows, 1326), np.float32)
    combos = [(high, low) for high in range(52) for low in range(high)]
    masks = np.array([1 << high | 1 << low for high, low in combos], np.uint64)
    live = masks & np.uint64(sum(1 << card.id for card in board.cards)) == 0
    ranks = np.zeros(1326, np.float32)
    ranks[live] = hr.evaluate_many(np.array(combos)[live], cards)
    matrix = np.sign(ranks - ranks[:, None]) * (masks & masks[:, None] == 0) * np.outer(live, live)
    check(np.allclose(board.showdown_values(weights), weights @ matrix.T, 0, 0.01), DENSE)
    return board, matrix, weights


def one_row() -> Contest:
    board, matrix, (weights,) = _river(1)
    out = np.empty_like(weights)
    return Contest(
        "River showdown values, one row",
        lambda: board.showdown_values(weights, out=out),
        {DENSE: lambda: np.matmul(matrix, weights, out=out)},
        {DENSE: 20},
    )


def many_rows() -> Contest:
    board, matrix, weights = _river(64)
    out = np.empty_like(weights)
    return Contest(
        "River showdown values, each of 64 rows",
        lambda: board.showdown_values(weights, out=out),
        {
            DENSE: lambda: [np.matmul(matrix, row, out=out[0]) for row in weights],
            ALL_ROWS: lambda: np.matmul(weights, matrix.T, out=out),
        },
        {DENSE: 50},
        items=64,
    )


CONTESTS = [one_row, many_rows]
