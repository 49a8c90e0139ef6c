"""``Board`` beside a dense product with the matrix of results, and beside a loop over treys."""

from itertools import combinations

import numpy as np
import treys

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
        {ALL_ROWS: lambda: np.matmul(weights, matrix.T, out=out)},
        items=64,
    )


def rows_on_a_flop() -> Contest:
    board, weights = hr.Board("Kh7h6s"), np.random.default_rng(1).random((64, 1326), np.float32)
    matrix, out = np.nan_to_num(2 * board.equity_matrix() - 1), np.empty_like(weights)
    check(np.allclose(board.showdown_values(weights), weights @ matrix.T, 0, 0.01), ALL_ROWS)
    return Contest(
        "Flop showdown values, each of 64 rows",
        lambda: board.showdown_values(weights, out=out),
        {ALL_ROWS: lambda: np.matmul(weights, matrix.T, out=out)},
        items=64,
    )


def first_nut_rank() -> Contest:
    river, hand = "Kh7h6s2dTc", ("9c", "8c")
    table = [treys.Card.new(river[at : at + 2]) for at in range(0, 10, 2)]
    held, evaluate = list(map(treys.Card.new, hand)), treys.Evaluator().evaluate
    deck = [card for card in treys.Deck.GetFullDeck() if card not in table]

    def by_treys() -> int:
        ranks = {evaluate(list(pair), table) for pair in combinations(deck, 2)}
        return sorted(ranks).index(evaluate(held, table)) + 1

    check(by_treys() == hr.Board(river).nut_rank(hand), "treys")
    return Contest(
        "A new Board's nut_rank", lambda: hr.Board(river).nut_rank(hand), {"treys": by_treys}
    )


CONTESTS = [one_row, many_rows, rows_on_a_flop, first_nut_rank]
