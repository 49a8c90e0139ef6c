"""Omaha and badugi in ``evaluate_many``: each kernel against the reference and the scalar code."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

import handrank as hr
from handrank import reference
from support import ids, names, random_hands, rank_patterns

SHAPES = [(hole, board) for hole in (4, 5, 6) for board in (3, 4, 5)]
HIGH, LOW, BADUGI = {"game": "omaha"}, {"game": "omaha-hilo", "low": True}, {"game": "badugi"}
DECKS = {
    "whole": range(52),
    "flushes": [card for card in range(52) if card % 4 in (0, 3)],
    "straight flushes": ids("Ad2d3d4d5d6d7d Ah2h3h4h5h"),
    "royal flushes": ids("8s9sTsJsQsKsAs 9cTcJcQcKcAc"),
    "full houses and lows": [*range(16), *range(48, 52)],
}
SHARED_BOARDS = [
    "Ks9h7d", "2c3c4c", "8d8h8s", "AhKhQh2d", "5s5d6s7s", "AcAdAhAs",
    "Ks9h7d4c2s", "9dTdJd9h9s", "Ah2h3h4h5h", "2c2d2h2s3c", "5c7c8c9cKc", "AcAdAhKsKc",
]  # fmt: skip


@cache
def mixed_deals(count, size):
    """Deals from each deck in turn, so that rare hands are common."""
    deals = [random_hands(count, size, seed, deck) for seed, deck in enumerate(DECKS.values())]
    return np.stack(deals, axis=1).reshape(-1, size)[:count]


def holes_beside(board, count, size):
    return random_hands(count, size, deck=[card for card in range(52) if card not in ids(board)])


def one_by_one(holes, boards, rules):
    rows = zip(holes.tolist(), np.broadcast_to(boards, (len(holes), boards.shape[-1])), strict=True)
    return [hr.evaluate(hole, board.tolist(), **rules) for hole, board in rows]


@cache
def by_reference(hole, board):
    deals = mixed_deals(100, hole + board)
    return [
        [reference.evaluate(names(deal[:hole]), names(deal[hole:]), **rules) for deal in deals]
        for rules in (HIGH, LOW)
    ]


@pytest.mark.parametrize(("hole", "board"), SHAPES)
def test_omaha_agrees_with_the_reference(hole, board, kernel):
    holes, boards = np.hsplit(mixed_deals(100, hole + board), [hole])
    ranks = [hr.evaluate_many(holes, boards, **rules).tolist() for rules in (HIGH, LOW)]
    assert ranks == by_reference(hole, board)


@pytest.mark.parametrize("rules", [HIGH, LOW], ids=["high", "low"])
@pytest.mark.parametrize(("hole", "board"), SHAPES)
def test_omaha_agrees_with_the_scalar_kernel(hole, board, rules, kernel, monkeypatch):
    holes, boards = map(np.ascontiguousarray, np.hsplit(mixed_deals(30_000, hole + board), [hole]))
    ranks = hr.evaluate_many(holes, boards, **rules)
    assert ranks[:200].tolist() == one_by_one(holes[:200], boards[:200], rules)
    monkeypatch.setenv("HANDRANK_KERNEL", "scalar")
    assert np.array_equal(ranks, hr.evaluate_many(holes, boards, **rules))


@cache
def every_board_pattern(size):
    boards = np.array(rank_patterns(size), np.uint8)
    decks = random_hands(len(boards), 4 + size)
    is_on_board = (decks[:, :, None] == boards[:, None, :]).any(axis=2)
    holes = np.take_along_axis(decks, is_on_board.argsort(axis=1, kind="stable"), axis=1)[:, :4]
    return holes, boards, one_by_one(holes, boards, HIGH)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_every_pattern_of_board_ranks(size, kernel):
    holes, boards, expected = every_board_pattern(size)
    assert hr.evaluate_many(holes, boards, **HIGH).tolist() == expected


def test_every_flush_of_two_cards_and_three(kernel):
    """Beside two cards that cannot matter, the flush is the five-card hand."""
    splits = [
        (*two, *(card for card in five if card not in two))
        for five in combinations(range(3, 52, 4), 5)
        for two in combinations(five, 2)
    ]
    fives = np.array(splits, np.uint8)
    holes = np.hstack([fives[:, :2], np.tile(np.uint8(ids("2c3d")), (len(fives), 1))])
    assert np.array_equal(hr.evaluate_many(holes, fives[:, 2:], **HIGH), hr.evaluate_many(fives))


@pytest.mark.parametrize("rules", [HIGH, LOW], ids=["high", "low"])
@pytest.mark.parametrize("board", SHARED_BOARDS)
def test_a_shared_board_ranks_as_a_board_for_each_row(board, rules, kernel):
    for hole in (4, 5, 6):
        holes = holes_beside(board, 3000, hole)
        boards = np.tile(np.uint8(ids(board)), (len(holes), 1))
        ranks = hr.evaluate_many(holes, board, **rules)
        assert np.array_equal(ranks, hr.evaluate_many(holes, boards, **rules))
        assert ranks[0] == reference.evaluate(names(holes[0]), board, **rules)


@cache
def every_badugi():
    hands = np.random.default_rng(0).permuted(hr.combinations(range(52), 4), axis=1)
    return hands, [hr.evaluate(hand, **BADUGI) for hand in hands.tolist()]


@pytest.mark.exhaustive
def test_every_badugi_in_any_order(kernel):
    hands, expected = every_badugi()
    assert hr.evaluate_many(hands, **BADUGI).tolist() == expected


def test_badugi_agrees_with_the_reference(kernel):
    hands = mixed_deals(1000, 4)
    expected = [reference.evaluate(names(hand), **BADUGI) for hand in hands]
    assert hr.evaluate_many(hands, **BADUGI).tolist() == expected


def batch_of(hole, board, count):
    """Hole cards, and a board for each row or, where `board` is text, one for all."""
    if isinstance(board, str):
        return holes_beside(board, count, hole), np.uint8(ids(board))
    return [part.copy() for part in np.hsplit(mixed_deals(count, hole + board), [hole])]


BATCHES = [
    *((HIGH, hole, board) for hole, board in SHAPES),
    *((HIGH, hole, "9dTdJd9h2s") for hole in (4, 5, 6)),
    (LOW, 4, 5),
    (LOW, 6, 3),
    (LOW, 5, "Ah2h7d8c"),
    (BADUGI, 4, 0),
]


@pytest.mark.parametrize(("rules", "hole", "board"), BATCHES)
def test_every_tail_length(rules, hole, board, kernel):
    holes, boards = batch_of(hole, board, 520)
    expected = np.array(one_by_one(holes, boards, rules))
    for count in [*range(1, 260), *range(510, 521)]:
        padded = np.zeros(count + 2, np.uint16)
        some_boards = boards[:count].copy() if boards.ndim == 2 else boards
        hr.evaluate_many(holes[:count].copy(), some_boards, out=padded[1:-1], **rules)
        assert np.array_equal(padded[1:-1], expected[:count])
        assert padded[0] == padded[-1] == 0


@pytest.mark.parametrize(("rules", "hole", "board"), BATCHES)
def test_a_bad_or_repeated_card_at_every_position_names_its_row(rules, hole, board, kernel):
    holes, boards = batch_of(hole, board, 300)
    deals = np.hstack([holes, np.broadcast_to(boards, (300, boards.shape[-1]))])
    is_shared = boards.ndim == 1
    row = 0
    for place in range(hole if is_shared else deals.shape[1]):
        for other in range(deals.shape[1]):
            row = (row + 37) % 300
            spoiled = deals.copy()
            spoiled[row, place] = (
                (52, 64, 128, 255)[row % 4] if other == place else deals[row, other]
            )
            error = hr.CardError if other == place else hr.DuplicateCardError
            with pytest.raises(error, match=f"^row {row}:"):
                hr.evaluate_many(
                    spoiled[:, :hole], boards if is_shared else spoiled[:, hole:], **rules
                )


@pytest.mark.parametrize("rules", [HIGH, LOW], ids=["high", "low"])
@pytest.mark.parametrize("board", [[50, 50, 51], [49, 50, 52], [48, 49, 50, 51, 255]])
def test_a_bad_shared_board_is_refused(board, rules, kernel):
    boards = np.broadcast_to(np.uint8(board), (300, len(board)))
    with pytest.raises(hr.CardError):
        hr.evaluate_many(random_hands(300, 4, deck=range(48)), boards, **rules)
